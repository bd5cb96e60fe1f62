"""The run's own data for the things that a reader can try on the page."""

from typing import Any

import pandas as pd

from modulab.evidence.claim import NotMeasured
from modulab.whatwhere.claims.readings import SHOWS, by_reading
from modulab.whatwhere.tables.gates import expert_sizes, gate_names, gates

MOST_RUNS = 8  # of each experiment


def walks(steps: pd.DataFrame) -> dict[str, Any]:
    """Test sequences first."""
    sequences = []
    for (split, number), rows in steps.groupby(["split", "sequence"]):
        given = rows.groupby("learner", sort=False)["given"].agg(list)
        rooms = rows.drop_duplicates("step")
        sequences.append(
            {"name": f"{split} {number}", "rooms": rooms["room"].tolist()}
            | {"right": rooms["response"].tolist(), "given": given.tolist()}
        )
    return {
        "learners": given.index.tolist(),
        "doors": int(steps["doors"].iloc[0]),
        "sequences": sequences,
    }


def evolutions(histories: dict[str, pd.DataFrame]) -> list[dict[str, Any]]:
    runs = []
    for name, history in histories.items():
        tasks = list(dict.fromkeys(task for _, task in gate_names(history)))
        for seed, run in list(history.groupby("seed"))[:MOST_RUNS]:
            runs.append(
                {"name": f"{name}, seed {seed}", "experts": expert_sizes(run), "tasks": tasks}
                | {"years": run["year"].tolist(), "gates": gates(run).round(2).tolist()}
            )
    return runs


def readings(runs: pd.DataFrame) -> dict[str, Any] | None:
    try:
        table = by_reading(runs).drop(columns="cost")
    except NotMeasured:
        return None
    settings = table.iloc[:, :-2]
    return {
        "keys": [(key, list(map(str, sorted(set(levels))))) for key, levels in settings.items()],
        "claims": list(SHOWS.items()),
        "rows": [
            {"levels": list(map(str, levels)), "id": id, "holds": bool(holds)}
            for *levels, id, holds in table.itertuples(index=False)
        ],
    }


def rule_graph(records: list[dict[str, Any]]) -> list[tuple[str, str]]:
    """Which rules read which others' outputs, among the jobs that made this run."""
    maker = {path: record["rule"] for record in records for path in record["outputs"]}
    return sorted(
        {(maker[path], job["rule"]) for job in records for path in job["inputs"] if path in maker}
    )
