"""The control flow of run time, and the variables that it may change."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numba.core import cgutils

from kibitz.games.goofspiel.solver.tracing.values import (
    WORD,
    Traced,
    Value,
    current_builder,
    emit,
    in_llvm,
    lanes_with,
    width,
)


class Variable:
    """A value, or an array of them, that a `loop` or a branch may change."""

    def __init__(self, first: Traced) -> None:
        builder = current_builder.get()
        self._places = np.frompyfunc(lambda each: cgutils.alloca_once(builder, each.raw.type), 1, 1)(first)
        self.value = first

    @property
    def value(self) -> Traced:
        return np.frompyfunc(lambda place: Value(emit("load", place)), 1, 1)(self._places)

    @value.setter
    def value(self, new: Traced) -> None:
        np.frompyfunc(lambda each, place: emit("store", each.raw, place), 2, 1)(new, self._places)


def loop(count: Traced, while_any: Variable | None = None) -> Iterator[Traced]:
    """As `range`, at run time. It ends early once `while_any`, a condition, holds in no lane."""
    with cgutils.for_range(current_builder.get(), in_llvm(WORD, count)) as turn:
        yield Value(turn.index)
        if while_any:
            with when(lanes_with(while_any.value).equals(0)):
                turn.do_break()


def blocks(count: Traced, vectors: int = 1) -> Iterator[tuple[Traced, Traced]]:
    """So many elements in blocks of `vectors`: where each starts, and a limit for `Memory.up_to` if it is cut short."""
    size = vectors * width()
    for block in loop(count // size):
        yield block * size, None
    rest = count - count // size * size
    with when(rest > 0):
        yield count - rest, rest


def either(condition: Traced) -> Iterator[bool]:
    """True and then False, of which only the one that the condition has is run."""
    with current_builder.get().if_else(condition.raw) as branches:
        for truth, branch in zip((True, False), branches, strict=True):
            with branch:
                yield truth


def when(condition: Traced) -> Any:
    """A context that is run only if the condition holds."""
    return current_builder.get().if_then(condition.raw)


def each_size(size: Traced, most: int) -> Iterator[int]:
    """From 1 to `most`, of which only the one that `size` has is run."""
    builder = current_builder.get()
    end = builder.append_basic_block()
    choice = builder.switch(size.raw, end)
    for constant in range(1, most + 1):
        case = builder.append_basic_block()
        choice.add_case(WORD(constant), case)
        builder.position_at_end(case)
        yield constant
        builder.branch(end)
    builder.position_at_end(end)
