"""Pieces of kernels that work on WIDTH matrix games at once, written as plain Python and traced into LLVM.

A `@traced` function runs once, while its kernel compiles, and each operation on a `Value` emits an instruction. So
Python's own loops, and NumPy's over arrays of values, are unrolled, and what they hold stays in registers. Numba can do
neither that nor vectorise a simplex. `loop`, `when`, `either` and `each_size` are the control flow of run time.

The vectors name no processor: LLVM lowers them to the host's own SIMD, be it AVX or NEON.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import partialmethod
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from kibitz.core.jit import Array, intrinsic

WIDTH = 8
TAG_BITS = 31
Traced: TypeAlias = Any  # a `Value`, an array of them, or a constant

_CACHE_LINE = 64
_FLOAT, _INT, _WORD = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_FLOATS, _INTS = ir.VectorType(_FLOAT, WIDTH), ir.VectorType(_INT, WIDTH)
_BYTES = ir.VectorType(ir.IntType(8), 32)
_builder: ContextVar[Any] = ContextVar("builder")


def vectors(count: int = 1, kind: str = "f4") -> tuple[str, int]:
    """A record's field with room for so many."""
    return kind, count * WIDTH


def aligned(record: np.dtype[Any], count: int) -> Array:
    """So many records, none of whose vectors straddles a cache line."""
    raw = np.zeros(count * record.itemsize + _CACHE_LINE, np.uint8)
    return raw[-raw.ctypes.data % _CACHE_LINE :][: count * record.itemsize].view(record)


def _emit(instruction: str, *operands: Any, **options: Any) -> Any:
    return getattr(_builder.get(), instruction)(*operands, **options)


def _as(kind: Any, value: Traced) -> Any:
    """In LLVM's terms. A constant or a scalar that meets a vector goes into every lane."""
    if not isinstance(value, Value):
        return kind([value] * WIDTH if isinstance(kind, ir.VectorType) else value)
    raw = value.raw
    if raw.type != kind and isinstance(kind, ir.VectorType):
        if isinstance(raw.type, ir.IntType):
            raw = _emit("sitofp" if kind == _FLOATS else "trunc", raw, kind.element)
        return _emit("shuffle_vector", _emit("insert_element", kind(None), raw, _INT(0)), kind(None), _INTS(None))
    return raw


class Value:
    """An integer, or a vector with a float32, a truth or a set of 32 flags in each lane."""

    def __init__(self, raw: Any) -> None:
        self.raw = raw

    def _apply(self, on_floats: str, on_integers: str, other: Traced, reflected: bool = False) -> Traced:
        if isinstance(other, np.ndarray):
            return NotImplemented
        operands = (self.raw, _as(self.raw.type, other))[:: -1 if reflected else 1]
        if self.raw.type != _FLOATS:
            return Value(_emit(on_integers, *operands))
        # Fusing a multiply with an add only ever removes a rounding, so it is the one liberty that the proof allows.
        return Value(_emit(on_floats, *operands, flags=("contract",)))

    def _compare(self, relation: str, other: Traced) -> "Value":
        instruction = "fcmp_ordered" if self.raw.type == _FLOATS else "icmp_signed"
        return Value(_emit(instruction, relation, self.raw, _as(self.raw.type, other)))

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
    return Value(_as(_FLOATS, number))


def integer(number: int) -> Traced:
    return Value(_WORD(number))


def splat_integer(number: Traced) -> Traced:
    return Value(_as(_INTS, number))


def no_flags() -> Traced:
    return splat_integer(0)


def _where(condition: Value, yes: Value, no: Traced) -> Value:
    return Value(_emit("select", condition.raw, yes.raw, _as(yes.raw.type, no)))


where: Callable[..., Traced] = np.frompyfunc(_where, 3, 1)
lesser: Any = np.frompyfunc(lambda x, y: _where(x < y, x, y), 2, 1)
greater: Any = np.frompyfunc(lambda x, y: _where(x > y, x, y), 2, 1)


def fold(combine: Callable[..., Traced], terms: Traced) -> Traced:
    """As `reduce`, but by halves, so that the steps need not wait for each other."""
    half = len(terms) // 2
    return combine(fold(combine, terms[:half]), fold(combine, terms[half:])) if half else terms[0]


def dot(left: Traced, right: Traced, chains: int = 1) -> Traced:
    """More chains of additions are sooner done, for a sum that the next step waits for."""
    products, chains = left * right, chains if len(left) > 3 else 1
    return fold(np.add, [products[first::chains].sum() for first in range(chains)])


def opaque(value: Traced) -> Traced:
    """Hides how a value was made. A choice between a stored one and a new one would be a masked store, slow on AMD."""
    return Value(_call(f"llvm.arithmetic.fence.v{WIDTH}f32", _FLOATS, value.raw))


def _call(name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return _emit("call", cgutils.get_or_insert_function(_builder.get().module, kind, name), args)


def flag(condition: Traced, flags: Traced) -> Traced:
    """These flags in the lanes where the condition holds, and none in the others."""
    return Value(_emit("sext", condition.raw, _INTS)) & flags


def tagged(value: Traced, tag: Traced) -> Traced:
    """An integer that is ordered as positive numbers are. The tag takes its last bits, and so breaks ties."""
    return _bits(value) & ~TAG_BITS | tag


def has_minus(value: Traced) -> Traced:
    """Cheaper than comparing with zero, but it holds for -0.0 too."""
    return _bits(value) < 0


def _bits(value: Traced) -> Traced:
    return Value(_emit("bitcast", value.raw, _INTS))


def lanes_with(condition: Traced) -> Traced:
    """The lanes in which the condition holds, as the bits of an integer."""
    return Value(_emit("zext", _emit("bitcast", condition.raw, ir.IntType(WIDTH)), _WORD))


def bit_count(bits: Traced) -> Traced:
    return Value(_emit("ctpop", bits.raw))


def lowest_bits(bits: Traced, count: int) -> list[Traced]:
    found = []
    for _ in range(count):
        found.append(Value(_emit("cttz", bits.raw, ir.IntType(1)(1))))
        bits = bits & bits - 1
    return found


class Memory:
    """A contiguous array. An index counts whole vectors, and a list of indexes gives an array of them.

    A vector of 16-bit integers is read as floats, and one of 32-bit integers as flags.
    """

    def __init__(self, pointer: Any, element: Any) -> None:
        self._pointer, self._element = pointer, element

    def at(self, start: Traced) -> "Memory":
        """From this element on."""
        return Memory(_emit("gep", self._pointer, [_as(_WORD, start)]), self._element)

    def after(self, vectors: Traced) -> "Memory":
        return self.at(vectors * WIDTH)

    def _address(self, index: Traced, kind: Any) -> Any:
        return _emit("bitcast", self.after(index)._pointer, kind.as_pointer())

    def __getitem__(self, index: Traced) -> Traced:
        if isinstance(index, Iterable):
            return values(self[each] for each in index)
        return _floats(_emit("load", self._address(index, ir.VectorType(self._element, WIDTH)), align=1))

    def __setitem__(self, index: Traced, value: Traced) -> None:
        for place, each in zip(index, value, strict=True) if isinstance(index, Iterable) else [(index, value)]:
            _emit("store", each.raw, self._address(place, each.raw.type), align=1)

    def integer(self, place: Traced = 0) -> Traced:
        """One element, which is not negative."""
        return Value(_emit("zext", _emit("load", self.at(place)._pointer), _WORD))

    def integers(self, vector: Traced = 0) -> list[Traced]:
        return [self.after(vector).integer(lane) for lane in range(WIDTH)]

    def set_integer(self, place: Traced, value: Traced) -> None:
        _emit("store", _emit("trunc", value.raw, self._element), self.at(place)._pointer)

    def bytes_with(self, bit: Traced) -> Traced:
        """Which of the first 32 bytes have this bit, as the bits of an integer."""
        row = Value(_emit("load", self._address(0, _INTS), align=1)) << 7 - bit
        signs = _emit("icmp_signed", "<", _emit("bitcast", row.raw, _BYTES), _BYTES(None))
        return Value(_emit("zext", _emit("bitcast", signs, _INT), _WORD))

    def gather(self, places: list[Traced]) -> Traced:
        vector = ir.VectorType(self._element, WIDTH)(ir.Undefined)
        for lane, place in enumerate(places):
            vector = _emit("insert_element", vector, _emit("load", self.at(place)._pointer), _INT(lane))
        return _floats(vector)

    def prefetch(self) -> None:
        """Ask for the first element to be brought near. It need not exist."""
        address = _emit("bitcast", self._pointer, ir.IntType(8).as_pointer())
        _call("llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))  # to read, kept, data


def _floats(vector: Any) -> Value:
    return Value(vector if vector.type in (_FLOATS, _INTS) else _emit("sitofp", vector, _FLOATS))


class Variable:
    """A value, or an array of them, that a `loop` or a branch may change."""

    def __init__(self, first: Traced) -> None:
        self._places = np.frompyfunc(lambda each: cgutils.alloca_once(_builder.get(), each.raw.type), 1, 1)(first)
        self.value = first

    @property
    def value(self) -> Traced:
        return np.frompyfunc(lambda place: Value(_emit("load", place)), 1, 1)(self._places)

    @value.setter
    def value(self, new: Traced) -> None:
        np.frompyfunc(lambda each, place: _emit("store", each.raw, place), 2, 1)(new, self._places)


def loop(count: Traced, while_any: Variable | None = None) -> Iterator[Traced]:
    """As `range`, at run time. It ends early once `while_any`, a condition, holds in no lane."""
    with cgutils.for_range(_builder.get(), _as(_WORD, count)) as turn:
        yield Value(turn.index)
        if while_any:
            with when(lanes_with(while_any.value).equals(0)):
                turn.do_break()


def either(condition: Traced) -> Iterator[bool]:
    """True and then False, of which only the one that the condition has is run."""
    with _builder.get().if_else(condition.raw) as branches:
        for truth, branch in zip((True, False), branches, strict=True):
            with branch:
                yield truth


def when(condition: Traced) -> Any:
    """A context that is run only if the condition holds."""
    return _builder.get().if_then(condition.raw)


def each_size(size: Traced, most: int) -> Iterator[int]:
    """From 1 to `most`, of which only the one that `size` has is run."""
    builder = _builder.get()
    end = builder.append_basic_block()
    choice = builder.switch(size.raw, end)
    for constant in range(1, most + 1):
        case = builder.append_basic_block()
        choice.add_case(_WORD(constant), case)
        builder.position_at_end(case)
        yield constant
        builder.branch(end)
    builder.position_at_end(end)


def traced(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a kernel to call with arrays, records, tuples, integers and float32s. It returns an integer, or 0."""

    def definition(_typing: Any, *kinds: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            _builder.set(builder)
            return _as(_WORD, function(*_parts(context, kinds, args[0])) or 0)

        return types.int64(types.StarArgTuple.from_types(kinds)), emit

    return intrinsic(definition)


def _parts(context: Any, kinds: Iterable[Any], whole: Any) -> Iterator[Traced]:
    for kind, raw in zip(kinds, cgutils.unpack_tuple(_builder.get(), whole), strict=True):
        if isinstance(kind, types.Array):
            yield Memory(context.make_array(kind)(context, _builder.get(), raw).data, context.get_data_type(kind.dtype))
        elif isinstance(kind, types.Record):
            yield SimpleNamespace(**{name: _field(context, kind, raw, name) for name in kind.fields})
        elif isinstance(kind, types.BaseTuple):
            parts = list(_parts(context, kind, raw))
            yield kind.instance_class(*parts) if isinstance(kind, types.BaseNamedTuple) else parts
        else:
            yield Value(raw if kind == types.float32 else context.cast(_builder.get(), raw, kind, types.int64))


def _field(context: Any, kind: Any, record: Any, name: str) -> Memory:
    element = context.get_data_type(getattr(kind.typeof(name), "dtype", kind.typeof(name)))
    return Memory(cgutils.get_record_member(_builder.get(), record, kind.offset(name), element), element)


@intrinsic
def tune_for_vectors(_typing: Any) -> Any:
    """The calling kernel keeps its loops rolled, as each has few turns, and spills no vector across cache lines."""

    def emit(_context: Any, builder: Any, _signature: Any, _args: Any) -> None:
        builder.function.attributes.add("optsize")
        builder.function.attributes.alignstack = WIDTH * 4

    return types.void(), emit
