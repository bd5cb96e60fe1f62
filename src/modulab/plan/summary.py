"""A plan in brief, as a published run stores it, and whether another plan is the same study."""

from typing import Any

from modulab.jobs.digests import digest_of
from modulab.plan.simulation import Simulation, with_all_they_read
from modulab.plan.tables import Plan

type Summary = dict[str, dict[str, Any]]  # by table, then by key


def _rows(simulations: list[Simulation]) -> list[dict[str, Any]]:
    """One for each seed, so that the size of a job does not count."""
    rows = []
    for simulation in simulations:
        row = simulation.settings | {"labels": simulation.labels}
        if simulation.reads:
            row["pool"] = simulation.arguments["seeds"]
        rows += [row | {"seed": seed} for seed in simulation.seeds]
    return rows


def _by_key(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """A key's value if all rows share it, and otherwise a digest of its values in order."""
    summary = {}
    for key in dict.fromkeys(key for row in rows for key in row):
        values = [row.get(key) for row in rows]
        is_shared = all(value == values[0] for value in values)
        summary[key] = values[0] if is_shared else f"varies, {digest_of(values)}"
    return summary


def summarise(plan: Plan, tables: list[str]) -> Summary:
    """The settings, input data and seeds behind each table, with no name from the code."""
    summary = {}
    for table in tables:
        simulations = plan.simulations(table)
        summary[table] = _by_key(_rows(simulations))
        # A pool's runs count too, but not the others in their jobs.
        read = [each for each in with_all_they_read(simulations) if each not in simulations]
        distinct = {digest_of(each.settings): each.settings for each in read}
        for key, value in _by_key(list(distinct.values())).items():
            summary[table][f"{key} of its runs"] = value
    return summary


def differences(stored: Summary, plan: Plan) -> list[str]:
    """How this plan differs from a stored one, a line for each table.

    A key that is new since then is no difference: the probes show whether its default does harm.
    """
    today = summarise(plan, [table for table in stored if table in plan.tables])
    lines = []
    for table, then in stored.items():
        if table not in today:
            lines.append(f"{table}.csv is no longer planned")
            continue
        keys = [key for key, value in then.items() if today[table].get(key, "gone") != value]
        if keys:
            lines.append(f"{table}.csv would be made with another {', '.join(keys)}")
    return lines
