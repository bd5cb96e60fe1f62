"""Training, evolving and surveying networks on some tasks. `functions.py` has the keywords."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from modulab.api.progress import Progress, silent
from modulab.api.result import check_outputs
from modulab.api.whatwhere_results import Evolved, Landscape, Paused, Trained
from modulab.api.whatwhere_resuming import resuming
from modulab.api.whatwhere_work import Evolving, evolving, surveying, training
from modulab.errors import InputError
from modulab.files import outputs, tables
from modulab.files.columns import Columns, stack
from modulab.files.outputs import File
from modulab.settings.whatwhere import MAX_NUMBERS, GenomeSettings
from modulab.whatwhere.evolution.goals import goal_in_turn
from modulab.whatwhere.evolution.runs import examine
from modulab.whatwhere.evolution.years import Run
from modulab.whatwhere.kinds import networks_of, trainer_for
from modulab.whatwhere.measures.curves import train_with_curves
from modulab.whatwhere.measures.landscape import survey
from modulab.whatwhere.measures.learning_time import newborns
from modulab.whatwhere.networks.chosen_genes import chosen_genes
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trained import Networks
from modulab.whatwhere.networks.trainer import Trainer
from modulab.whatwhere.tables.landscapes import summarise


def _is_table_of_years(path: Path) -> bool:
    headings = outputs.first_line(path)
    return headings.startswith(b"year,") and b",momentum" in headings


def _is_table_of_points(path: Path) -> bool:
    return b",standard_error,mastered," in outputs.first_line(path)


YEARS = outputs.table("table of years", _is_table_of_years)
POINTS = outputs.table("landscape's table", _is_table_of_points)


def _write(table: pd.DataFrame, kind: outputs.Output, file: File | None) -> None:
    if file is not None:
        with kind.writing(file) as temporary:
            tables.save(table, temporary)


def train(
    progress: Progress = silent, plot: File | None = None, save: File | None = None, **keywords: Any
) -> Trained:
    """Do the work of `modulab.train`."""
    check_outputs(plot, save)
    work = training(**keywords)
    trainer = Trainer(work.network)
    most = MAX_NUMBERS // trainer.size
    if work.networks > most:
        raise InputError(f"networks: the limit is {most:,} of this size")

    genes = chosen_genes(trainer.genome, work.genes).repeat(work.networks, axis=0)
    rows = np.concatenate(list(newborns(trainer, genes, [work.seed])))
    with progress("Training", work.networks) as advance:
        outcomes, tests = train_with_curves(trainer, rows, work.cap, work.seed, work.stop, advance)

    table = pd.DataFrame({"network": np.arange(work.networks)} | outcomes)
    summary = {"mean_epochs": float(table["epochs"].mean()), "cap": work.cap}
    curves = pd.DataFrame(tests).sort_values(["network", "epoch"], ignore_index=True)
    result = Trained(table, Networks(trainer, genes, rows), summary, curves)
    result.deliver(plot, save)
    return result


def _evolved(work: Evolving, progress: Progress) -> Evolved:
    """Run an evolution to its end, from its founders or a paused state, and examine the result."""
    resumed = work.resumed
    trainer = resumed.trainer.on(work.network) if resumed else trainer_for(work.network)
    run = Run(trainer.genome, trainer, work.evolution, work.seed, work.fitness)
    if resumed:
        run.restore(resumed.state, resumed.has_new_tasks)
    reared: list[np.ndarray] = []
    with progress("Evolving", work.evolution.years - run.year) as advance:
        while not run.is_finished:
            run.advance()
            advance()
        history = run.history()
        examined = examine(trainer, history, work.cap, work.seed, reared.append)
    last_goal = goal_in_turn(trainer, history.turn)
    # Kept as a function, so that this result can be resumed without naming it again.
    fitness = run.function if work.has_own_fitness else None
    return Evolved(
        table=pd.DataFrame(examined["yearly"]),
        networks=networks_of(last_goal.trainer, history.genes, np.concatenate(reared)),
        summary={name: column.item() for name, column in examined["runs"].items()},
        population=pd.DataFrame(examined["population"]),
        _paused=Paused(work._replace(fitness=fitness, resumed=None), run.state()),
    )


def evolve(
    progress: Progress = silent,
    out: File | None = None,
    plot: File | None = None,
    save: File | None = None,
    **keywords: Any,
) -> Evolved:
    """Do the work of `modulab.evolve`."""
    check_outputs(plot, save, out)
    YEARS.check(out)
    work = resuming(**keywords) if "resume" in keywords else evolving(**keywords)
    result = _evolved(work, progress)
    _write(result.table, YEARS, out)
    result.deliver(plot, save)
    return result


def _chosen_parameters(settings: GenomeSettings, genes: dict[str, Any]) -> Columns:
    """A pool of one set of learning parameters, with `genes` set by hand."""
    # A gated landscape keeps only the two experts that have hidden layers.
    genome = Genome(settings.model_copy(update={"experts": settings.experts[-2:]}))
    for name in genome.architecture.names:
        if name in genes:
            raise InputError(f"{name} would be ignored: a landscape varies the architecture")
    return genome.columns(chosen_genes(genome, genes))


def landscape(
    progress: Progress = silent, out: File | None = None, plot: File | None = None, **keywords: Any
) -> Landscape:
    """Do the work of `modulab.landscape`."""
    check_outputs(plot, out=out)
    POINTS.check(out)
    work = surveying(**keywords)
    genome_settings = work.network.genome_settings
    if isinstance(work.parameters, Evolving):
        parameters = stack([_evolved(work.parameters, progress).summary])
        evolved = pd.DataFrame(parameters)
    else:
        parameters = _chosen_parameters(genome_settings, work.parameters)
        evolved = None

    pool = parameters | {"seed": np.array([work.seed])}
    with progress("Surveying", work.networks) as advance:
        timed = survey(work.network, pool, work.grid, work.networks, work.cap, work.seed, advance)
    each_network = pd.DataFrame(timed).assign(networks=1)
    table = summarise(each_network, list(work.network.task.names), "replicate")
    _write(table, POINTS, out)
    result = Landscape(table, evolved, genome_settings)
    if plot is not None:
        result.plot(plot)
    return result
