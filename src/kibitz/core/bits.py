"""Sets of cards as the bits of an int64, for kernels."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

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


def _count_up(cards: int, place: int) -> int:
    for _ in range(place):
        cards = without_lowest(cards)
    return int(lowest(cards))


@intrinsic
def nth(_typing: Any, _cards: Any, _place: Any) -> Any:
    """The card with `place` lower ones in the set. An x86's bit deposit finds it with no branch to mispredict."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if "+bmi2" not in context.codegen().magic_tuple()[-1]:
            return context.compile_internal(builder, _count_up, signature, args)
        (cards, place), word = args, ir.IntType(64)
        deposit = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(word, [word, word]), "llvm.x86.bmi.pdep.64"
        )
        return builder.cttz(builder.call(deposit, [builder.shl(word(1), place), cards]), ir.IntType(1)(0))

    return types.int64(types.int64, types.int64), emit
