"""One generated data set as a table of rooms, for the diagrams."""

import numpy as np
import pandas as pd

from modulab.mazes.dataset import ROOM_TYPES, generate
from modulab.settings.mazes import MazeSettings


def example_rooms(mazes: MazeSettings, seed: int) -> pd.DataFrame:
    """One sequence of each kind. A response equal to `doors` is wait."""
    train, test = generate(mazes, seed)
    door = min(1, mazes.doors - 1)
    chosen = {
        "door": (train, door),
        "context": (train, mazes.doors + door * mazes.context_mazes),
        "independent": (train, -mazes.independent_mazes),
        "test": (test, door * mazes.independent_mazes),
    }
    return pd.concat(
        pd.DataFrame(
            {
                "sequence": kind,
                "room": np.take(ROOM_TYPES, sequences.room_types[index]),
                "marks": ["".join(map(str, room)) for room in sequences.inputs[index]],
                "response": sequences.responses[index],
                "doors": mazes.doors,
            }
        )
        for kind, (sequences, index) in chosen.items()
    )
