# Which shards each experiment needs. A shard is named by all that decides its content.
import math
from contextlib import suppress
from functools import partial

from modulab.jobs.opened import current_name, is_needed
from modulab.settings.mazes import MazePoint, in_paper_range
from modulab.settings.whatwhere import LEARNED
from modulab.whatwhere.networks.architectures import architecture_of

SHARDS, READS = {}, {}  # by digest: its path, and those of the shards that it reads

# A landscape -> the experiment whose network it trains, and the one whose runs fill its pools.
LANDSCAPES = {f"{n}_{c}": [f"{n}_{c}"] * 2 for n in ("basic", "post", "pre") for c in ("sse", "ce")}
LANDSCAPES["pre_ce_then_blocked"] = ["pre_ce_blocked", "pre_ce"]
LANDSCAPES["pre_ce_blocked"] = ["pre_ce_blocked"] * 2
COMPARED = {"basic_sse": ("split", "distributed")}
COMPARED |= dict.fromkeys(["pre_ce", "pre_ce_blocked"], ("centre", "bottom right"))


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
    settings = dict(genome_settings=point.trained.genome_settings, evolution=point.selection.without_learning)
    return [shard(rules.drifts, seeds=seeds, **settings) for seeds in point.drift_blocks]


def tunings(point, architectures, searches, **changes):
    settings = dict(
        network=point.trained.model_copy(update=changes), settings=point.search, cap=point.cap
    )
    return [
        shard(rules.tunings, architectures=architectures, seed=point.seed + k, **settings)
        for k in searches
    ]


def tuned(name):
    """One search for every landmark, and more for those that a claim compares."""
    point = SETTINGS.point(name)
    landmarks = list(architecture_of(point.trained.genome_settings).landmarks())
    compared = [each for each in landmarks if each.startswith(COMPARED.get(name, ()))]
    more = range(1, point.tuning.searches if compared else 1)
    return tunings(point, landmarks, [0]) + tunings(point, compared, more)


def first_trials():
    """Each learner's first block at the centre."""
    point = MazePoint(**SETTINGS.mazes.model_dump())
    return [trials(point, label)[0] for label in point.chosen]


def learned_gates():
    """A search decides which way its networks go, so a share of them needs more searches."""
    points = {cost: SETTINGS.point(f"post_{cost}") for cost in ("sse", "ce")}
    return [
        ({"cost": cost}, path)
        for cost, point in points.items()
        for path in tunings(point, [LEARNED], range(2 * point.tuning.searches), learn_gates=True)
    ]


def landscapes(name):
    """A shard for each pool. Runs without swaps join them, as they end in more corners."""
    unswapped = {f"{name}_no_swaps"} & {*papers(SETTINGS)}
    point, *sources = map(SETTINGS.point, [*LANDSCAPES[name], *unswapped])
    reads = [path for source in sources for path in evolutions(source)]
    return [landscape(point, reads, [k, point.pools], point.seed + k) for k in range(point.pools)]


def landscape(point, reads, members, seed, **changes):
    return shard(rules.landscapes, (), reads, members=members, seed=seed, **point.survey | changes)


def single_runs():
    """Pools of one, for the first few runs, on every other point of the grid."""
    points = {name: SETTINGS.point(name) for name in ("post_sse", "pre_ce")}
    return [
        (
            {"experiment": name},
            landscape(p, evolutions(p), [k, p.runs], p.seed, grid=p.grid // 2 + 1),
        )
        for name, p in points.items()
        for k in range(min(4, p.runs))
    ]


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
    for name in papers(SETTINGS):
        drifts(SETTINGS.point(name)), tuned(name)
    surveys = [partial(landscapes, name) for name in LANDSCAPES]
    for work in [first_trials, learned_gates, single_runs, *surveys]:
        with suppress(InputError):  # an experiment that it needs has been removed
            work()


def papers(run, has_gates=None):
    """The names of the papers' what/where experiments."""
    names = run.named("papers", "whatwhere")
    return [name for name in names if has_gates in (None, run.point(name).kind.has_gates)]


def surveyed(run):
    return [name for name in papers(run) if {*LANDSCAPES.get(name, [None])} <= {*papers(run)}]


def maze_memory(wildcards):
    """Only the built-in learners that have no TensorFlow are known to need less."""
    settings = CALLS[wildcards.digest].settings
    light = settings["learner"].endswith((":Morphognosis", ":Nearest"))
    return (1000 if light else 2000) + math.prod(settings["mazes"].shapes[0]) // 4000


def evolution_memory(wildcards):
    settings = CALLS[wildcards.digest].settings
    return 1000 + 16 * settings["evolution"].population * settings["network"].numbers // 10**6
