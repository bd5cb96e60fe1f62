"""Trained sparse networks as users see them: wiring, layers, genes and responses."""

from collections.abc import Sequence
from typing import Any, Self, overload

import numpy as np

from modulab.errors import InputError
from modulab.settings.whatwhere import NetworkSettings
from modulab.whatwhere.networks.trained import Layer
from modulab.whatwhere.sparse import graph
from modulab.whatwhere.sparse.inputs import Scale
from modulab.whatwhere.sparse.trainer import SparseTrainer


def _sigmoid(net: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(net / 2)) / 2  # which cannot overflow


def _scaled(trainer: SparseTrainer, inputs: Any) -> np.ndarray:
    """Return a user's inputs [pattern, ...] as the networks see them, or else the task's own."""
    if inputs is None:
        return trainer.inputs
    width = trainer.genome.inputs
    refusal = InputError(f"inputs must be rows of {width} finite numbers")
    try:
        values = np.atleast_2d(np.asarray(inputs, float))
    except TypeError, ValueError:
        raise refusal from None
    if len(values) == 0 or values[0].size != width or not np.isfinite(values).all():
        raise refusal
    return trainer.scale.applied(values.reshape(len(values), width))


def _by_task(trainer: SparseTrainer, outputs: np.ndarray) -> dict[str, np.ndarray]:
    """Split outputs[..., output] among the tasks."""
    parts = np.split(outputs, trainer.genome.first_outputs[1:], axis=-1)
    return dict(zip(trainer.network.task.names, parts, strict=True))


class SparseNetwork:
    """One of some `SparseNetworks`.

    layers: "input_to_hidden" and "hidden_to_outputs", each a `Layer`; they act on scaled inputs
    wiring: [hidden unit, each input and then each output], true where they are connected
    genes: by name, each value
    """

    def __init__(self, trainer: SparseTrainer, genes: np.ndarray, row: np.ndarray) -> None:
        self._trainer = trainer
        self.layers = {}
        for name, places in _layer_places(trainer).items():
            self.layers[name] = Layer(weights=row[places[:-1]], biases=row[places[-1]])
        (self.wiring,) = trainer.genome.wiring(genes[None])
        self.genes = {name: value.item() for name, value in trainer.genome.columns(genes).items()}

    @property
    def wiring_in_use(self) -> np.ndarray:
        """The wiring less the hidden units that have no input or no output."""
        return self._trainer.genome.in_use(self.wiring[None])[0]

    def modules(self, seed: int = 0) -> graph.Modules:
        """Return the modules of the wiring in use, with their Q. The search for them is seeded."""
        return graph.modules(self.wiring_in_use, self._trainer.genome.inputs, seed)

    def activations(self, inputs: Any = None) -> np.ndarray:
        """Return [pattern, hidden unit], for unscaled inputs or the patterns that it trained on."""
        weights, biases = self.layers["input_to_hidden"]
        return _sigmoid(_scaled(self._trainer, inputs) @ weights + biases)

    def predict(self, inputs: Any = None) -> dict[str, np.ndarray]:
        """Return, by task, the outputs [pattern, unit]. `inputs` are as in `activations`."""
        weights, biases = self.layers["hidden_to_outputs"]
        return _by_task(self._trainer, _sigmoid(self.activations(inputs) @ weights + biases))

    def __repr__(self) -> str:
        return "SparseNetwork with .genes, .wiring, .layers, .modules(), .activations(), .predict()"


def _layer_places(trainer: SparseTrainer) -> dict[str, np.ndarray]:
    return {"input_to_hidden": trainer.to_hidden, "hidden_to_outputs": trainer.to_outputs}


class SparseNetworks(Sequence[SparseNetwork]):
    """Trained sparse networks, made from genes[network, gene] and the trainer's rows.

    kind: their settings, with the task
    genes: by name, the values [network]
    """

    def __init__(self, trainer: SparseTrainer, genes: np.ndarray, rows: np.ndarray) -> None:
        self.trainer = trainer
        self._genes = genes
        self._rows = rows
        self.kind = trainer.network
        self.genes = trainer.genome.columns(genes)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> SparseNetwork: ...
    @overload
    def __getitem__(self, index: slice) -> SparseNetworks: ...
    def __getitem__(self, index: int | slice) -> SparseNetwork | SparseNetworks:
        if isinstance(index, slice):
            rows = np.ascontiguousarray(self._rows[index])
            return SparseNetworks(self.trainer, self._genes[index], rows)
        return SparseNetwork(self.trainer, self._genes[index], self._rows[index])

    def __repr__(self) -> str:
        return f"{len(self)} trained sparse networks"

    def predict(self, inputs: Any = None) -> dict[str, np.ndarray]:
        """Return, by task, the outputs [network, pattern, unit].

        inputs: [pattern, input], unscaled; by default, the patterns that they trained on
        """
        if inputs is None:
            _, outputs = self.trainer.test(self._rows)
            return _by_task(self.trainer, outputs)
        each = [network.predict(inputs) for network in self]
        return {task: np.stack([own[task] for own in each]) for task in self.kind.task.names}

    def arrays(self) -> dict[str, np.ndarray]:
        """Return the layers, the named genes and the wiring, each by network, and the scale."""
        arrays = {name: self._rows[:, at] for name, at in _layer_places(self.trainer).items()}
        arrays |= {f"gene/{name}": values for name, values in self.genes.items()}
        wiring = self.trainer.genome.wiring(self._genes)
        return arrays | {"wiring": wiring, "input_scale": np.array(self.trainer.scale)}

    @classmethod
    def from_arrays(cls, kind: NetworkSettings, arrays: dict[str, np.ndarray]) -> Self:
        """Return the networks that gave these `arrays`."""
        trainer = SparseTrainer(kind, Scale(*arrays["input_scale"]))
        genome = trainer.genome
        named_genes = genome.from_columns({name: arrays[f"gene/{name}"] for name in genome.names})
        genes = genome.with_wiring(named_genes, arrays["wiring"])
        rows = trainer.build(genes, np.zeros((1, trainer.weight_count), np.float32))
        for name, places in _layer_places(trainer).items():
            rows[:, places] = arrays[name]
        return cls(trainer, genes, rows)
