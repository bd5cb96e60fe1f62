"""Trained networks as users see them: layers with names, genes, and responses."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self, overload

import numpy as np

from modulab.errors import InputError
from modulab.settings.whatwhere import NetworkSettings
from modulab.whatwhere.networks.kernel.layout import padded
from modulab.whatwhere.networks.trainer import Trainer


class Layer(NamedTuple):
    weights: np.ndarray  # [from unit, to unit]
    biases: np.ndarray  # [to unit]


def _output_columns(network: NetworkSettings) -> dict[str, slice]:
    """Return, by task, where its outputs are among the kernel's padded ones."""
    first_task, second_task = network.task.names
    first_count, second_count = network.task.outputs
    second_start = 0 if network.one_task_at_a_time else padded(first_count)
    return {
        first_task: slice(0, first_count),
        second_task: slice(second_start, second_start + second_count),
    }


def _output_layers(network: NetworkSettings) -> dict[str, slice]:
    """Return the same by the name of a layer of outputs. Tasks that take turns share one."""
    if network.one_task_at_a_time:
        return {"outputs": slice(0, max(network.task.outputs))}
    return {f"{task}_outputs": columns for task, columns in _output_columns(network).items()}


def _layer_places(trainer: Trainer) -> dict[str, np.ndarray]:
    """Return, by a layer's name, where its [from unit then bias, to unit] is in a network's row."""
    for_expert = trainer.genome.architecture.gene_name
    places = {}
    for hidden, layers in zip(trainer.network.experts, trainer.layers, strict=True):
        if hidden > 0:
            places[for_expert("input_to_hidden", hidden)] = layers[0]
        source = "hidden" if hidden > 0 else "input"
        for target, columns in _output_layers(trainer.network).items():
            places[for_expert(f"{source}_to_{target}", hidden)] = layers[-1][:, columns]
    return places


def _with_inputs(network: NetworkSettings, inputs: Any) -> NetworkSettings:
    """Return the same kind of network with a user's inputs [pattern, input], to be tested on."""
    cells = np.atleast_2d(inputs)
    width = network.task.input_count
    if cells.shape[1:] != (width,) or len(cells) == 0 or not np.isin(cells, (0, 1)).all():
        raise InputError(f"inputs must be rows of {width} zeros and ones")
    rows = tuple("".join(map(str, row)) for row in cells.astype(int))
    # The kernel needs targets, though the outputs do not depend on them.
    any_targets = tuple(targets[:1] * len(rows) for targets in network.task.targets)
    task = network.task.model_copy(update={"inputs": rows, "targets": any_targets})
    return network.model_copy(update={"task": task})


class TrainedNetwork:
    """One of some `Networks`.

    layers: by name, each `Layer`
    genes: by name, each value
    """

    def __init__(self, among: Networks, index: int) -> None:
        self._alone = among[index : index + 1]
        arrays = self._alone.arrays()
        self.layers = {}
        for name in among.layer_names:
            (weights_then_biases,) = arrays[name]
            self.layers[name] = Layer(weights_then_biases[:-1], weights_then_biases[-1])
        self.genes = {name: values.item() for name, values in self._alone.genes.items()}

    def predict(self, inputs: Any = None) -> dict[str, np.ndarray]:
        """Return, by task, the outputs [pattern, unit] for rows of 0 and 1, or the task's own."""
        return {task: outputs[0] for task, outputs in self._alone.predict(inputs).items()}

    def __repr__(self) -> str:
        return f"TrainedNetwork with .genes, .predict() and .layers: {', '.join(self.layers)}"


class Networks(Sequence[TrainedNetwork]):
    """Trained networks of one kind, made from genes[network, gene] and the trainer's rows.

    kind: their settings, with the task
    genes: by name, the values [network]
    """

    def __init__(self, trainer: Trainer, genes: np.ndarray, rows: np.ndarray) -> None:
        self.trainer = trainer
        self._genes = genes
        self._rows = rows
        self._places = _layer_places(trainer)
        self.kind = trainer.network
        self.layer_names = list(self._places)
        self.genes = trainer.genome.columns(genes)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> TrainedNetwork: ...
    @overload
    def __getitem__(self, index: slice) -> Networks: ...
    def __getitem__(self, index: int | slice) -> TrainedNetwork | Networks:
        if isinstance(index, slice):
            rows = np.ascontiguousarray(self._rows[index])
            return Networks(self.trainer, self._genes[index], rows)
        from_start = range(len(self))[index]  # or an IndexError, which ends an iteration
        return TrainedNetwork(self, from_start)

    def __repr__(self) -> str:
        return f"{len(self)} trained {self.kind.kind} networks"

    def predict(self, inputs: Any = None) -> dict[str, np.ndarray]:
        """Return, by task, the outputs [network, pattern, unit].

        inputs: [pattern, input] of 0 and 1; by default, the task's own
        """
        trainer = self.trainer if inputs is None else Trainer(_with_inputs(self.kind, inputs))
        _, outputs = trainer.test(self._rows)
        tasks = self.kind.task.names
        if self.kind.one_task_at_a_time:  # all of the first task's patterns, then the second's
            by_task = dict(zip(tasks, np.split(outputs, len(tasks), axis=1), strict=True))
        else:
            by_task = dict.fromkeys(tasks, outputs)
        columns = _output_columns(self.kind)
        return {task: by_task[task][:, :, columns[task]] for task in tasks}

    def arrays(self) -> dict[str, np.ndarray]:
        """Return each layer [network, from unit then bias, to unit], and each gene [network]."""
        layers = {name: self._rows[:, places] for name, places in self._places.items()}
        return layers | {f"gene/{name}": values for name, values in self.genes.items()}

    @classmethod
    def from_arrays(cls, kind: NetworkSettings, arrays: dict[str, np.ndarray]) -> Self:
        """Return the networks that gave these `arrays`."""
        trainer = Trainer(kind)
        columns = {name: arrays[f"gene/{name}"] for name in trainer.genome.names}
        genes = trainer.genome.from_columns(columns)
        draws_for_zero = np.full((1, trainer.weight_count), 0.5, np.float32)
        rows = trainer.build(genes, draws_for_zero)
        for name, places in _layer_places(trainer).items():
            rows[:, places] = arrays[name]
        return cls(trainer, genes, rows)
