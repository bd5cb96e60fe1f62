"""The vector functions, against NumPy and SciPy."""

import numba
import numpy as np
import pytest
from scipy.special import expit

from modulab.simd.exponential import exp_of_negative, sigmoid
from modulab.simd.vector import aligned_zeros, lanes, sum_each, swap_lanes, transpose, vectors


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


@numba.njit
def exponentiate(rows):
    for k in range(len(rows)):
        vectors(rows)[k] = exp_of_negative(vectors(rows)[k], 30.0)


@pytest.mark.parametrize(("dtype", "precision"), [(np.float32, 1e-6), (np.float64, 1e-14)])
def test_the_exponential_is_as_precise_as_its_floats(dtype, precision):
    rows = aligned_zeros((1000, lanes(dtype)), dtype)
    rows.flat = np.linspace(-40, 40, rows.size)
    expected = np.exp(-rows.clip(-30, 30).astype(float))
    exponentiate(rows)
    np.testing.assert_allclose(rows, expected, rtol=precision)


@numba.njit
def across_lanes(square, results):
    vectors(results)[0] = sum_each(vectors(square))
    vectors(results)[1] = swap_lanes(vectors(square)[0], 2)
    transpose(vectors(square))


def test_numbers_move_between_lanes():
    width = lanes(np.float32)
    numbers = np.random.default_rng(0).integers(1000, size=(width, width))
    square = aligned_zeros((width, width), np.float32)
    square[:] = numbers
    results = aligned_zeros((2, width), np.float32)
    across_lanes(square, results)
    sums, swapped = results
    np.testing.assert_array_equal(sums, numbers.sum(axis=1))
    np.testing.assert_array_equal(swapped[:4], numbers[0, [2, 3, 0, 1]])
    np.testing.assert_array_equal(square, numbers.T)
