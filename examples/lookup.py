"""A maze learner. Try it with: modulab maze run mazes.csv --learner examples.lookup:Lookup"""

import numpy as np


class Lookup:
    """Remembers the response to each stretch of rooms, and waits when it meets a new one."""

    def __init__(self, seed, window=8):
        self.window = window

    def _seen(self, rooms, step):
        """The last few rooms up to this step, as a key for a dict."""
        first = max(0, step + 1 - self.window)
        return rooms[first : step + 1].tobytes()

    def fit(self, inputs, targets):
        """inputs: [sequence, step, mark]. targets: [sequence, step, response], one-hot."""
        self.wait = targets.shape[2] - 1
        self.memory = {}
        for sequence, step in np.ndindex(inputs.shape[:2]):
            self.memory[self._seen(inputs[sequence], step)] = targets[sequence, step].argmax()

    def predict(self, inputs):
        """The responses, [sequence, step]."""
        responses = np.zeros(inputs.shape[:2], int)
        for sequence, step in np.ndindex(responses.shape):
            seen = self._seen(inputs[sequence], step)
            responses[sequence, step] = self.memory.get(seen, self.wait)
        return responses
