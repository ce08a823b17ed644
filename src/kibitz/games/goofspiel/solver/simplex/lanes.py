"""A vector of WIDTH float32 lanes for Numba.

Numba's auto-vectoriser gives up on the branches of a simplex, so these are explicit LLVM vectors. They name no
processor: LLVM lowers them to the host's own SIMD, be it AVX or NEON.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from kibitz.core.jit import Array, intrinsic

WIDTH = 32
LAST_TAG = 15
Lanes: TypeAlias = Any

_CACHE_LINE = 64
_INT = ir.IntType(32)
_FLOATS, _INTS, _BITS = (ir.VectorType(element, WIDTH) for element in (ir.FloatType(), _INT, ir.IntType(1)))


class _Vector(types.Type):  # type: ignore[misc]
    pass


_lanes, _mask = _Vector("Lanes"), _Vector("Mask")
register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, _BITS if kind == _mask else _FLOATS))


def slots(count: int) -> Array:
    """Room for `count` vectors, none of which straddles more cache lines than it must."""
    raw = np.zeros(count * WIDTH + _CACHE_LINE, np.float32)
    return raw[-raw.ctypes.data % _CACHE_LINE // raw.itemsize :][: count * WIDTH]


def _address(context: Any, builder: Any, kind: Any, array: Any, start: Any) -> Any:
    return builder.gep(context.make_array(kind)(context, builder, array).data, [start])


def _slot(context: Any, builder: Any, kind: Any, array: Any, slot: Any) -> Any:
    start = builder.mul(slot, slot.type(WIDTH), flags=("nsw",))
    return builder.bitcast(_address(context, builder, kind, array, start), _FLOATS.as_pointer())


def _broadcast(builder: Any, vector: Any, value: Any) -> Any:
    return builder.shuffle_vector(builder.insert_element(vector(None), value, _INT(0)), vector(None), _INTS(None))


@intrinsic
def load(_typing: Any, array: Any, _slot_number: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_slot(context, builder, array, *args), align=4)

    return _lanes(array, types.int64), emit


@intrinsic
def store(_typing: Any, array: Any, _slot_number: Any, _value: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[2], _slot(context, builder, array, args[0], args[1]), align=4)

    return types.void(array, types.int64, _lanes), emit


@intrinsic
def load_from(_typing: Any, array: Any, _start: Any) -> Any:
    """The WIDTH values that begin at any element."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(builder.bitcast(_address(context, builder, array, *args), _FLOATS.as_pointer()), align=4)

    return _lanes(array, types.int64), emit


@intrinsic
def gather(_typing: Any, array: Any, _base: Any, offsets: Any, _first: Any) -> Any:
    """`array[base + offsets[first + lane]]` in each lane."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        values = _address(context, builder, array, args[0], args[1])
        places = _address(context, builder, offsets, args[2], args[3])
        vector = ir.VectorType(context.get_data_type(array.dtype), WIDTH)(ir.Undefined)
        for lane in map(_INT, range(WIDTH)):
            value = builder.load(builder.gep(values, [builder.load(builder.gep(places, [lane]))]))
            vector = builder.insert_element(vector, value, lane)
        return vector if vector.type == _FLOATS else builder.sitofp(vector, _FLOATS)

    return _lanes(array, types.int64, offsets, types.int64), emit


@intrinsic
def splat(_typing: Any, _value: Any) -> Any:
    """One value in every lane."""
    return _lanes(types.float32), lambda _context, builder, _signature, args: _broadcast(builder, _FLOATS, args[0])


@intrinsic
def where(_typing: Any, _condition: Any, _yes: Any, _no: Any) -> Any:
    return _lanes(_mask, _lanes, _lanes), lambda _context, builder, _signature, args: builder.select(*args)


@intrinsic
def lanes_with(_typing: Any, _condition: Any) -> Any:
    """The lanes in which the condition holds, as the bits of an integer."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.zext(builder.bitcast(args[0], ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(_mask), emit


@intrinsic
def tagged(_typing: Any, _value: Any, _tag: Any) -> Any:
    """The value with its last four bits replaced by a tag, so that the greatest of several tells where it came from."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kept = builder.and_(builder.bitcast(args[0], _INTS), _INTS([~LAST_TAG] * WIDTH))
        return builder.bitcast(builder.or_(kept, _broadcast(builder, _INTS, args[1])), _FLOATS)

    return _lanes(_lanes, types.int32), emit


def _tags(builder: Any, value: Any) -> Any:
    return builder.and_(builder.bitcast(value, _INTS), _INTS([LAST_TAG] * WIDTH))


@intrinsic
def has_tag(_typing: Any, _value: Any, _tag: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.icmp_unsigned("==", _tags(builder, args[0]), _broadcast(builder, _INTS, args[1]))

    return _mask(_lanes, types.int32), emit


@intrinsic
def tags_in(_typing: Any, _value: Any) -> Any:
    """The tags that any lane has, as the bits of an integer."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.or.v{WIDTH}i32"
        union = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_INT, [_INTS]), name)
        return builder.zext(
            builder.call(union, [builder.shl(_INTS([1] * WIDTH), _tags(builder, args[0]))]), ir.IntType(64)
        )

    return types.int64(_lanes), emit


@intrinsic
def prefetch(_typing: Any, array: Any, _start: Any) -> Any:
    """Ask for the WIDTH values from `start` to be brought near. They need not exist."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        byte = ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [byte, _INT, _INT, _INT])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        start = builder.bitcast(_address(context, builder, array, *args), byte)
        for line in range(0, 4 * WIDTH, _CACHE_LINE):
            builder.call(fetch, [builder.gep(start, [_INT(line)]), _INT(0), _INT(3), _INT(1)])  # to read, kept, data

    return types.void(array, types.int64), emit


@intrinsic
def keep_loops_rolled(_typing: Any) -> Any:
    """In the calling kernel. Its loops are a few turns of wide vectors, so unrolling only adds branches and spills."""

    def emit(_context: Any, builder: Any, _signature: Any, _args: Any) -> None:
        builder.function.attributes.add("optsize")

    return types.void(), emit


def _binary(result: Any, emit: Callable[..., Any]) -> Callable[..., Any]:
    @intrinsic
    def lowered(_typing: Any, _left: Any, _right: Any) -> Any:
        return result(_lanes, _lanes), lambda _context, builder, _signature, args: emit(builder, *args)

    return lowered


def _give_meaning(python_operator: Callable[..., Any], lowered: Callable[..., Any]) -> None:
    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba wants the lambda's very signature
        return (lambda left, right: lowered(left, right)) if left == right == _lanes else None

    overload(python_operator)(choose)


lesser = _binary(_lanes, lambda builder, x, y: builder.select(builder.fcmp_ordered("<", x, y), x, y))
greater = _binary(_lanes, lambda builder, x, y: builder.select(builder.fcmp_ordered(">", x, y), x, y))

# Fusing a multiply with an add only ever removes a rounding, so it is the one liberty that the error bound allows.
for _operator, _name in {
    operator.add: "fadd",
    operator.sub: "fsub",
    operator.mul: "fmul",
    operator.truediv: "fdiv",
}.items():
    _give_meaning(
        _operator, _binary(_lanes, lambda builder, x, y, name=_name: getattr(builder, name)(x, y, flags=("contract",)))
    )
for _operator, _name in {operator.lt: "<", operator.gt: ">", operator.eq: "=="}.items():
    _give_meaning(_operator, _binary(_mask, lambda builder, x, y, name=_name: builder.fcmp_ordered(name, x, y)))
