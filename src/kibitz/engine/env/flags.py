"""Writing a set out as zeros and ones, for observations and masks."""

from typing import Any

from llvmlite import ir
from numba import types

from kibitz.core.bits import holds
from kibitz.core.jit import Array, borrowing, intrinsic

_LANES = 8


@intrinsic
def _mark_eight(_typing: Any, flags: Any, _start: Any, _cards: Any) -> Any:
    """Eight places from `start`, in one vector store. LLVM converts a short row's bits one at a time."""

    def generate(context: Any, builder: Any, _signature: Any, given: Any) -> None:
        array, start, cards = given
        eight = builder.trunc(builder.lshr(cards, start), ir.IntType(_LANES))
        bits = builder.bitcast(eight, ir.VectorType(ir.IntType(1), _LANES))
        lanes = ir.VectorType(context.get_data_type(flags.dtype), _LANES)
        first = builder.gep(context.make_array(flags)(context, builder, array).data, [start])
        marks = builder.select(bits, lanes([1] * _LANES), lanes([0] * _LANES))
        builder.store(marks, builder.bitcast(first, lanes.as_pointer()), align=1)

    return (types.none(flags, types.int64, types.int64), generate) if flags.layout == "C" else None


@borrowing
def mark(flags: Array, cards: int) -> None:
    """A 1 in each place that the set holds, and a 0 in the rest."""
    if len(flags) < _LANES:
        for place in range(len(flags)):
            flags[place] = holds(cards, place)
        return
    for start in range(0, len(flags), _LANES):
        _mark_eight(flags, min(start, len(flags) - _LANES), cards)  # the last eight may overlap those before
