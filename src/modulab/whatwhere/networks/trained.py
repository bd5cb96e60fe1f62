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


def _output_columns(network: NetworkSettings) -> list[slice]:
    """Each task's, among the kernel's padded outputs."""
    first, second = network.task.outputs
    start = 0 if network.one_task_at_a_time else padded(first)
    return [slice(first), slice(start, start + second)]


def _layer_places(trainer: Trainer) -> dict[str, np.ndarray]:
    network, places = trainer.network, dict[str, np.ndarray]()
    ends = dict(
        zip([f"{t}_outputs" for t in network.task.names], _output_columns(network), strict=True)
    )
    if network.one_task_at_a_time:
        ends = {"outputs": slice(max(network.task.outputs))}
    name = trainer.genome.architecture.gene_name
    for size, layers in zip(network.experts, trainer.layers, strict=True):
        if size:
            places[name("input_to_hidden", size)] = layers[0]
        for end, own in ends.items():
            places[name(f"{'hidden' if size else 'input'}_to_{end}", size)] = layers[-1][:, own]
    return places


class TrainedNetwork:
    """`layers` and `genes` are dicts, by name."""

    def __init__(self, among: "Networks", index: int) -> None:
        self._alone = among[index : index + 1 or None]
        arrays = self._alone.arrays()
        self.layers = {
            name: Layer(arrays[name][0, :-1], arrays[name][0, -1]) for name in among.layer_names
        }
        self.genes = {name: values.item() for name, values in self._alone.genes.items()}

    def predict(self, inputs: Any = None) -> dict[str, np.ndarray]:
        """By task, the outputs [pattern, unit] for rows of 0 and 1, or for the task's own."""
        return {task: outputs[0] for task, outputs in self._alone.predict(inputs).items()}

    def __repr__(self) -> str:
        return f"TrainedNetwork with .genes, .predict() and .layers: {', '.join(self.layers)}"


class Networks(Sequence[TrainedNetwork]):
    def __init__(self, trainer: Trainer, genes: np.ndarray, rows: np.ndarray) -> None:
        self._trainer, self._genes, self._rows = trainer, genes, rows
        self._places = _layer_places(trainer)
        self.kind, self.layer_names = trainer.network, list(self._places)
        self.genes = trainer.genome.columns(genes)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> TrainedNetwork: ...
    @overload
    def __getitem__(self, index: slice) -> "Networks": ...
    def __getitem__(self, index: int | slice) -> "TrainedNetwork | Networks":
        if isinstance(index, slice):
            return Networks(
                self._trainer, self._genes[index], np.ascontiguousarray(self._rows[index])
            )
        return TrainedNetwork(self, range(len(self))[index])

    def __repr__(self) -> str:
        return f"{len(self)} trained {self.kind.kind} networks"

    def predict(self, inputs: Any = None) -> dict[str, np.ndarray]:
        """By task, the outputs [network, pattern, unit]."""
        trainer, task = self._trainer, self.kind.task
        if inputs is not None:
            bits, width = np.atleast_2d(inputs), len(task.inputs[0])
            if bits.shape[1:] != (width,) or not len(bits) or not np.isin(bits, (0, 1)).all():
                raise InputError(f"inputs must be rows of {width} zeros and ones")
            rows = tuple("".join(map(str, row)) for row in bits.astype(int))
            targets = tuple(each[:1] * len(rows) for each in task.targets)
            task = task.model_copy(update={"inputs": rows, "targets": targets})
            trainer = Trainer(self.kind.model_copy(update={"task": task}))
        outputs, count = trainer.test(self._rows)[1], len(task.inputs)
        patterns = [slice(count), slice(-count, None)]  # the same, unless the tasks take turns
        parts = zip(task.names, patterns, _output_columns(self.kind), strict=True)
        return {name: outputs[:, own, columns] for name, own, columns in parts}

    def arrays(self) -> dict[str, np.ndarray]:
        """Each layer as [network, from unit then bias, to unit], and the genes in natural units."""
        layers = {name: self._rows[:, places] for name, places in self._places.items()}
        return layers | {f"gene/{name}": values for name, values in self.genes.items()}

    @classmethod
    def from_arrays(cls, kind: NetworkSettings, arrays: dict[str, np.ndarray]) -> Self:
        trainer = Trainer(kind)
        genes = trainer.genome.from_columns({n: arrays[f"gene/{n}"] for n in trainer.genome.names})
        rows = trainer.build(genes, np.full((1, trainer.weight_count), 0.5, np.float32))
        for name, places in _layer_places(trainer).items():
            rows[:, places] = arrays[name]
        return cls(trainer, genes, rows)
