"""What becomes of a sparse population's final genes: their learning, lesions and graphs."""

import numpy as np

from modulab.files.columns import Columns, stack
from modulab.whatwhere.measures import streams
from modulab.whatwhere.measures.accuracy import accuracies
from modulab.whatwhere.measures.modularity import modularity
from modulab.whatwhere.sparse.genome import SparseGenome
from modulab.whatwhere.sparse.graph import q_against_chance
from modulab.whatwhere.sparse.trained import SparseNetworks
from modulab.whatwhere.sparse.trainer import SparseTrainer

# The search for modules is slow, and a population's wirings are much alike. Places in a population
# mean nothing, so its first individuals are a fair sample.
GRAPHS_MEASURED = 20


def rear(
    trainer: SparseTrainer, genes: np.ndarray, rows: np.ndarray, cap: int, seed: int
) -> Columns:
    """Train rows[network, size] in place, each until it masters the task or for `cap` epochs.

    Returns a table of their `epochs`, whether they `mastered` it, and at the end their `wrong`
    outputs, `accuracy` and `lesion_modularity`.
    """
    rng = np.random.default_rng([seed, streams.PATTERN_ORDERS])
    wrong = np.zeros((len(rows), len(trainer.network.task.names)), np.int64)
    epochs = np.zeros(len(rows), np.int64)
    learning = np.arange(len(rows))
    for _ in range(cap):
        trainer.train(rows, learning, trainer.orders(1, rng), wrong=wrong)
        epochs[learning] += 1
        learning = np.flatnonzero(wrong.any(axis=1))
        if len(learning) == 0:
            break
    return {
        "epochs": epochs,
        "mastered": ~wrong.any(axis=1),
        "wrong": wrong.sum(axis=1),
        "accuracy": accuracies(SparseNetworks(trainer, genes, rows)).mean(axis=1),
        "lesion_modularity": modularity(lesion_damage(trainer, rows)),
    }


def lesion_damage(trainer: SparseTrainer, rows: np.ndarray) -> np.ndarray:
    """[network, task, hidden unit]: how many more outputs are on the wrong side of 0.5 without it.

    The networks themselves are left as they are.
    """
    tester = trainer.on(trainer.network.model_copy(update={"tolerance": 0.5}))
    wrong_when_intact = tester.wrong_by_task(rows)
    lesioned = rows.copy()
    damage = []
    for units_weights in trainer.to_outputs[:-1]:  # the last row is the biases
        lesioned[:, units_weights] = 0
        damage.append(np.maximum(tester.wrong_by_task(lesioned) - wrong_when_intact, 0))
        lesioned[:, units_weights] = rows[:, units_weights]
    return np.stack(damage, axis=2)


def graph_columns(genome: SparseGenome, genes: np.ndarray, seed: int) -> Columns:
    """A table of `q`, `q_rewired` and `q_excess` for genes[individual, gene].

    They are NaN for those beyond the sample, and for those with no connection in use.
    """
    rng = np.random.default_rng([seed, streams.GRAPHS])
    wirings = genome.in_use(genome.wiring(genes[:GRAPHS_MEASURED]))
    sample = stack(q_against_chance(wiring, genome.inputs, rng) for wiring in wirings)
    unmeasured = np.full(len(genes) - len(wirings), np.nan)
    return {name: np.concatenate([column, unmeasured]) for name, column in sample.items()}
