"""The verdicts that today's criteria give a stored run."""

from pathlib import Path

import pandas as pd

from modulab.files.tables import load
from modulab.plan.tables import GENERIC
from modulab.project.manifest import Manifest, published_folder
from modulab.project.runs import stored_run
from modulab.report import own_claims, verdicts


def judged_afresh(root: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tables of claims and of their parts, for the run that is published under `root`."""
    run = stored_run(Manifest.read(root))
    folder = published_folder(root)
    tables = {table: load(folder / f"{table}.csv") for table in run.judged_tables()}
    return verdicts.claims(tables, run.caveats)


def declared_claims_afresh(root: Path) -> tuple[dict[str, pd.DataFrame], dict[str, pd.DataFrame]]:
    """The same two tables for each claim in that run's settings, by the claim's name."""
    run = stored_run(Manifest.read(root))
    claims, parts = {}, {}
    for name in run.declared_claims():
        comparison = run.plan.claims[name]
        table = load(published_folder(root) / f"{GENERIC}{comparison.claim.experiment}.csv")
        claims[name], parts[name] = own_claims.judged(comparison, table)
    return claims, parts
