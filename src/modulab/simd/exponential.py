"""The exponential and the sigmoid, on whole vectors."""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from modulab.simd.vector import call_llvm, intrinsic, lanewise

# By bits in the float: mantissa bits, exponent bias, and the degree that reaches its precision.
FORMATS = {32: (23, 127, 5), 64: (52, 1023, 12)}
FLOAT_BITS = {ir.FloatType: 32, ir.DoubleType: 64}

# On [-0.5, 0.5], 2**r is (r*r + EVEN + ODD*r) / (r*r + EVEN - ODD*r) to 5e-7: a minimax fit.
EVEN, ODD = 25.039107, 8.6778388


def _power_of_two_series(degree: int) -> list[float]:
    """Coefficients of 2**r on [-0.5, 0.5], lowest first."""
    if degree > 5:  # a fit would itself lose float64's last digits
        return [math.log(2) ** k / math.factorial(k) for k in range(degree + 1)]
    fit = np.polynomial.Chebyshev.interpolate(np.exp2, degree, domain=[-0.5, 0.5])
    return np.asarray(fit.convert(kind=np.polynomial.Polynomial).coef, float).tolist()


def _constant(value: float, kind: Any) -> Any:
    return kind([kind.element(value)] * kind.count)


def _split(builder: Any, x: Any, limit: Any) -> tuple[Any, Any]:
    """In generated code: `power` and `rest`, at most 0.5, such that exp(-x) = power * 2**rest.

    x is clipped to +-limit, so that no result is denormal. NaN stays NaN.
    """
    bits = FLOAT_BITS[type(x.type.element)]
    mantissa, bias, _ = FORMATS[bits]
    for comparison, bound in ((">", limit), ("<", builder.fneg(limit))):
        x = builder.select(builder.fcmp_ordered(comparison, x, bound), bound, x)

    # Adding `shifter` rounds to a whole number n, and leaves n + bias in the lowest bits.
    scale = _constant(-1 / math.log(2), x.type)
    shifter = _constant(1.5 * 2**mantissa + bias, x.type)
    shifted = call_llvm(builder, "fmuladd", x, scale, shifter)
    rest = call_llvm(builder, "fmuladd", x, scale, builder.fsub(shifter, shifted))
    whole = ir.VectorType(ir.IntType(bits), x.type.count)
    power = builder.shl(builder.bitcast(shifted, whole), _constant(mantissa, whole))
    return builder.bitcast(power, x.type), rest


@intrinsic
def exp_of_negative(_: Any, x: Any, limit: Any) -> Any:
    degree = FORMATS[x.scalar.bitwidth][2]

    def emit(builder: Any, x: Any, limit: Any) -> Any:
        power, rest = _split(builder, x, limit)
        # Estrin's scheme: the chain of dependent steps is shorter than Horner's.
        terms = [_constant(c, x.type) for c in _power_of_two_series(degree)]
        while len(terms) > 1:
            pairs = [terms[k : k + 2] for k in range(0, len(terms), 2)]
            terms = [
                call_llvm(builder, "fmuladd", p[1], rest, p[0]) if len(p) == 2 else p[0]
                for p in pairs
            ]
            rest = builder.fmul(rest, rest)
        return builder.fmul(terms[0], power)

    return lanewise(emit, x, limit)


@intrinsic
def sigmoid(_: Any, x: Any, limit: Any) -> Any:
    """In float32, the sigmoid and one minus it, each with its full precision near 0.

    A sigmoid divides anyway, so a ratio of quadratics costs less here than the polynomial.
    """

    def emit(builder: Any, x: Any, limit: Any) -> Any:
        power, rest = _split(builder, x, limit)
        even = call_llvm(builder, "fmuladd", rest, rest, _constant(EVEN, x.type))
        above, below = (
            call_llvm(builder, "fmuladd", rest, _constant(odd, x.type), even) for odd in (ODD, -ODD)
        )
        total = call_llvm(builder, "fmuladd", above, power, below)
        parts = below, builder.fmul(above, power)
        return cgutils.pack_array(builder, [builder.fdiv(part, total) for part in parts])

    return types.UniTuple(x, 2)(x, limit), lanewise(emit, x, limit)[1]
