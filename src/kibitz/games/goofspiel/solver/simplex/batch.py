"""A batch of WIDTH matrix games of one shape, in float32, and the proof of their values."""

import numpy as np

from kibitz.core.jit import Array, Struct
from kibitz.games.goofspiel.solver.tracing.memory import aligned, vectors
from kibitz.games.goofspiel.solver.tracing.values import WIDTH, Traced, greater, lanes_with, lesser, opaque, where

MOST_BIDS = 13
THEIRS = 16  # in a set of both players' bids, mine are the low bits, and theirs start at this one
EVERY_LANE = (1 << WIDTH) - 1
ROUNDOFF = 2.0**-24  # the most by which float32 rounds, relative to the result

_NO_UNDERFLOW = 1e-20

BATCH = np.dtype(
    [
        ("payoffs", *vectors(MOST_BIDS * MOST_BIDS)),  # column by column, with the shift added
        ("shift", *vectors()),  # it is meant to make the payoffs positive
        ("least", *vectors()),  # of the payoffs, which shows whether it did
        ("entries", *vectors(MOST_BIDS * MOST_BIDS)),  # of the simplex's tableau, whose other parts follow
        *((part, *vectors(MOST_BIDS)) for part in ("sides", "pivot_column", "costs", "pivot_row", "scales")),
        *((part, *vectors(MOST_BIDS, "u4")) for part in ("row_labels", "column_labels")),
        ("supports", *vectors(kind="u4")),  # that the simplex found
        ("negative", "u1", 2 * THEIRS),  # for each bid of a guess at the supports, the lanes in which its weight is so
        ("paying", "u1", 2 * THEIRS),  # for each other bid, the lanes in which it would pay
        ("values", *vectors()),
        ("tolerance", *vectors()),  # the loosest proof that stands
        ("worst", *vectors()),  # error of the values so far
    ]
)


def new_batches(count: int, tolerance: float = 0.0) -> Array:
    batches = aligned(BATCH, count)
    batches["tolerance"] = tolerance
    return batches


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
