"""A numba type for one register of floats, with the operators and pointers that kernels need.

LLVM maps it to whatever the processor has, so nothing here is particular to x86.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import models, overload, register_model

# Untyped, since numba's hints count the typing context as an argument.
intrinsic: Any = extending.intrinsic

_, _, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
VECTOR_BYTES = 64 if "+avx512f" in _FEATURES else 32


class VectorType(types.Type):
    def __init__(self, scalar: types.Float) -> None:
        self.scalar = scalar
        self.lanes = VECTOR_BYTES * 8 // scalar.bitwidth
        super().__init__(f"Vector({scalar} x {self.lanes})")


@register_model(VectorType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        element = manager.lookup(vector.scalar).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


def lanes(dtype: Any) -> int:
    return VECTOR_BYTES // np.dtype(dtype).itemsize


def aligned_zeros(shape: int | tuple[int, ...], dtype: Any) -> np.ndarray:
    """An array that `vectors` may point into."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype).reshape(shape)


def as_vector(context: Any, builder: Any, value: Any, given: Any, vector: VectorType) -> Any:
    """In generated code: a vector as it is, or a number copied to every lane."""
    if given == vector:
        return value
    empty = context.get_constant_undef(vector)
    scalar = context.cast(builder, value, given, vector.scalar)
    first = builder.insert_element(empty, scalar, ir.IntType(32)(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(ir.IntType(32), vector.lanes)(None))


def lanewise(emit: Callable[..., Any], *given: Any) -> Any:
    """An intrinsic's definition, from `emit(builder, *vectors)`. Numbers are broadcast."""
    vector = next(kind for kind in given if isinstance(kind, VectorType))

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        pairs = zip(values, given, strict=True)
        return emit(builder, *(as_vector(context, builder, *pair, vector) for pair in pairs))

    return vector(*given), generate


def call_llvm(builder: Any, name: str, *vectors: Any) -> Any:
    kind = vectors[0].type
    signature = ir.FunctionType(kind, [kind] * len(vectors))
    full_name = f"llvm.{name}.v{kind.count}{kind.element.intrinsic_name}"
    return builder.call(
        cgutils.get_or_insert_function(builder.module, signature, full_name), vectors
    )


def _define_operator(instruction: str, *spellings: Any) -> None:
    @intrinsic
    def apply(_: Any, a: Any, b: Any) -> Any:
        return lanewise(lambda builder, x, y: getattr(builder, instruction)(x, y), a, b)

    def choose(a, b):  # type: ignore[no-untyped-def]  # numba wants the lambda's signature
        if isinstance(a, VectorType) or isinstance(b, VectorType):
            return lambda a, b: apply(a, b)
        return None

    for spelling in spellings:
        overload(spelling)(choose)


_define_operator("fadd", operator.add, operator.iadd)
_define_operator("fsub", operator.sub, operator.isub)
_define_operator("fmul", operator.mul, operator.imul)
_define_operator("fdiv", operator.truediv, operator.itruediv)


@intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, in one instruction where the processor has it."""
    return lanewise(lambda builder, *v: call_llvm(builder, "fmuladd", *v), a, b, c)


@intrinsic
def if_at_most(_: Any, x: Any, limit: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where |x| <= limit; `otherwise` in the rest, NaN included."""

    def emit(builder: Any, x: Any, limit: Any, then: Any, otherwise: Any) -> Any:
        inside = builder.fcmp_ordered("<=", call_llvm(builder, "fabs", x), limit)
        return builder.select(inside, then, otherwise)

    return lanewise(emit, x, limit, then, otherwise)


@intrinsic
def splat(_: Any, number: Any, like: Any) -> Any:
    """The number in every lane of a vector of the same type as `like`."""
    return lanewise(lambda _, number, like: number, number, like)


def _pointer_into(array: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        return builder.bitcast(data, context.get_value_type(signature.return_type))

    return types.CPointer(target)(array), generate


@intrinsic
def vectors(_: Any, array: Any) -> Any:
    """A pointer that indexes an aligned, contiguous array by whole vectors."""
    return _pointer_into(array, VectorType(array.dtype))


@intrinsic
def scalars(_: Any, source: Any) -> Any:
    """A pointer to the numbers in a contiguous array, or to the lanes behind a vector pointer."""
    if isinstance(source, types.Array):
        return _pointer_into(source, source.dtype)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(values[0], context.get_value_type(signature.return_type))

    return types.CPointer(source.dtype.scalar)(source), generate


@intrinsic
def at(_: Any, pointer: Any, offset: Any) -> Any:
    """The pointer, moved on by `offset` items."""
    return pointer(pointer, types.intp), lambda _, builder, __, v: builder.gep(v[0], [v[1]])


@intrinsic(prefer_literal=True)
def registers(_: Any, count: Any, like: Any) -> Any:
    """Local room for `count` vectors. Loops of constant length keep them in registers."""

    def generate(context: Any, builder: Any, *_: Any) -> Any:
        room = ir.ArrayType(context.get_value_type(like), count.literal_value)
        return cgutils.gep_inbounds(builder, cgutils.alloca_once(builder, room), 0, 0)

    return types.CPointer(like)(count, like), generate


@intrinsic
def sum_each(_: Any, pointer: Any) -> Any:
    """A vector whose lane k is the sum of the lanes of pointer[k]."""
    width = pointer.dtype.lanes
    index = ir.IntType(32)

    def generate(_: Any, builder: Any, __: Any, values: Any) -> Any:
        rows = [builder.load(builder.gep(values[0], [index(k)])) for k in range(width)]
        span = 1
        while len(rows) > 1:
            # Even runs of `span` lanes hold sums from a, odd runs from b.
            own = [k + width if k & span else k for k in range(width)]
            masks = [ir.VectorType(index, width)(m) for m in (own, [k ^ span for k in own])]
            rows = [
                builder.fadd(*(builder.shuffle_vector(a, b, mask) for mask in masks))
                for a, b in zip(rows[::2], rows[1::2], strict=True)
            ]
            span *= 2
        return rows[0]

    return pointer.dtype(pointer), generate


@intrinsic
def transpose(_: Any, pointer: Any) -> Any:
    """In place: lane j of pointer[k] trades with lane k of pointer[j]."""
    width = pointer.dtype.lanes

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        places = [builder.gep(values[0], [ir.IntType(32)(k)]) for k in range(width)]
        rows = [builder.load(place) for place in places]
        for span in (2**k for k in range(width.bit_length() - 1)):
            for k in (k for k in range(width) if not k & span):
                pair = rows[k], rows[k + span]
                low = [j + width - span if j & span else j for j in range(width)]
                rows[k], rows[k + span] = (
                    builder.shuffle_vector(*pair, ir.VectorType(ir.IntType(32), width)(mask))
                    for mask in (low, [j + span for j in low])
                )
        for row, place in zip(rows, places, strict=True):
            builder.store(row, place)
        return context.get_dummy_value()

    return types.void(pointer), generate


@intrinsic
def neighbours(_: Any, vector: Any) -> Any:
    """The vector with lanes traded in pairs, and with pairs traded in fours."""

    def generate(_: Any, builder: Any, __: Any, values: Any) -> Any:
        index = ir.VectorType(ir.IntType(32), vector.lanes)
        masks = [index([lane ^ span for lane in range(vector.lanes)]) for span in (1, 2)]
        return cgutils.pack_array(
            builder, [builder.shuffle_vector(values[0], values[0], m) for m in masks]
        )

    return types.UniTuple(vector, 2)(vector), generate
