"""What kernels can do with vectors: arithmetic, pointers, and moving numbers between lanes.

Apart from `lanes` and `aligned_zeros`, these work only in compiled code. `codegen` says how to read
an intrinsic. A kernel calls one without its first argument, which is numba's.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import overload

from modulab.simd.codegen import (
    INDEX,
    VECTOR_BYTES,
    VectorType,
    call_llvm,
    intrinsic,
    lanewise,
    multiply_add,
    shuffle,
)

ALIGNMENT = 64  # bytes: a cache line, and the widest vector


def lanes(dtype: Any) -> int:
    """Return how many numbers of this type a vector holds on this processor."""
    return VECTOR_BYTES // np.dtype(dtype).itemsize


def aligned_zeros(shape: int | tuple[int, ...], dtype: Any) -> np.ndarray:
    """Like `np.zeros`, but for an array that `vectors` may point into."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + ALIGNMENT, np.uint8)
    start = -raw.ctypes.data % ALIGNMENT
    return raw[start : start + size].view(dtype).reshape(shape)


# Arithmetic, lane by lane. Any argument but one may be a plain number.


def _define_operator(instruction: str, *operators: Any) -> None:
    """Make Python's operators compile to an LLVM instruction when either side is a vector."""

    def emit(builder: Any, a: Any, b: Any) -> Any:
        return getattr(builder, instruction)(a, b)

    @intrinsic
    def apply(_: Any, a: Any, b: Any) -> Any:
        return lanewise(emit, a, b)

    def implementation(a, b):  # type: ignore[no-untyped-def]  # it must match the lambda's
        if isinstance(a, VectorType) or isinstance(b, VectorType):
            return lambda a, b: apply(a, b)
        return None

    for each in operators:
        overload(each)(implementation)


_define_operator("fadd", operator.add, operator.iadd)
_define_operator("fsub", operator.sub, operator.isub)
_define_operator("fmul", operator.mul, operator.imul)
_define_operator("fdiv", operator.truediv, operator.itruediv)


@intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """Return a * b + c, in one instruction where the processor has it."""
    return lanewise(multiply_add, a, b, c)


@intrinsic
def if_at_most(_: Any, x: Any, limit: Any, then: Any, otherwise: Any) -> Any:
    """Return `then` in the lanes where |x| <= limit, and `otherwise` in the rest, NaN included."""

    def emit(builder: Any, x: Any, limit: Any, then: Any, otherwise: Any) -> Any:
        inside = builder.fcmp_ordered("<=", call_llvm(builder, "fabs", x), limit)
        return builder.select(inside, then, otherwise)

    return lanewise(emit, x, limit, then, otherwise)


@intrinsic
def splat(_: Any, number: Any, like: Any) -> Any:
    """Return the number in every lane of a vector of the same type as `like`."""

    def emit(builder: Any, number_in_every_lane: Any, like: Any) -> Any:
        return number_in_every_lane  # `lanewise` has already copied it

    return lanewise(emit, number, like)


# Pointers. They are indexed like flat arrays, with no check of bounds.


def _pointer_to(item_type: Any, source_type: Any) -> Any:
    """Define an intrinsic that reads an array's or a pointer's memory as items of another type."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (address,) = values
        if isinstance(source_type, types.Array):
            address = context.make_array(source_type)(context, builder, address).data
        return builder.bitcast(address, context.get_value_type(signature.return_type))

    return types.CPointer(item_type)(source_type), generate


@intrinsic
def vectors(_: Any, array: Any) -> Any:
    """Point into an aligned, contiguous array, to index it by whole vectors."""
    return _pointer_to(VectorType(array.dtype), array)


@intrinsic
def scalars(_: Any, source: Any) -> Any:
    """Point to the numbers in a contiguous array, or to the lanes behind a pointer to vectors."""
    if isinstance(source, types.Array):
        return _pointer_to(source.dtype, source)
    return _pointer_to(source.dtype.scalar, source)


@intrinsic
def at(_: Any, pointer: Any, offset: Any) -> Any:
    """Return the pointer, moved on by `offset` items."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address, items = values
        return builder.gep(address, [items])

    return pointer(pointer, types.intp), generate


@intrinsic(prefer_literal=True)
def registers(_: Any, count: Any, like: Any) -> Any:
    """Point to a constant `count` of unset local vectors, of the same type as `like`.

    They stay in registers if only loops of constant length index them.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array_type = ir.ArrayType(context.get_value_type(like), count.literal_value)
        array = cgutils.alloca_once(builder, array_type)
        return cgutils.gep_inbounds(builder, array, 0, 0)

    return types.CPointer(like)(count, like), generate


# Across lanes. For a `span` that is a power of two, the lanes fall into runs of that length. Lane k
# is in an odd run if k & span, and its partner in the neighbouring run is k ^ span.


@intrinsic(prefer_literal=True)
def swap_lanes(_: Any, vector: Any, span: Any) -> Any:
    """Return the vector with each lane and its partner swapped, for a constant `span`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        partners = [lane ^ span.literal_value for lane in range(vector.lanes)]
        return shuffle(builder, values[0], values[0], partners)

    return vector(vector, span), generate


def _addresses(builder: Any, first: Any, count: int) -> list[Any]:
    return [builder.gep(first, [INDEX(k)]) for k in range(count)]


def _add_partners(builder: Any, first: Any, second: Any, span: int) -> Any:
    """Write each lane plus its partner: those of `first` in even runs, of `second` in odd ones."""
    width = first.type.count
    own = [lane + width if lane & span else lane for lane in range(width)]
    partners = [source ^ span for source in own]
    return builder.fadd(
        shuffle(builder, first, second, own), shuffle(builder, first, second, partners)
    )


@intrinsic
def sum_each(_: Any, pointer: Any) -> Any:
    """Return a vector whose lane k is the sum of the lanes of pointer[k]."""
    width = pointer.dtype.lanes

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        rows = [builder.load(address) for address in _addresses(builder, values[0], width)]
        span = 1
        while len(rows) > 1:  # each pass halves the rows, and doubles the terms in each lane
            pairs = zip(rows[::2], rows[1::2], strict=True)
            rows = [_add_partners(builder, first, second, span) for first, second in pairs]
            span *= 2
        return rows[0]

    return pointer.dtype(pointer), generate


def _trade_runs(builder: Any, first: Any, second: Any, span: int) -> tuple[Any, Any]:
    """Write both vectors, with the odd runs of `first` and the even runs of `second` traded."""
    width = first.type.count
    even_runs = [lane + width - span if lane & span else lane for lane in range(width)]
    odd_runs = [source + span for source in even_runs]
    return shuffle(builder, first, second, even_runs), shuffle(builder, first, second, odd_runs)


@intrinsic
def transpose(_: Any, pointer: Any) -> Any:
    """Transpose a square in place: lane j of pointer[k] trades with lane k of pointer[j]."""
    width = pointer.dtype.lanes

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        addresses = _addresses(builder, values[0], width)
        rows = [builder.load(address) for address in addresses]
        span = 1
        while span < width:  # each pass transposes blocks of twice the size
            for k in range(width):
                if not k & span:
                    rows[k], rows[k + span] = _trade_runs(builder, rows[k], rows[k + span], span)
            span *= 2
        for row, address in zip(rows, addresses, strict=True):
            builder.store(row, address)
        return context.get_dummy_value()

    return types.void(pointer), generate
