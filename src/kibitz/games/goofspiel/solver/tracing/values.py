"""Traced values, and their arithmetic."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import partialmethod
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from kibitz.core.jit import Array

Traced: TypeAlias = Any  # a `Value`, an array of them, or a constant

FLOAT, _DOUBLE, INT, WORD = ir.FloatType(), ir.DoubleType(), ir.IntType(32), ir.IntType(64)
current_builder: ContextVar[Any] = ContextVar("builder")
current_width: ContextVar[int] = ContextVar("width")


def width() -> int:
    """How many lanes each vector has."""
    return current_width.get()


def vector_of(element: Any) -> Any:
    return ir.VectorType(element, width())


def emit(instruction: str, *operands: Any, **options: Any) -> Any:
    return getattr(current_builder.get(), instruction)(*operands, **options)


def in_llvm(kind: Any, value: Traced) -> Any:
    """A constant or a scalar that meets a vector goes into every lane."""
    if not isinstance(value, Value):
        return kind([value] * width() if isinstance(kind, ir.VectorType) else value)
    raw = value.raw
    if raw.type != kind and isinstance(kind, ir.VectorType):
        if isinstance(raw.type, ir.IntType):
            raw = emit("sitofp" if kind.element == FLOAT else "trunc", raw, kind.element)
        in_first_lane = emit("insert_element", kind(None), raw, INT(0))
        return emit("shuffle_vector", in_first_lane, kind(None), vector_of(INT)(None))
    return raw


class Value:
    """An integer, or a vector with a float, a truth or a set of 32 flags in each lane."""

    def __init__(self, raw: Any) -> None:
        self.raw = raw

    def _apply(self, on_floats: str, on_integers: str, other: Traced, reflected: bool = False) -> Traced:
        if isinstance(other, np.ndarray):
            return NotImplemented
        operands = (self.raw, in_llvm(self.raw.type, other))[:: -1 if reflected else 1]
        if self.raw.type not in (vector_of(FLOAT), vector_of(_DOUBLE)):
            return Value(emit(on_integers, *operands))
        # Fusing a multiply with an add only ever removes a rounding, so it is the one liberty that the proof allows.
        return Value(emit(on_floats, *operands, flags=("contract",)))

    def _compare(self, relation: str, other: Traced) -> "Value":
        instruction = "fcmp_ordered" if self.raw.type == vector_of(FLOAT) else "icmp_signed"
        return Value(emit(instruction, relation, self.raw, in_llvm(self.raw.type, other)))

    def __invert__(self) -> "Value":
        return Value(emit("not_", self.raw))

    __add__ = __radd__ = partialmethod(_apply, "fadd", "add")
    __mul__ = __rmul__ = partialmethod(_apply, "fmul", "mul")
    __sub__, __rsub__ = partialmethod(_apply, "fsub", "sub"), partialmethod(_apply, "fsub", "sub", reflected=True)
    __truediv__, __rtruediv__ = partialmethod(_apply, "fdiv", ""), partialmethod(_apply, "fdiv", "", reflected=True)
    __floordiv__ = partialmethod(_apply, "", "udiv")
    __and__, __or__ = partialmethod(_apply, "", "and_"), partialmethod(_apply, "", "or_")
    __xor__, __lshift__ = partialmethod(_apply, "", "xor"), partialmethod(_apply, "", "shl")
    __rlshift__, __rshift__ = partialmethod(_apply, "", "shl", reflected=True), partialmethod(_apply, "", "lshr")
    __lt__, __gt__, equals = (partialmethod(_compare, "<"), partialmethod(_compare, ">"), partialmethod(_compare, "=="))


def values(each: Iterable[Traced]) -> Array:
    return np.array(list(each), object)


def splat(number: Traced) -> Traced:
    return Value(in_llvm(vector_of(FLOAT), number))


def integer(number: int) -> Traced:
    return Value(WORD(number))


def splat_integer(number: Traced) -> Traced:
    return Value(in_llvm(vector_of(INT), number))


def in_float64(value: Traced) -> Traced:
    return Value(emit("fpext", value.raw, vector_of(_DOUBLE)))


def in_float32(value: Traced) -> Traced:
    return Value(emit("fptrunc", value.raw, vector_of(FLOAT)))


def no_flags() -> Traced:
    return splat_integer(0)


def _where(condition: Value, yes: Value, no: Traced) -> Value:
    return Value(emit("select", condition.raw, yes.raw, in_llvm(yes.raw.type, no)))


where: Callable[..., Traced] = np.frompyfunc(_where, 3, 1)
lesser: Any = np.frompyfunc(lambda x, y: _where(x < y, x, y), 2, 1)
greater: Any = np.frompyfunc(lambda x, y: _where(x > y, x, y), 2, 1)


def fold(combine: Callable[..., Traced], terms: Traced) -> Traced:
    """As `reduce`, but by halves, so that the steps need not wait for each other."""
    half = len(terms) // 2
    return combine(fold(combine, terms[:half]), fold(combine, terms[half:])) if half else terms[0]


def dot(left: Traced, right: Traced) -> Traced:
    return (left * right).sum()


def sum_in_halves(terms: list[Traced]) -> Traced:
    """Two chains of additions are sooner done than one."""
    half = len(terms) // 2
    return values(terms[:half]).sum() + values(terms[half:]).sum()


def opaque(value: Traced) -> Traced:
    """Hides how a value was made. A choice between a stored one and a new one would be a masked store, slow on AMD."""
    return Value(call(f"llvm.arithmetic.fence.v{width()}f32", vector_of(FLOAT), value.raw))


def one_if(condition: Traced) -> Traced:
    """Or else zero. LLVM is kept from turning a product with it back into a choice, which no addition can fuse with."""
    return opaque(where(condition, splat(1), 0))


def call(name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return emit("call", cgutils.get_or_insert_function(current_builder.get().module, kind, name), args)


def flag(condition: Traced, flags: Traced) -> Traced:
    """These flags in the lanes where the condition holds, and none in the others."""
    return Value(emit("sext", condition.raw, vector_of(INT))) & flags


def has_minus(value: Traced) -> Traced:
    """Cheaper than comparing with zero, but it holds for -0.0 too."""
    return Value(emit("bitcast", value.raw, vector_of(INT))) < 0


def lanes_with(condition: Traced) -> Traced:
    """The lanes in which the condition holds, as the bits of an integer."""
    return Value(emit("zext", emit("bitcast", condition.raw, ir.IntType(width())), WORD))


def bit_count(bits: Traced) -> Traced:
    return Value(emit("ctpop", bits.raw))


def lowest_bits(bits: Traced, count: int) -> list[Traced]:
    found = []
    for _ in range(count):
        found.append(Value(emit("cttz", bits.raw, ir.IntType(1)(1))))
        bits = bits & bits - 1
    return found
