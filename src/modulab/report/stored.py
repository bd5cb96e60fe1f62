"""The verdicts that today's criteria give a stored run."""

from pathlib import Path

import pandas as pd

from modulab.files.tables import load
from modulab.plan.claims import EVIDENCE
from modulab.project.manifest import Manifest, published_folder
from modulab.report import verdicts


def judged_afresh(root: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tables of claims and of their parts, for the run that is published under `root`."""
    manifest = Manifest.read(root)
    tables = {}
    for evidence in EVIDENCE.values():
        for name in evidence.tables + evidence.qualifiers:
            if f"{name}.csv" in manifest.tables:
                tables[name] = load(published_folder(root) / f"{name}.csv")
    return verdicts.claims(tables, {})
