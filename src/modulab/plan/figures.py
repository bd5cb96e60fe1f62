"""Which figures a plan has. Each has a rule of its own, which says how it is drawn."""

from typing import Any, NamedTuple

from modulab.plan.tables import GENERIC, Plan
from modulab.plan.whatwhere import LANDSCAPES

# The landscapes in each of Bullinaria's figures, with their panels' titles.
PANELS = {
    3: {"basic_sse": "(a) SSE", "basic_ce": "(b) Cross-entropy"},
    5: {"post_sse": "(a) SSE", "post_ce": "(b) Cross-entropy"},
    6: {"pre_sse": "(a) SSE", "pre_ce": "(b) Cross-entropy"},
    7: {
        "pre_ce_then_blocked": "(a) Parameters evolved in random order",
        "pre_ce_blocked": "(b) Parameters evolved in blocked order",
    },
}
# The sweep and the sequences in each of Portegys's figures.
SWEEP_FIGURES = {
    3: ("doors", "train"),
    4: ("doors", "test"),
    5: ("mazes", "train"),
    6: ("mazes", "test"),
    7: ("length", "train"),
    8: ("length", "test"),
}
# Results that a claim may add to an experiment's figure: their labels, and whether they are shares.
# Any other is labelled by its column.
OTHER_MEASURES = {
    "lesion_modularity": ("Modularity by lesion", True),
    "accuracy": ("Accuracy", True),
    "held_out_accuracy": ("Accuracy on held-out patterns", True),
}


class Figure(NamedTuple):
    study: str
    under: str  # the target that it belongs to
    tables: list[str]  # without any of these it is not drawn


def _each(experiments: list[str], table: str) -> list[str]:
    return [f"whatwhere/{name}/{table}" for name in experiments]


def _tables_by_figure(plan: Plan) -> dict[str, list[str]]:
    """The tables that each figure with a rule of its own needs, planned or not."""
    everyone = list(plan.points)
    needs = {"portegys/fig1": ["mazes/example"], "portegys/fig2": ["mazes/example"]}
    for number in SWEEP_FIGURES:
        needs[f"portegys/fig{number}"] = ["mazes/trials"]
    needs["bullinaria/fig1"] = ["whatwhere/task"]
    needs["bullinaria/fig2"] = ["whatwhere/task"]
    needs["bullinaria/fig4"] = ["whatwhere/post_ce/history", "whatwhere/post_ce/runs"]
    for number, panels in PANELS.items():
        maps = [f"whatwhere/landscapes/{name}" for name in panels]
        evolved = [LANDSCAPES[name].evolved for name in panels]
        needs[f"bullinaria/fig{number}"] = maps + _each(evolved, "runs")
    needs |= {
        "supplementary/maze_errors": ["mazes/trials"],
        "supplementary/basic_runs": _each(plan.without_gates(), "history"),
        "supplementary/gated_runs": _each(plan.with_gates(), "history"),
        "supplementary/final_gates": _each(plan.with_gates(), "runs"),
        "supplementary/modularity": _each(everyone, "runs") + _each(everyone, "drift"),
        "supplementary/rates": _each(["post_sse", "post_ce"], "runs"),
        "supplementary/learned_gates": ["whatwhere/learned_gates"],
        "supplementary/single_landscapes": ["whatwhere/single_landscapes"],
        "supplementary/tuned": ["whatwhere/controls", *_each(everyone, "tuned")],
        "supplementary/retuned": ["whatwhere/retuning"],
        "beyond/maze_ablations": ["mazes/ablations"],
        "beyond/nearest": ["mazes/nearest", "mazes/trials"],
        "beyond/sensitivity": ["whatwhere/sensitivity"],
    }
    if "readings" in plan.settings.named("beyond", "whatwhere"):
        needs["beyond/readings"] = ["experiments/readings"]
    return needs


def figures(plan: Plan) -> dict[str, Figure]:
    """Those whose tables are all planned, by their paths within a run, without a suffix."""
    found = {}
    for name, needed in _tables_by_figure(plan).items():
        if needed and all(table in plan.tables for table in needed):
            tables = [plan.tables[table] for table in needed]
            is_beyond = any(table.under == "beyond" for table in tables)
            found[name] = Figure(tables[0].study, "beyond" if is_beyond else "papers", needed)
    return found


def experiment_figures(plan: Plan) -> dict[str, Figure]:
    """The figure that every experiment can have, which suits its keys."""
    return {
        GENERIC + name: Figure(experiment.study, experiment.under, [GENERIC + name])
        for name, experiment in plan.settings.named().items()
    }


def shown_in_report(plan: Plan, tables: set[str]) -> list[str]:
    """The figures that these tables allow. An experiment's own is left out if another shows it."""
    ours = figures(plan)
    shown = [name for name, figure in ours.items() if tables.issuperset(figure.tables)]
    shown_otherwise = {table for figure in ours.values() for table in figure.tables}
    for name in sorted(plan.designs):
        table = GENERIC + name
        if table in tables and table not in shown_otherwise and not plan.has_own_tables(name):
            shown.append(table)
    return shown


def basic_diagram(plan: Plan) -> dict[str, Any]:
    """The sizes that Bullinaria's Fig. 1 shows."""
    study = plan.settings.whatwhere
    return {"hidden": study.hidden, "outputs": study.task.outputs}


def gated_diagram(plan: Plan) -> dict[str, Any]:
    """The sizes that Bullinaria's Fig. 2 shows."""
    study = plan.settings.whatwhere
    return {"experts": study.network_of("gated", "ce").experts, "outputs": max(study.task.outputs)}


def landscape_panels(plan: Plan, panels: dict[str, str]) -> dict[str, Any]:
    """A figure's titles, and the genes that place an evolved population on its landscapes."""
    first = LANDSCAPES[next(iter(panels))]
    network = plan.points[first.evolved].trained
    return {"titles": list(panels.values()), "genome_settings": network.genome_settings}


def experiment_axes(plan: Plan, name: str) -> dict[str, Any]:
    """The keys and the measures that an experiment's figure shows. Learners are its series."""
    design = plan.designs[name]
    keys = [key for key in design.vary if key != "learner"]
    measures: dict[str, tuple[str, bool]] = {}
    for point in design.points:
        is_maze = design.experiment.study == "mazes"
        measures |= point.settings.MEASURES if is_maze else point.settings.measures
    for claim in plan.claims_on(name):
        column = plan.claims[claim].claim.measure
        measures.setdefault(column, OTHER_MEASURES.get(column, (column, False)))
    return {"keys": keys, "measures": measures}
