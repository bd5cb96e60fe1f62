"""Probes of what is measured of networks, and of the random numbers that each measure draws."""

import numpy as np

from modulab.files.columns import Columns
from modulab.probes.inputs import ARCHITECTURES, SEED, STUDY, Probes, gentle_genes
from modulab.settings.whatwhere import LEARNED, NetworkSettings, Tuning
from modulab.whatwhere.evolution.runs import examine
from modulab.whatwhere.evolution.years import History
from modulab.whatwhere.measures.landscape import landscape
from modulab.whatwhere.measures.learning_time import slowness
from modulab.whatwhere.measures.modularity import MODULAR, modularity
from modulab.whatwhere.measures.tuning import search, tuned
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trainer import Trainer


def probes() -> Probes:
    yield from _modularity()
    yield from _final_populations()
    yield from _slowness()
    yield from _basic_landscape()
    yield from _gated_landscape()
    yield from _tunings()
    yield from _whole_search()


def _modularity() -> Probes:
    """Made-up shares [case, task, module], some of a task that relies on nothing."""
    reliance = np.array(
        [
            [[1, 0, 0], [0, 0, 1]],
            [[2, 1, 1], [4, 2, 2]],
            [[7, 2, 0], [1, 3, 5]],
            [[0, 0, 0], [1, 3, 0]],
            [[0, 0, 0], [0, 0, 0]],
        ]
    )
    yield "measures/modularity", np.r_[modularity(reliance), MODULAR]


def _final_populations() -> Probes:
    """Learning times, lesions, and their summary for a run."""
    for kind in ("basic", "gated"):
        trainer = Trainer(STUDY.network_of(kind, "ce", "pre"))
        genes = gentle_genes(trainer.genome, ARCHITECTURES[kind] * 6)
        means = genes.mean(axis=0, keepdims=True)
        history = History(means, np.zeros_like(means), genes, np.arange(len(genes)), True)
        tables = examine(trainer, history, cap=150, seed=SEED)
        individuals, run = tables["population"], tables["runs"]

        damage = [column for name, column in individuals.items() if name.startswith("damage_")]
        times = [run[name] for name in ("epochs", "median_epochs", "fastest_tenth_epochs")]
        shares = [run[name] for name in ("mastered", "lesion_modularity", "lesion_modular_share")]
        yield f"counts/{kind} learning times", individuals["epochs"]
        yield f"counts/{kind} lesions", damage
        yield f"counts/{kind} run", times
        yield f"shares/{kind} run", shares
        yield f"measures/{kind} run", [run["modularity"], run["modular_share"]]


def _slowness() -> Probes:
    """The score of networks that master the task within the cap, and of some that do not."""
    trainer = Trainer(STUDY.network_of("basic", "ce"))
    genes = gentle_genes(trainer.genome, [[18, 18], [18, 15], [9, 9], [2, 16]])
    yield "counts/slowness", slowness(trainer, genes, 250, [SEED])


def _runs(network: NetworkSettings, count: int) -> Columns:
    """Stand-ins for evolved runs, whose learning parameters differ a little."""
    genome = Genome(network.genome_settings)
    genes = gentle_genes(genome, ARCHITECTURES[network.kind][:1] * count)
    genes += np.random.default_rng(SEED).uniform(-0.1, 0.1, genes.shape)
    return genome.columns(genes) | {"seed": np.arange(count)}


def _basic_landscape() -> Probes:
    network = STUDY.network_of("basic", "ce")
    shards = [{"runs": _runs(network, 1)}]
    points = landscape(shards, [0], network, grid=0, networks=1, cap=4, seed=SEED)["points"]
    yield "measures/basic landscape's points", [points["what"][::7], points["where"][::7]]
    yield "counts/basic landscape", points["wrong"][::7]


def _gated_landscape() -> Probes:
    """A pool of five runs, which is enough for every round of choosing."""
    network = STUDY.network_of("gated", "ce", "pre")
    shards = [{"runs": _runs(network, 10)}]
    pool = [1, 3, 5, 7, 9]
    for case, cap in [("at the cap", 10), ("mastered", 200)]:
        points = landscape(shards, pool, network, grid=3, networks=2, cap=cap, seed=SEED)["points"]
        choices = [points["what"], points["where"], points["source_seed"]]
        yield f"choices/among a pool, {case}", choices
        yield f"counts/gated landscape, {case}", [points["epochs"], points["wrong"]]


def _tunings() -> Probes:
    """What a tiny search chooses, for fixed architectures and for learned gates."""
    settings = Tuning(candidates=8, tries=2, generations=3, search_cap=6, networks=18)
    network = STUDY.network_of("basic", "ce")
    rows = tuned(network, ["split 14+4", "distributed"], settings, cap=3, seed=SEED)["networks"]
    first_rows = rows["replicate"] == 0
    names = Genome(network.genome_settings).names
    yield "choices/tuned parameters", [rows[name][first_rows] for name in names]

    # The learned gates depend on the weights and orders with which a search's result is timed.
    network = STUDY.network_of("gated", "sse", learn_gates=True)
    rows = tuned(network, [LEARNED], settings, cap=3, seed=SEED)["networks"]
    names = Genome(network.genome_settings).architecture.names
    yield "learning/tuned learned gates", [rows[name][::4] for name in names]


def _whole_search() -> Probes:
    """With a score computed from the genes, since fast learners magnify rounding errors."""
    genome = Genome(STUDY.network_of("basic", "ce").genome_settings)
    (best,) = gentle_genes(genome, [[14, 4]])
    caps = []

    def by_distance(genes: np.ndarray, cap: int, stream: list[int]) -> np.ndarray:
        caps.append(cap)
        return 20 + 300 * np.abs(genes - best).sum(axis=1)

    found = search(genome, [14, 4], Tuning(), SEED, by_distance)
    yield "choices/a whole search", np.r_[found, caps]
