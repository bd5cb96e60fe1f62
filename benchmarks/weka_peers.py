"""Morphognosis and WekaMLPClassifier, against Weka and scikit-learn."""

import os
import shutil
import subprocess
import tempfile
import warnings
from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier
from timing import Unavailable, per_epoch

from modulab import WekaMLPClassifier
from modulab.mazes.dataset import generate
from modulab.mazes.learners.memory import training_rows, views
from modulab.mazes.learners.morphognosis import Morphognosis

JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
WEIGHT_UPDATES = 5e8  # what Weka is given to do: a few seconds' worth


def weka(X, y, hidden):
    if not (JAR.exists() and shutil.which("java")):
        raise Unavailable("apt install weka, or set WEKA_JAR")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rows.arff")
        header = ["@relation rows", *(f"@attribute a{k} numeric" for k in range(X.shape[1]))]
        header += ["@attribute class {" + ",".join(map(str, range(y.max() + 1))) + "}", "@data"]
        np.savetxt(file, np.c_[X, y], "%g", ",", header="\n".join(header), comments="")
        command = [
            "java",
            "-cp",
            JAR,
            "weka.classifiers.functions.MultilayerPerceptron",
            "-t",
            file,
        ]
        command += ["-no-cv", "-o", "-v", "-H", str(hidden), "-L", "0.1", "-M", "0.2", "-N"]

        def train(epochs):
            subprocess.run([*command, str(epochs)], check=True, capture_output=True)

        many = max(10, int(WEIGHT_UPDATES / (X.size * hidden)))
        return per_epoch(train, many // 5, many, repeats=1)


def morphognosis(mazes):
    """Seconds for an epoch of both networks: ours, and Weka's."""
    inputs, targets = generate(mazes, 4517).train
    rows = [training_rows(view, targets) for view in views(inputs * 1.0, None).values()]
    theirs = sum(weka(each.inputs.toarray(), each.responses, 50) for each in rows)
    return per_epoch(lambda n: Morphognosis(epochs=n).fit(inputs, targets), 1000, 5000), theirs


def dense(hidden):
    """On the digits in float64: ours, and the faster of Weka and MLPClassifier."""
    X, y = load_digits(return_X_y=True)
    online = {"activation": "logistic", "solver": "sgd", "batch_size": 1, "momentum": 0.2}

    def scikit_learn(epochs):
        with warnings.catch_warnings(action="ignore"):
            MLPClassifier(hidden, max_iter=epochs, n_iter_no_change=epochs, **online).fit(X, y)

    theirs = min(weka(X, y, hidden), per_epoch(scikit_learn, 1, 5, repeats=1))
    return per_epoch(lambda n: WekaMLPClassifier(hidden, epochs=n).fit(X, y), 20, 220), theirs
