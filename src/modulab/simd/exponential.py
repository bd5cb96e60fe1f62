"""The exponential and the sigmoid, on whole vectors. `codegen` says how to read an intrinsic."""

import math
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from modulab.simd.codegen import intrinsic, lanewise, multiply_add


class FloatFormat(NamedTuple):
    bits: int
    mantissa_bits: int
    exponent_bias: int


FORMATS = {ir.FloatType: FloatFormat(32, 23, 127), ir.DoubleType: FloatFormat(64, 52, 1023)}

# On [-0.5, 0.5], 2**r is (r*r + EVEN + ODD*r) / (r*r + EVEN - ODD*r) to 5e-7: a minimax fit.
EVEN = 25.039107
ODD = 8.6778388


def _power_of_two_series(bits: int) -> list[float]:
    """Return a polynomial for 2**r on [-0.5, 0.5], lowest power first, as precise as the float."""
    if bits == 64:  # Taylor's series: a fit would itself lose the last digits
        return [math.log(2) ** k / math.factorial(k) for k in range(13)]
    fit = np.polynomial.Chebyshev.interpolate(np.exp2, deg=5, domain=[-0.5, 0.5])
    polynomial = fit.convert(kind=np.polynomial.Polynomial)
    return np.asarray(polynomial.coef, float).tolist()


def _constant(value: float, vector_type: Any) -> Any:
    return vector_type([vector_type.element(value)] * vector_type.count)


def _clip(builder: Any, x: Any, limit: Any) -> Any:
    """Write x, held between -limit and limit. NaN stays NaN."""
    x = builder.select(builder.fcmp_ordered(">", x, limit), limit, x)
    lowest = builder.fneg(limit)
    return builder.select(builder.fcmp_ordered("<", x, lowest), lowest, x)


def _split(builder: Any, x: Any) -> tuple[Any, Any]:
    """Write a whole `power` of two and a `rest` within 0.5 of 0, with exp(-x) = power * 2**rest."""
    number = FORMATS[type(x.type.element)]
    to_base_two = _constant(-1 / math.log(2), x.type)
    # Floats this large are whole. So adding it rounds the exponent to a whole number n, and leaves
    # n + bias in the lowest bits.
    shifter = _constant(1.5 * 2**number.mantissa_bits + number.exponent_bias, x.type)
    shifted = multiply_add(builder, x, to_base_two, shifter)
    minus_n = builder.fsub(shifter, shifted)
    rest = multiply_add(builder, x, to_base_two, minus_n)
    # Those bits, moved into the exponent's place, are the float 2**n.
    integers = ir.VectorType(ir.IntType(number.bits), x.type.count)
    bits = builder.bitcast(shifted, integers)
    power = builder.shl(bits, _constant(number.mantissa_bits, integers))
    return builder.bitcast(power, x.type), rest


def _polynomial(builder: Any, coefficients: list[float], x: Any) -> Any:
    """Write a polynomial by Estrin's scheme, whose chain of steps is shorter than Horner's.

    Each pass joins neighbouring terms, which leaves a polynomial of half the length in x squared.
    """
    terms = [_constant(coefficient, x.type) for coefficient in coefficients]
    while len(terms) > 1:
        joined = []
        for k in range(0, len(terms) - 1, 2):
            joined.append(multiply_add(builder, terms[k + 1], x, terms[k]))
        if len(terms) % 2 == 1:
            joined.append(terms[-1])
        terms = joined
        x = builder.fmul(x, x)
    return terms[0]


@intrinsic
def exp_of_negative(_: Any, x: Any, limit: Any) -> Any:
    """Return exp(-x). First x is clipped to +-limit, so that no result need be denormal."""
    coefficients = _power_of_two_series(x.scalar.bitwidth)

    def emit(builder: Any, x: Any, limit: Any) -> Any:
        power, rest = _split(builder, _clip(builder, x, limit))
        return builder.fmul(_polynomial(builder, coefficients, rest), power)

    return lanewise(emit, x, limit)


@intrinsic
def sigmoid(_: Any, x: Any, limit: Any) -> Any:
    """Return the sigmoid of x and one minus it, each with float32's full precision near 0.

    First x is clipped to +-limit. A sigmoid divides anyway, so a ratio of quadratics for the
    exponential costs less here than the polynomial.
    """

    def emit(builder: Any, x: Any, limit: Any) -> Any:
        # exp(-x) = power * above / below
        power, rest = _split(builder, _clip(builder, x, limit))
        even = multiply_add(builder, rest, rest, _constant(EVEN, x.type))
        above = multiply_add(builder, rest, _constant(ODD, x.type), even)
        below = multiply_add(builder, rest, _constant(-ODD, x.type), even)
        total = multiply_add(builder, above, power, below)
        value = builder.fdiv(below, total)
        complement = builder.fdiv(builder.fmul(above, power), total)
        return cgutils.pack_array(builder, [value, complement])

    _, generate = lanewise(emit, x, limit)
    return types.UniTuple(x, 2)(x, limit), generate
