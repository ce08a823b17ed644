"""A batch of matrix games of one shape, one in each float32 lane of a vector, and the proof of their values."""

from functools import cache
from typing import Any

import numpy as np

from kibitz.core.jit import Array, Struct, aligned, borrowing
from kibitz.games.goofspiel.solver.tracing.values import Traced, greater, lanes_with, lesser, opaque, where

USUAL_LANES, MOST_LANES = 8, 16
MOST_BIDS = 13
THEIRS = 16  # in a set of both players' bids, mine are the low bits, and theirs start at this one
ROUNDOFF = 2.0**-24  # the most by which float32 rounds, relative to the result

_NO_UNDERFLOW = 1e-20


def new_batches(count: int, lanes: int, tolerance: float = 0.0) -> Array:
    batches = aligned(_batch(lanes), count)
    batches["tolerance"] = tolerance
    return batches


@cache
def _batch(lanes: int) -> np.dtype[Any]:
    line, matrix, set_of_lanes = MOST_BIDS * lanes, MOST_BIDS * MOST_BIDS * lanes, f"u{lanes // 8}"
    return np.dtype(
        [
            ("values", "f4", lanes),  # first, since `traced` takes its width from this field
            ("payoffs", "f4", matrix),  # column by column, with the shift added
            ("shift", "f4", lanes),  # it is meant to make the payoffs positive
            ("least", "f4", lanes),  # of the payoffs, which shows whether it did
            ("entries", "f4", matrix),  # of the simplex's tableau, whose other parts follow
            *((part, "f4", line) for part in ("sides", "pivot_column", "costs", "pivot_row", "scales")),
            *((part, "u4", line) for part in ("row_labels", "column_labels")),
            ("supports", "u4", lanes),  # that the simplex found
            ("negative", set_of_lanes, 2 * THEIRS),  # for each bid of a guess at the supports, where its weight is so
            ("paying", set_of_lanes, 2 * THEIRS),  # for each other bid, where it would pay
            ("tolerance", "f4", lanes),  # the loosest proof that stands
            ("worst", "f4", lanes),  # error of the values so far
        ]
    )


@borrowing
def lanes_of(batch: Struct) -> int:
    return len(batch.values)


@borrowing
def every_lane(batch: Struct) -> int:
    return (1 << lanes_of(batch)) - 1


def prove(batch: Struct, least: Traced, my_total: Traced, most: Traced, their_total: Traced, terms: Traced) -> Traced:
    """Write the values that two strategies pin down, however they were found, and return those lanes.

    My weights earn at `least` so much against the payoffs themselves, and theirs concede at `most` so much. Each sum
    has so many positive `terms` or fewer, so its worst rounding is known.
    """
    lower, upper = least / my_total, most / their_total
    error = (upper - lower) * 0.5 + upper * ROUNDOFF * (2 * terms + 4)
    is_sound = (batch.least[0] > 0) & (lesser(my_total, their_total) > _NO_UNDERFLOW) & (error > 0)  # nor overflow
    proved = is_sound & (error < batch.tolerance[0])  # false, too, where a lane has lost its way to NaN
    batch.values[0] = where(proved, (upper + lower) * 0.5 - batch.shift[0], opaque(batch.values[0]))
    batch.worst[0] = greater(where(proved, error, 0), opaque(batch.worst[0]))
    return lanes_with(proved)
