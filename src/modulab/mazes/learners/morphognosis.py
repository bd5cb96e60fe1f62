"""Morphognosis (Portegys 2021): one network for the current room, one for recent history."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, is_classifier

from modulab.errors import InputError
from modulab.jobs.plugins import load
from modulab.mazes.learners.memory import training_rows, views
from modulab.settings.base import parse
from modulab.settings.mazes import MorphognosisOptions
from modulab.weka.classifier import WekaMLPClassifier


def _confidence(network: Any, inputs: np.ndarray, responses: int) -> np.ndarray:
    """[row, response]. A classifier with no probabilities is sure of its answer."""
    if not hasattr(network, "predict_proba"):
        return np.eye(responses)[network.predict(inputs)]
    confidence = np.zeros((inputs.shape[0], responses))
    confidence[:, network.classes_] = network.predict_proba(inputs)
    return confidence


class Morphognosis:
    """At each step, the response of whichever network is more confident."""

    def __init__(self, seed: int = 0, **options: Any) -> None:
        self.seed = seed
        self.options = parse(MorphognosisOptions, options)
        self.responses_ = 0
        self.new_network()  # so that a bad classifier is found before any training

    def fit(self, inputs: np.ndarray, targets: np.ndarray) -> Self:
        """Train one network on each view of the rooms."""
        self.responses_ = targets.shape[2]
        self.networks_ = {}
        for name, view in self._views(inputs).items():
            rows = training_rows(view, targets)
            network = self.new_network()
            try:
                self.networks_[name] = network.fit(self._as_accepted(rows.inputs), rows.responses)
            except ValueError as error:
                raise InputError(f"the {name} network: {error}") from error
        return self

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        """Return responses[sequence, step]: each is that of the surer network."""
        # argmax takes the first of equals: the history network, then the higher response.
        highest_first = np.arange(self.responses_)[::-1]
        confidences = []
        for name, view in self._views(inputs).items():
            confidence = _confidence(self.networks_[name], self._as_accepted(view), self.responses_)
            confidences.append(confidence[:, highest_first])
        response_of_column = np.tile(highest_first, len(confidences))
        most_confident = np.hstack(confidences).argmax(axis=1)
        return response_of_column[most_confident].reshape(inputs.shape[:2])

    def _views(self, inputs: np.ndarray) -> dict[str, Any]:
        """The input rows of each network that is in use."""
        options = self.options
        rooms = inputs.astype(options.precision)
        both = views(rooms, options.durations, dense=options.classifier is not None)
        if options.networks == "both":
            return both
        return {options.networks: both[options.networks]}

    def _as_accepted(self, rows: Any) -> Any:
        """Not every classifier takes sparse rows."""
        return rows.toarray() if self.options.classifier else rows

    def new_network(self) -> Any:
        """An untrained Weka network, or the user's classifier with the trial's seed."""
        options = self.options
        if options.classifier is None:
            return WekaMLPClassifier(
                hidden_layer_sizes=options.hidden,
                learning_rate=options.learning_rate,
                momentum=options.momentum,
                epochs=options.epochs,
                random_state=options.network_seed,
                classes=np.arange(self.responses_),
            )
        try:
            network = load(options.classifier)(**options.classifier_options)
        except TypeError as error:
            raise InputError(f"classifier_options of {options.classifier}: {error}") from error
        if not (isinstance(network, BaseEstimator) and is_classifier(network)):
            raise InputError(f"{options.classifier} is not a scikit-learn classifier")
        unseeded = [
            name
            for name, value in network.get_params().items()
            if name.endswith("random_state") and value is None
        ]
        return network.set_params(**dict.fromkeys(unseeded, self.seed))
