"""The LSTM as the paper's Keras 2.2.4 set it up, for the tests and the benchmarks."""

from modulab.mazes.learners.tensorflow_setup import tf


def hard_sigmoid(x):
    return tf.clip_by_value(0.2 * x + 0.5, 0.0, 1.0)


def keras_model(inputs, targets, gates="hard"):
    keras = tf.keras
    gate = hard_sigmoid if gates == "hard" else "sigmoid"
    model = keras.Sequential(
        [
            keras.Input(inputs.shape[1:]),
            keras.layers.LSTM(128, recurrent_activation=gate, return_sequences=True),
            keras.layers.Dense(targets.shape[2]),
        ]
    )
    model.compile(loss="mse", optimizer=keras.optimizers.Adam(0.001, 0.9, 0.999, 1e-7))
    return model
