"""The verdicts that today's criteria give a stored run."""

from pathlib import Path

import pandas as pd

from modulab.files.tables import load
from modulab.project.manifest import Manifest, published_folder
from modulab.project.runs import stored_run
from modulab.report import verdicts


def judged_afresh(root: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tables of claims and of their parts, for the run that is published under `root`."""
    run = stored_run(Manifest.read(root))
    folder = published_folder(root)
    tables = {table: load(folder / f"{table}.csv") for table in run.judged_tables()}
    return verdicts.claims(tables, run.caveats)
