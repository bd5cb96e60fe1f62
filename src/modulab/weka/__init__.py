"""Weka's MultilayerPerceptron as a scikit-learn estimator."""
