"""Claims in the settings, judged on tables of made-up results that went through a file."""

import pandas as pd
from planning import planned

from modulab.files import tables
from modulab.report.own_claims import judged


def plan_of(experiment, name="helps", **claim):
    usual = {"statement": "It helps", "experiment": "own", "measure": "modularity", "least": 0.05}
    experiments = {"own": {"study": "whatwhere"} | experiment}
    return planned({"experiments": experiments, "claims": {name: usual | claim}}, keep=())


def table_of(plan, folder, result):
    """The experiment's table. `result(labels, seed)` gives a row's results, as a dict."""
    rows = []
    for simulation in plan.designs["own"].simulations:
        labels = simulation.labels
        seed_column = "seed_in_run" if "seed" in labels else "seed"
        rows += [labels | {seed_column: seed} | result(labels, seed) for seed in simulation.seeds]
    return through_a_file(pd.DataFrame(rows), folder)


def through_a_file(table, folder):
    tables.save(table, folder / "table.csv")
    return tables.load(folder / "table.csv")


def verdict_of(plan, table):
    """The one claim's row, and its one part's if it has any."""
    (comparison,) = plan.claims.values()
    claims, parts = judged(comparison, table)
    return claims.iloc[0], parts.iloc[0] if len(parts) else None
