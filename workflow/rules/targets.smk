# Which files each target stands for, and which of them the claims and the report read.
from modulab.settings.files import project_file

SHOWN = ("portegys", "bullinaria", "supplementary")
STUDIES = ("mazes", "whatwhere")
# Tables of no one experiment, with the experiments that each needs.
SHARED_TABLES = {
    "mazes": {"example": [], "walks": []},
    "whatwhere": dict.fromkeys(["task", "controls", "retuning"], [])
    | {"learned_gates": ["post_sse", "post_ce"], "single_landscapes": ["post_sse", "pre_ce"]},
}
EVOLUTION_TABLES = ["runs.csv", "history.csv", "drift.csv", "population.csv.gz", "yearly.csv.gz"]
OWN_TABLES = {n: [f"mazes/{n}.csv"] for n in ("trials", "history_alone", "ablations", "nearest")}
OWN_TABLES["sensitivity"] = ["whatwhere/sensitivity.csv"]


def tables_of(name, run=SETTINGS):
    if name in papers(run):
        own = [f"whatwhere/{name}/{table}" for table in [*EVOLUTION_TABLES, "tuned.csv"]]
        trains = [
            n for n, needs in LANDSCAPES.items() if needs[0] == name and {*needs} <= {*papers(run)}
        ]
        return own + expand("whatwhere/{kind}/{n}.csv", kind=["landscapes", "pools"], n=trains)
    return OWN_TABLES.get(name, [f"experiments/{name}.csv"])


def figures_of(run, *folders, study=None, among=None):
    present = among or settings_of(run).named().keys()
    return [
        f"figures/{run}/{name}.png"
        for name, (its_study, needs) in FIGURES.items()
        if study in (None, its_study)
        and present >= set(needs)
        and name.partition("/")[0] in folders
        if run != REDRAWN or name not in manifest().never_drawn
    ]


def files_of(study):
    tables = [path for name in SETTINGS.named("papers", study) for path in tables_of(name)]
    shared = SHARED_TABLES[study].items()
    tables += [
        f"{study}/{name}.csv" for name, needs in shared if SETTINGS.named().keys() >= {*needs}
    ]
    return figures_of(RUN, *SHOWN, study=study) + [f"results/{RUN}/{path}" for path in tables]


def targets():
    found = {study: files_of(study) for study in STUDIES}
    found["paper_figures"] = figures_of(RUN, "portegys", "bullinaria")
    found["learned_gates"] = [f"results/{RUN}/whatwhere/learned_gates.csv"]
    found["experiments"], found["beyond"], found["papers"] = [], figures_of(RUN, "beyond"), []
    for name, experiment in SETTINGS.named().items():
        if name in found or name in ("default", "redraw") or workflow.is_rule(name):
            raise WorkflowError(f"experiments.{name}: a rule has that name; choose another")
        found[name] = [f"results/{RUN}/{path}" for path in tables_of(name)]
        found[name] += [f"figures/{RUN}/experiments/{name}.png"]
        found[experiment.under] += found[name]
    return found


def at_hand(run):
    """The experiments that this call asks for or that have been run, so that none is forced."""
    if run is not SETTINGS:
        stored = {*manifest().tables}
        return {n for n in run.named() if n in papers(run) or stored >= {*tables_of(n, run)}}
    asked = {"papers", *workflow.dag_settings.targets}
    return {
        name
        for name, experiment in run.named().items()
        if asked & {name, experiment.under} or all(map(os.path.exists, paths(rows_of(name))))
    }


def judged(run):
    own = [
        f"whatwhere/{name}/{table}" for name in papers(run) for table in ("runs", "drift", "tuned")
    ]
    pools = [
        f"whatwhere/pools/{name}"
        for name, needs in LANDSCAPES.items()
        if {*needs} <= {*papers(run)}
    ]
    others = {"mazes/trials": {"trials"}, "mazes/history_alone": {"history_alone"}}
    others |= {
        "whatwhere/learned_gates": {"post_sse", "post_ce"},
        "experiments/readings": {"readings"},
    }
    return own + pools + [table for table, needs in others.items() if at_hand(run) >= needs]


def standing(run):
    """By study, how the run stands to the papers."""
    found = {study: departures(run, study) for study in STUDIES}
    is_what_where = run.whatwhere.task.names == ("what", "where")
    return {
        "withheld": {study: each.withheld for study, each in found.items()},
        "changed": {study: ", ".join(each.assumed) for study, each in found.items()},
        "unmeasured": {} if is_what_where else {"whatwhere": "it has other tasks"},
    }


def is_stored(run, table):
    return run != REDRAWN or table in manifest().tables


def tables_to_explore(wildcards):
    run, wanted = wildcards.run, {"walks": "mazes/walks.csv"}
    wanted |= (
        {"readings": "experiments/readings.csv"} if "readings" in at_hand(settings_of(run)) else {}
    )
    return {f"optional.{k}": f"results/{run}/{t}" for k, t in wanted.items() if is_stored(run, t)}


def figures_to_show(wildcards):
    """Of the experiments' own figures, those that no other figure stands in for."""
    run, ready = wildcards.run, at_hand(settings_of(wildcards.run))
    covered = {*OWN_TABLES, "readings", *papers(settings_of(run))}
    own = [name for name in sorted(ready - covered) if is_stored(run, f"experiments/{name}.csv")]
    return figures_of(run, *SHOWN, "beyond", among=ready) + [
        f"figures/{run}/experiments/{n}.png" for n in own
    ]


def page_settings(run):
    files = [
        project_file("docs/assumptions.md"),
        *(PACKAGE / f"report/page.{k}" for k in ("html", "css", "js")),
    ]
    return {
        "settings": run.model_dump(mode="json"),
        "captions": config["captions"] | ({} if run is SETTINGS else manifest().captions),
        "notice": "" if run is SETTINGS else manifest().notice("whatwhere"),
        "published": (
            None if run is SETTINGS else manifest().model_dump(include={"provenance", "run_times"})
        ),
        "texts": {file.name: file.read_text(encoding="utf-8") for file in files},
    }
