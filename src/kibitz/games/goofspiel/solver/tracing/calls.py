"""Where a Numba kernel meets its traced pieces."""

from collections.abc import Callable, Iterable, Iterator
from types import SimpleNamespace
from typing import Any

from numba import types
from numba.core import cgutils

from kibitz.core.jit import CACHE_LINE, intrinsic
from kibitz.games.goofspiel.solver.tracing.memory import Memory
from kibitz.games.goofspiel.solver.tracing.values import WORD, Traced, Value, current_builder, current_width, in_llvm


def traced(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a kernel to call with arrays, records, tuples, integers and float32s. It returns an integer, or 0.

    The first argument is a record that begins with one vector, and all of the function's vectors are as wide as that.
    """

    def definition(_typing: Any, *kinds: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            current_builder.set(builder)
            current_width.set(kinds[0].dtype[0].shape[0])
            return in_llvm(WORD, function(*_parts(context, kinds, args[0])) or 0)

        return types.int64(types.StarArgTuple.from_types(kinds)), generate

    return intrinsic(definition)


def _parts(context: Any, kinds: Iterable[Any], whole: Any) -> Iterator[Traced]:
    builder = current_builder.get()
    for kind, raw in zip(kinds, cgutils.unpack_tuple(builder, whole), strict=True):
        if isinstance(kind, types.Array):
            yield Memory(context.make_array(kind)(context, builder, raw).data, context.get_data_type(kind.dtype))
        elif isinstance(kind, types.Record):
            yield SimpleNamespace(**{name: _field(context, kind, raw, name) for name in kind.fields})
        elif isinstance(kind, types.BaseTuple):
            parts = list(_parts(context, kind, raw))
            yield kind.instance_class(*parts) if isinstance(kind, types.BaseNamedTuple) else parts
        else:
            yield Value(raw if kind == types.float32 else context.cast(builder, raw, kind, types.int64))


def _field(context: Any, kind: Any, record: Any, name: str) -> Memory:
    element = context.get_data_type(getattr(kind.typeof(name), "dtype", kind.typeof(name)))
    return Memory(cgutils.get_record_member(current_builder.get(), record, kind.offset(name), element), element)


@intrinsic
def tune_for_vectors(_typing: Any) -> Any:
    """The calling kernel keeps its loops rolled, as each has few turns, and spills no vector across cache lines."""

    def generate(_context: Any, builder: Any, _signature: Any, _args: Any) -> None:
        builder.function.attributes.add("optsize")
        builder.function.attributes.alignstack = CACHE_LINE

    return types.void(), generate
