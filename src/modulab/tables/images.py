"""The what/where task as a table of images, for the diagrams."""

import pandas as pd

from modulab.settings.shapes import Shapes
from modulab.whatwhere.task import images


def task_images(shapes: Shapes, retina: int) -> pd.DataFrame:
    pixels, what, where = images(shapes, retina)
    rows = ["".join(map(str, image)) for image in pixels]
    return pd.DataFrame({"what": what, "where": where, "pixels": rows})
