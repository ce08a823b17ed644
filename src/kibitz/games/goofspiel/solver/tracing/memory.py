"""Arrays and records, read and written a vector at a time."""

from collections.abc import Iterable
from typing import Any

from llvmlite import ir

from kibitz.games.goofspiel.solver.tracing.values import (
    FLOAT,
    INT,
    WORD,
    Traced,
    Value,
    call,
    emit,
    in_llvm,
    values,
    vector_of,
    width,
)


class Memory:
    """A contiguous array. An index counts whole vectors, and a list of indexes gives an array of them.

    A vector of 16-bit integers is read as floats, and one of 32-bit integers as flags.
    """

    def __init__(self, pointer: Any, element: Any, limit: Traced = None) -> None:
        self._pointer, self._element, self._limit = pointer, element, limit

    def up_to(self, limit: Traced) -> "Memory":
        """Its vectors touch only so many elements, or all of them for None."""
        return Memory(self._pointer, self._element, limit)

    def at(self, start: Traced) -> "Memory":
        """From this element on."""
        return Memory(emit("gep", self._pointer, [in_llvm(WORD, start)]), self._element)

    def after(self, vectors: Traced) -> "Memory":
        return self.at(vectors * width())

    def _address(self, index: Traced, kind: Any) -> Any:
        return emit("bitcast", self.after(index)._pointer, kind.as_pointer())

    def __getitem__(self, index: Traced) -> Traced:
        if isinstance(index, Iterable):
            return values(self[each] for each in index)
        kind = vector_of(self._element)
        address = self._address(index, kind)
        if self._limit is None:
            return _floats(emit("load", address, align=1))
        return _floats(call(self._masked("load"), kind, address, INT(1), self._lanes_within(index), kind(None)))

    def __setitem__(self, index: Traced, value: Traced) -> None:
        for place, each in zip(index, value, strict=True) if isinstance(index, Iterable) else [(index, value)]:
            address = self._address(place, each.raw.type)
            if self._limit is None:
                emit("store", each.raw, address, align=1)
            else:
                call(self._masked("store"), ir.VoidType(), each.raw, address, INT(1), self._lanes_within(place))

    def _masked(self, access: str) -> str:
        return f"llvm.masked.{access}.v{width()}{self._element.intrinsic_name}.p0"

    def _lanes_within(self, index: Traced) -> Any:
        return (Value(vector_of(INT)(list(range(width())))) < self._limit - index * width()).raw

    def integer(self, place: Traced = 0) -> Traced:
        """One element, which is not negative."""
        return Value(emit("zext", emit("load", self.at(place)._pointer), WORD))

    def integers(self, vector: Traced = 0) -> list[Traced]:
        return [self.after(vector).integer(lane) for lane in range(width())]

    def set_integer(self, place: Traced, value: Traced) -> None:
        emit("store", emit("trunc", value.raw, self._element), self.at(place)._pointer)

    def sets_with(self, lane: Traced) -> Traced:
        """Which of the 32 sets of lanes that fill a vector have this one, as the bits of an integer."""
        row = Value(emit("load", self._address(0, vector_of(INT)), align=1)) << width() - 1 - lane
        sets = ir.VectorType(self._element, INT.width)
        signs = emit("icmp_signed", "<", emit("bitcast", row.raw, sets), sets(None))
        return Value(emit("zext", emit("bitcast", signs, INT), WORD))

    def gather(self, places: list[Traced]) -> Traced:
        vector = vector_of(self._element)(ir.Undefined)
        for lane, place in enumerate(places):
            vector = emit("insert_element", vector, emit("load", self.at(place)._pointer), INT(lane))
        return _floats(vector)

    def prefetch(self) -> None:
        """Ask for the first element to be brought near. It need not exist."""
        address = emit("bitcast", self._pointer, ir.IntType(8).as_pointer())
        call("llvm.prefetch.p0", ir.VoidType(), address, INT(0), INT(3), INT(1))  # to read, kept, data


def _floats(vector: Any) -> Value:
    return Value(vector if vector.type.element in (FLOAT, INT) else emit("sitofp", vector, vector_of(FLOAT)))
