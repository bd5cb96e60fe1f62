"""The what/where task: every shape at every place on the retina."""

from typing import NamedTuple

import numpy as np

TASK_NAMES = ("what", "where")


class Images(NamedTuple):
    pixels: np.ndarray  # [image, cell], shape by shape, then place by place
    what: np.ndarray  # [image]: the shape's number
    where: np.ndarray  # [image]: the place's number, row by row


def images(shapes: tuple[tuple[str, ...], ...], retina: int) -> Images:
    cells = np.array([[list(map(int, row)) for row in shape] for shape in shapes])
    count, height, width = cells.shape
    corners = list(np.ndindex(retina - height + 1, retina - width + 1))
    pixels = np.zeros((count, len(corners), retina, retina), np.uint8)
    for place, (row, column) in enumerate(corners):
        pixels[:, place, row : row + height, column : column + width] = cells
    what, where = np.divmod(np.arange(count * len(corners)), len(corners))
    return Images(pixels.reshape(len(what), -1), what, where)
