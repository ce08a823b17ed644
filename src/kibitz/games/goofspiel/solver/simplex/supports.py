"""A batch of matrix games, solved on a guess at their supports: the bids that each player mixes.

On the right supports each player's mix leaves the other indifferent, so one LU factorisation gives both strategies
(Shapley and Snow, 1950). That is a tenth of the simplex's work, and the proof tells in which lanes the guess was right.
"""

import numpy as np

from kibitz.core.jit import Struct
from kibitz.games.goofspiel.solver.simplex.batch import THEIRS, prove
from kibitz.games.goofspiel.solver.tracing.calls import traced
from kibitz.games.goofspiel.solver.tracing.control import Variable, each_size, loop
from kibitz.games.goofspiel.solver.tracing.values import (
    Traced,
    bit_count,
    dot,
    fold,
    greater,
    has_minus,
    integer,
    lanes_with,
    lesser,
    lowest_bits,
    no_flags,
    splat,
    values,
)

_LARGEST_SUPPORT = 9  # the code grows with its cube, and larger ones are rare
_LEAST_PROFIT = 2e-6


@traced
def try_supports(batch: Struct, rows: Traced, columns: Traced, supports: Traced) -> Traced:
    """Returns the lanes whose values it has proved."""
    batch.negative[0] = batch.paying[0] = no_flags()  # one vector clears them all
    proved = Variable(integer(0))
    for bids in each_size(bit_count(supports >> THEIRS), _LARGEST_SUPPORT):
        my_bids, their_bids = lowest_bits(supports, bids), lowest_bits(supports >> THEIRS, bids)
        their_columns = [batch.payoffs.after(j * rows) for j in their_bids]
        mine, theirs = _equalisers(np.array([column[my_bids] for column in their_columns]).T)
        for bid, weight in zip([*my_bids, *(j + THEIRS for j in their_bids)], [*mine, *theirs], strict=True):
            batch.negative.set_integer(bid, lanes_with(has_minus(weight)))
        mine, theirs = greater(mine, 0), greater(theirs, 0)
        lower, upper = Variable(splat(np.inf)), Variable(splat(0))
        for j in loop(columns):
            earned = dot(mine, batch.payoffs.after(j * rows)[my_bids])
            lower.value = lesser(lower.value, earned)
            batch.paying.set_integer(j + THEIRS, lanes_with(earned < 1 - _LEAST_PROFIT))
        for i in loop(rows):
            earned = dot(theirs, values(column[i] for column in their_columns))
            upper.value = greater(upper.value, earned)
            batch.paying.set_integer(i, lanes_with(earned > 1 + _LEAST_PROFIT))
        proved.value = prove(batch, lower.value, fold(np.add, mine), upper.value, fold(np.add, theirs), bids)
    return proved.value


@traced
def faults_of(batch: Struct, supports: Traced, lane: Traced) -> Traced:
    """Of the guess just tried: its bids whose weights are negative, and the other bids that would pay."""
    return batch.negative.sets_with(lane) | batch.paying.sets_with(lane) & -1 - supports


def _equalisers(square: Traced) -> tuple[Traced, Traced]:
    """The x and y for which x A = 1 and A y = 1. In the bids' own order it is stable enough not to pivot.

    Each column is finished before the next is touched, which spills fewer registers than updating them all.
    """
    size = len(square)
    system, inverses = np.pad(square, (0, 1), constant_values=splat(1)), []
    for p in range(size):
        for q in range(p):
            system[q + 1 :, p] -= system[q + 1 :, q] * system[q, p]
        inverses.append(1 / system[p, p])
        system[p + 1 :, p] *= inverses[p]
        system[p + 1 : size, size] -= system[p + 1 : size, p] * system[p, size]
    mine, theirs = system[size, :size], system[:size, size]
    for p in reversed(range(size)):
        theirs[p] *= inverses[p]
        theirs[:p] -= theirs[p] * system[:p, p]
        mine[:p] -= mine[p] * system[p, :p]
    return mine, theirs
