import numba
import numpy as np
from scipy.special import expit

from modulab.simd.exponential import sigmoid
from modulab.simd.vector import aligned_zeros, lanes, vectors


@numba.njit
def squash(rows):
    count = rows.shape[1]
    for k in range(count):
        vectors(rows)[count + k], vectors(rows)[2 * count + k] = sigmoid(vectors(rows)[k], 30.0)


def test_the_sigmoid_and_its_complement_keep_their_precision_in_both_tails():
    rows = aligned_zeros((3, 4000, lanes(np.float32)), np.float32)
    x, y, rest = rows.reshape(3, -1)
    x[:] = np.linspace(-40, 40, len(x))
    x[:3] = np.nan, np.inf, -np.inf
    squash(rows)
    clipped = x.clip(-30, 30).astype(float)
    np.testing.assert_allclose(y, expit(clipped), rtol=1.2e-6)
    np.testing.assert_allclose(rest, expit(-clipped), rtol=1.2e-6)
