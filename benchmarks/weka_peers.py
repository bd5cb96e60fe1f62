"""Morphognosis and WekaMLPClassifier, against Weka and scikit-learn. Times are for an epoch."""

import os
import shutil
import subprocess
import tempfile
import warnings
from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier
from timing import Times, Unavailable, per_epoch

from modulab import WekaMLPClassifier
from modulab.mazes.dataset import generate
from modulab.mazes.learners.memory import training_rows, views
from modulab.mazes.learners.morphognosis import Morphognosis
from modulab.settings.mazes import MazeSettings

JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
PERCEPTRON = "weka.classifiers.functions.MultilayerPerceptron"
WEIGHT_UPDATES = 5e8  # what Weka is given to do: a few seconds' worth
MAZE_SEED = 4517
# The paper's network.
HIDDEN = 50
RATE = 0.1
MOMENTUM = 0.2


def _write_arff(file: Path, X: np.ndarray, y: np.ndarray) -> None:
    classes = ",".join(map(str, range(y.max() + 1)))
    lines = ["@relation rows"]
    lines += [f"@attribute a{column} numeric" for column in range(X.shape[1])]
    lines += ["@attribute class {" + classes + "}", "@data"]
    rows = np.column_stack([X, y])
    np.savetxt(file, rows, fmt="%g", delimiter=",", header="\n".join(lines), comments="")


def _weka(X: np.ndarray, y: np.ndarray) -> float:
    if not JAR.exists() or shutil.which("java") is None:
        raise Unavailable("apt install weka, or set WEKA_JAR")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rows.arff")
        _write_arff(file, X, y)
        command = ["java", "-cp", str(JAR), PERCEPTRON, "-t", str(file)]
        command += ["-no-cv", "-o", "-v"]  # train once, and print little
        command += ["-H", str(HIDDEN), "-L", str(RATE), "-M", str(MOMENTUM)]

        def train(epochs: int) -> None:
            subprocess.run([*command, "-N", str(epochs)], check=True, capture_output=True)

        many = max(10, int(WEIGHT_UPDATES / (X.size * HIDDEN)))
        return per_epoch(train, few=many // 5, many=many, repeats=1)


def morphognosis(mazes: MazeSettings) -> Times:
    """Both of its networks together."""
    inputs, targets = generate(mazes, MAZE_SEED).train
    theirs = 0.0
    for view in views(inputs.astype(float), durations=None).values():
        rows = training_rows(view, targets)
        theirs += _weka(rows.inputs.toarray(), rows.responses)

    def train(epochs: int) -> None:
        Morphognosis(epochs=epochs).fit(inputs, targets)

    return Times(per_epoch(train, few=1000, many=5000), theirs)


def digits() -> Times:
    """On scikit-learn's digits in float64, against the faster of Weka and MLPClassifier."""
    X, y = load_digits(return_X_y=True)
    online = {"activation": "logistic", "solver": "sgd", "batch_size": 1, "momentum": MOMENTUM}

    def train(epochs: int) -> None:
        WekaMLPClassifier(HIDDEN, epochs=epochs).fit(X, y)

    def train_scikit_learn(epochs: int) -> None:
        with warnings.catch_warnings(action="ignore"):  # that it has not converged
            MLPClassifier(HIDDEN, max_iter=epochs, n_iter_no_change=epochs, **online).fit(X, y)

    theirs = min(_weka(X, y), per_epoch(train_scikit_learn, few=1, many=5, repeats=1))
    return Times(per_epoch(train, few=20, many=220), theirs)
