"""The exponential behind every sigmoid, as a polynomial on whole vectors."""

import math
from typing import Any

import numpy as np
from llvmlite import ir

from modulab.simd.vector import call_llvm, intrinsic, lanewise

# By bits in the float: mantissa bits, exponent bias, and the degree that reaches its precision.
FORMATS = {32: (23, 127, 5), 64: (52, 1023, 12)}


def _power_of_two_series(degree: int) -> list[float]:
    """Coefficients of 2**r on [-0.5, 0.5], lowest first."""
    if degree > 5:  # a fit would itself lose float64's last digits
        return [math.log(2) ** k / math.factorial(k) for k in range(degree + 1)]
    fit = np.polynomial.Chebyshev.interpolate(np.exp2, degree, domain=[-0.5, 0.5])
    return np.asarray(fit.convert(kind=np.polynomial.Polynomial).coef, float).tolist()


@intrinsic
def exp_of_negative(_: Any, x: Any, limit: Any) -> Any:
    """exp(-x), with x clipped to +-limit so that no result is denormal. NaN stays NaN."""
    bits = x.scalar.bitwidth
    mantissa, bias, degree = FORMATS[bits]

    def emit(builder: Any, x: Any, limit: Any) -> Any:
        def constant(value: float, kind: Any = x.type) -> Any:
            return kind([kind.element(value)] * kind.count)

        def fma(*vectors: Any) -> Any:
            return call_llvm(builder, "fmuladd", *vectors)

        for comparison, bound in ((">", limit), ("<", builder.fneg(limit))):
            x = builder.select(builder.fcmp_ordered(comparison, x, bound), bound, x)

        # Adding `shifter` rounds to a whole number n, and leaves n + bias in the lowest bits.
        scale, shifter = constant(-1 / math.log(2)), constant(1.5 * 2**mantissa + bias)
        shifted = fma(x, scale, shifter)
        rest = fma(x, scale, builder.fsub(shifter, shifted))
        whole = ir.VectorType(ir.IntType(bits), x.type.count)
        power = builder.shl(builder.bitcast(shifted, whole), constant(mantissa, whole))

        # Estrin's scheme: the chain of dependent steps is shorter than Horner's.
        terms = [constant(c) for c in _power_of_two_series(degree)]
        while len(terms) > 1:
            pairs = [terms[k : k + 2] for k in range(0, len(terms), 2)]
            terms = [fma(p[1], rest, p[0]) if len(p) == 2 else p[0] for p in pairs]
            rest = builder.fmul(rest, rest)
        return builder.fmul(terms[0], builder.bitcast(power, x.type))

    return lanewise(emit, x, limit)
