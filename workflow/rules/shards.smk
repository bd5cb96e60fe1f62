# Which shards each experiment needs. A shard is named by all that decides its content.
from modulab.jobs.opened import current_name, is_needed
from modulab.settings.mazes import in_paper_range

SHARDS, READS = {}, {}  # by digest: its path, and those of the shards that it reads

# A landscape's name -> the experiment whose parameters it takes, and the one whose network.
LANDSCAPES = {
    **{f"{n}_{c}": (f"{n}_{c}",) * 2 for n in ("basic", "post", "pre") for c in ("sse", "ce")},
    "pre_ce_then_blocked": ("pre_ce", "pre_ce_blocked"),
    "pre_ce_blocked": ("pre_ce_blocked", "pre_ce_blocked"),
}
STUDY_TABLES = {
    "mazes": ["mazes/example.csv"],
    "whatwhere": expand("whatwhere/{n}.csv", n=["task", "controls", "retuning", "learned_gates"]),
}
OWN_TABLES = {n: [f"mazes/{n}.csv"] for n in ("trials", "history_alone", "ablations", "nearest")}
OWN_TABLES["sensitivity"] = ["whatwhere/sensitivity.csv"]


def shard(rule, plugins=(), reads=(), **settings):
    code, folder = (rule.params[0], *plugins), f"{records.SHARDS}/{rule.rule.name}"
    planned = Call(code, code_digest(*code), settings)
    name = digest_of(planned.planned, settings, reads)
    if is_needed(code):  # what is preloaded is never seen to be opened
        name = current_name(folder, digest_of(name, process.preloaded_versions()))
    CALLS[name], SHARDS[name], READS[name] = planned, f"{folder}/{name}.npz", reads
    return SHARDS[name]


def shards_read(wildcards):
    """Existence is a shard's only test, so the dates of those that it reads do not count."""
    return [ancient(path) for path in READS[wildcards.digest]]


def trials(point, label):
    learner = point.chosen[label]
    settings = dict(zip(["learner", "options"], learner.resolved), mazes=point.dataset)
    return [shard(rules.maze_trials, learner.code, seeds=s, **settings) for s in point.seed_blocks]


def evolutions(point):
    settings = dict(network=point.trained, evolution=point.selection, cap=point.cap)
    fitness = [point.evolution.fitness_path]
    return [shard(rules.evolutions, fitness, seeds=s, **settings) for s in point.seed_blocks]


def drifts(point):
    settings = dict(heredity=point.trained.heredity, evolution=point.selection.without_learning)
    return [shard(rules.drifts, seeds=seeds, **settings) for seeds in point.drift_blocks]


def tunings(point, **changes):
    network = point.trained.model_copy(update=changes)
    return [
        shard(rules.tunings, network=network, settings=point.search, cap=point.cap, seed=point.seed)
    ]


def landscape(name):
    source, point = map(SETTINGS.point, LANDSCAPES[name])
    sizes = dict(networks=point.landscapes.networks, cap=point.landscape_cap, grid=point.grid)
    return shard(
        rules.landscapes, reads=evolutions(source), network=point.trained, seed=point.seed, **sizes
    )


@cache
def rows_of(name):
    """An experiment's shards, each with the labels of its rows."""
    if name not in SETTINGS.points:
        raise WorkflowError(f"the settings have no experiment named {name}")
    points = SETTINGS.points[name]
    if SETTINGS.experiments[name].study == "whatwhere":
        return [(p.labels, path) for p in points for path in evolutions(p.settings)]
    labelled = [(label, p) for p in points for label in p.settings.chosen]
    return [
        ({"learner": k} | p.labels | p.settings.centre.model_dump(), path)
        for k, p in labelled
        for path in trials(p.settings, k)
    ]


def learned_gates():
    return [
        ({"cost": c}, p)
        for c in ("sse", "ce")
        for p in tunings(SETTINGS.point(f"post_{c}"), learn_gates=True)
    ]


def sweep_rows(name):
    rows = rows_of(name)
    return [row for row in rows if name != "history_alone" or in_paper_range(row[0])]


def paths(rows):
    return [path for _, path in rows]


def labels(rows):
    return {"labels": [label for label, _ in rows]}


def name_every_shard():
    """A job on a cluster is given only its output's name."""
    for name in SETTINGS.named():
        rows_of(name)
    for point in map(SETTINGS.point, papers(SETTINGS)):
        drifts(point), tunings(point), tunings(point, learn_gates=True)
    for name, needs in LANDSCAPES.items():
        if set(papers(SETTINGS)) >= set(needs):
            landscape(name)


def papers(run, has_gates=None):
    """The names of the papers' what/where experiments."""
    names = run.named("papers", "whatwhere")
    return [name for name in names if has_gates in (None, run.point(name).kind.has_gates)]


def surveyed(run):
    return [name for name in papers(run) if name in LANDSCAPES]


def tables_of(name):
    if name in SETTINGS.named("papers", "whatwhere"):
        tables = [f"whatwhere/{name}/runs.csv", f"whatwhere/{name}/tuned.csv"]
        return tables + [f"whatwhere/landscapes/{name}.csv"] * (name in LANDSCAPES)
    return OWN_TABLES.get(name, [f"experiments/{name}.csv"])


def judged(run):
    """The tables that claims read."""
    own = [
        f"whatwhere/{name}/{table}" for name in papers(run) for table in ("runs", "drift", "tuned")
    ]
    drawn = [
        f"whatwhere/landscapes/{n}" for n, needs in LANDSCAPES.items() if {*needs} <= {*papers(run)}
    ]
    return [
        "mazes/trials",
        "mazes/history_alone",
        "whatwhere/controls",
        "whatwhere/learned_gates",
        *own,
        *drawn,
    ]


def maze_memory(wildcards):
    """Only the built-in learners that have no TensorFlow are known to need less."""
    light = CALLS[wildcards.digest].settings["learner"].endswith((":Morphognosis", ":Nearest"))
    return 1000 if light else 2000
