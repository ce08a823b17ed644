"""Layers with sparse inputs. Their sums are in a fixed order, so every processor gets the same ones."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from kibitz.core.bits import lowest, without_lowest
from kibitz.core.jit import Array, Struct, borrowing, intrinsic

_GROUP = 32  # units. Every layer has a whole number of groups
_VECTOR, _INDEX = ir.VectorType(ir.FloatType(), _GROUP), ir.IntType(32)


@borrowing
def feed(sums: Array, start: Array, weights: Array, inputs: Struct) -> None:
    """`sums = start + inputs @ weights`, for inputs listed as in `features.FEATURES`. The arrays belong to structs."""
    _add_rows(sums, start, weights, inputs.places, inputs.values, inputs.count)


@borrowing
def bend(sums: Array, curvatures: Array) -> None:
    """Before `rectify`: add a share of each positive sum's square, so that a unit can multiply its inputs together."""
    for unit in range(len(sums)):
        sums[unit] += curvatures[unit] * sums[unit] * max(sums[unit], np.float32(0))


@borrowing
def gate(sums: Array, gains: Array) -> None:
    """Before `rectify`: scale each positive sum by one more than its gain, as in FiLM (Perez and others, 2018)."""
    for unit in range(len(sums)):
        sums[unit] += gains[unit] * max(sums[unit], np.float32(0))


@borrowing
def rectify(sums: Array, active: Struct) -> None:
    """List the ReLUs that are on, as the next layer's inputs."""
    count = 0
    for first in range(0, len(sums), _GROUP):
        units = _positive(sums, first)
        while units:
            unit, units = np.uint64(first + lowest(units)), without_lowest(units)
            active.places[np.uint64(count)], active.values[np.uint64(count)] = unit, sums[unit]
            count += 1
    active.count = count


@intrinsic
def _positive(_typing: Any, sums: Any, first: Any) -> Any:
    """A bit for each of a group of units that is above zero."""

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        group = _load_group(builder, context.make_array(sums)(context, builder, given[0]).data, given[1])
        signs = builder.fcmp_ordered(">", group, _VECTOR(None))
        return builder.zext(builder.bitcast(signs, ir.IntType(_GROUP)), ir.IntType(64))

    return types.int64(sums, first), generate


@intrinsic
def _add_rows(_typing: Any, sums: Any, start: Any, weights: Any, places: Any, values: Any, count: Any) -> Any:
    """The sums stay in vector registers until the last row is added. A plain loop would store them after each."""
    groups = range(0, sums.shape[0], _GROUP)

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> None:
        sums_at, start_at, weights_at, places_at, values_at = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args[:-1], given[:-1], strict=True)
        )
        totals = [cgutils.alloca_once_value(builder, _load_group(builder, start_at, _INDEX(at))) for at in groups]
        with cgutils.for_range(builder, given[-1]) as loop:
            place, value = (builder.load(builder.gep(at, [loop.index])) for at in (places_at, values_at))
            row_at = builder.gep(weights_at, [builder.mul(place, _INDEX(sums.shape[0]))])
            lone = builder.insert_element(_VECTOR(None), value, _INDEX(0))
            spread = builder.shuffle_vector(lone, lone, ir.VectorType(_INDEX, _GROUP)(None))
            for total, at in zip(totals, groups, strict=True):
                scaled = builder.fmul(spread, _load_group(builder, row_at, _INDEX(at)))
                builder.store(builder.fadd(builder.load(total), scaled), total)
        for total, at in zip(totals, groups, strict=True):
            builder.store(builder.load(total), _group_at(builder, sums_at, _INDEX(at)), align=4)

    return types.none(sums, start, weights, places, values, count), generate


def _group_at(builder: Any, floats: Any, first: Any) -> Any:
    return builder.bitcast(builder.gep(floats, [first]), _VECTOR.as_pointer())


def _load_group(builder: Any, floats: Any, first: Any) -> Any:
    return builder.load(_group_at(builder, floats, first), align=4)
