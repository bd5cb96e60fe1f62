"""A maze learner. Try it with: modulab maze run mazes.csv --learner examples.lookup:Lookup"""

import numpy as np


class Lookup:
    """Remembers the response to each stretch of rooms, and waits when it meets a new one."""

    def __init__(self, seed, window=8):
        self.window = window

    def _seen(self, rooms, step):
        return rooms[max(0, step + 1 - self.window) : step + 1].tobytes()

    def fit(self, inputs, targets):
        self.wait = targets.shape[2] - 1
        self.memory = {
            self._seen(inputs[sequence], step): targets[sequence, step].argmax()
            for sequence, step in np.ndindex(inputs.shape[:2])
        }

    def predict(self, inputs):
        steps = range(inputs.shape[1])
        return [[self.memory.get(self._seen(r, k), self.wait) for k in steps] for r in inputs]
