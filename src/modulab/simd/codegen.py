"""A numba type for one register of floats, and helpers that write LLVM code for it.

Kernels use `vector` and `exponential`, whose functions are numba *intrinsics*. An intrinsic is
called while a kernel compiles, with the types of its arguments. It returns its signature and a
function that writes its instructions with an LLVM `builder`.

LLVM maps the type to whatever the processor has, so nothing here is particular to x86.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import models, register_model

# Untyped, since numba's hints count the typing context as an argument.
intrinsic: Any = extending.intrinsic

_triple, _processor, _features = cpu_target.target_context.codegen().magic_tuple()
VECTOR_BYTES = 64 if "+avx512f" in _features else 32

INDEX = ir.IntType(32)


class VectorType(types.Type):
    """As many floats of one precision as fill a register. Each is a *lane*."""

    def __init__(self, scalar: types.Float) -> None:
        self.scalar = scalar
        self.lanes = VECTOR_BYTES * 8 // scalar.bitwidth
        super().__init__(f"Vector({scalar} x {self.lanes})")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    """Tells numba which LLVM type holds a VectorType."""

    def __init__(self, manager: Any, vector: VectorType) -> None:
        element = manager.lookup(vector.scalar).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


def shuffle(builder: Any, first: Any, second: Any, sources: list[int]) -> Any:
    """Write a vector whose lane k is lane sources[k] of `first` and `second` laid end to end."""
    mask = ir.VectorType(INDEX, len(sources))(sources)
    return builder.shuffle_vector(first, second, mask)


def _as_vector(context: Any, builder: Any, value: Any, value_type: Any, vector: VectorType) -> Any:
    """Write a vector as it is, or a number copied to every lane."""
    if value_type == vector:
        return value
    empty = context.get_constant_undef(vector)
    number = context.cast(builder, value, value_type, vector.scalar)
    in_first_lane = builder.insert_element(empty, number, INDEX(0))
    return shuffle(builder, in_first_lane, empty, [0] * vector.lanes)


def lanewise(emit: Callable[..., Any], *argument_types: Any) -> tuple[Any, Callable[..., Any]]:
    """Return the signature and code of an intrinsic that gives a vector.

    `emit(builder, *vectors)` writes its instructions. At least one argument must be a vector, and
    those that are numbers reach `emit` copied to every lane.
    """
    vector = next(each for each in argument_types if isinstance(each, VectorType))

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vectors = [
            _as_vector(context, builder, value, value_type, vector)
            for value, value_type in zip(values, argument_types, strict=True)
        ]
        return emit(builder, *vectors)

    return vector(*argument_types), generate


def call_llvm(builder: Any, name: str, *vectors: Any) -> Any:
    """Write a call to one of LLVM's own functions of vectors, such as `fabs`."""
    vector = vectors[0].type
    signature = ir.FunctionType(vector, [vector] * len(vectors))
    full_name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
    function = cgutils.get_or_insert_function(builder.module, signature, full_name)
    return builder.call(function, vectors)


def multiply_add(builder: Any, a: Any, b: Any, c: Any) -> Any:
    """Write a * b + c, as one instruction where the processor has it."""
    return call_llvm(builder, "fmuladd", a, b, c)
