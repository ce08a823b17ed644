"""Sets of cards as the bits of an int64, for kernels."""

from typing import Any

from llvmlite import ir
from numba import types

from kibitz.core.jit import inlined, intrinsic


@intrinsic
def size(_typing: Any, _cards: Any) -> Any:
    """How many cards the set holds."""
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


@intrinsic
def lowest(_typing: Any, _cards: Any) -> Any:
    """The lowest card of the set, or 64 if it is empty."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.cttz(args[0], ir.IntType(1)(0))


@intrinsic
def _leading_zeros(_typing: Any, _cards: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctlz(args[0], ir.IntType(1)(0))


@inlined
def highest(cards: int) -> int:
    """The highest card of the set, or -1 if it is empty."""
    return 63 - int(_leading_zeros(cards))


@inlined
def holds(cards: int, card: int) -> bool:
    return cards >> card & 1 != 0


@inlined
def without_lowest(cards: int) -> int:
    return cards & (cards - 1)


@inlined
def nth(cards: int, place: int) -> int:
    """The card with `place` lower ones in the set."""
    for _ in range(place):
        cards = without_lowest(cards)
    return int(lowest(cards))
