"""Playing for the win: settling the games in which one player has a bid that wins whatever the other bids.

A bid is in doubt if some reply to it leads to less than a sure win. Each column of the next layer serves several games,
so the bids that it puts in doubt are found once, and a game's are those of its columns together.
"""

import numpy as np

from kibitz.core.jit import Struct
from kibitz.games.goofspiel.solver.layers.matrices import each_cell
from kibitz.games.goofspiel.solver.layers.plan import ROUTES
from kibitz.games.goofspiel.solver.layers.situations import OUTCOMES, VICTORIOUS
from kibitz.games.goofspiel.solver.simplex.batch import MOST_LANES, THEIRS
from kibitz.games.goofspiel.solver.tracing.calls import traced
from kibitz.games.goofspiel.solver.tracing.control import Variable, blocks, loop, when
from kibitz.games.goofspiel.solver.tracing.memory import Memory
from kibitz.games.goofspiel.solver.tracing.values import (
    Traced,
    bit_count,
    flag,
    integer,
    lanes_with,
    no_flags,
    splat,
    splat_integer,
    values,
    where,
    width,
)

_BLOCK = range(4)  # vectors of columns, whose doubts stay in registers
_LISTED = 8  # lanes at a time
# For each set of so many lanes, those lanes in order, and then the others.
LANE_LISTS = np.argsort(~np.arange(2**_LISTED)[:, None] >> np.arange(MOST_LANES) & 1, kind="stable").astype(np.uint32)


@traced
def find_doubts(_batch: Struct, cells: Struct, later: Memory, reach: Memory, doubts: Memory, stride: Traced) -> None:
    """For each route and column, the set of bids in doubt."""
    sure = later.gather([VICTORIOUS] * width())
    for route in loop(ROUTES):
        won, lost = where(route < len(OUTCOMES), values([sure, 0 - sure]), values([0 - sure, sure]))
        count = where(cells.counts.integer(route) > 0, reach.integer(route), 0)
        for first, limit in blocks(count, len(_BLOCK)):
            doubted = Variable(values(no_flags() for _ in _BLOCK))
            for cell, row in each_cell(cells, route, later.at(first)):
                mine, theirs = (splat_integer(bids.integer(cell)) for bids in (cells.my_bids, cells.their_bids))
                results = row.up_to(limit)[_BLOCK]
                doubted.value |= values(
                    flag(~each.equals(won), mine) | flag(~each.equals(lost), theirs) for each in results
                )
            doubts.at(route * stride + first).up_to(limit)[_BLOCK] = doubted.value


@traced
def screen(
    _batch: Struct,
    cells: Struct,
    shape: Traced,
    doubts: Memory,
    stride: Traced,
    columns: Memory,
    batches: Traced,
    lane_lists: Memory,
    solved: Memory,
    games: Memory,
) -> Traced:
    """Write the results of the decided games in `solved`, and list the other `games`. Returns how many those are."""
    (mine, theirs), count = ((1 << bids) - 1 for bids in shape), Variable(integer(0))
    for number in loop(batches):
        doubted = Variable(no_flags())
        for route in range(ROUTES):
            with when(cells.counts.integer(route) > 0):
                doubted.value |= doubts.at(route * stride).gather(columns.integers(number * ROUTES + route))
        solved[number] = where((doubted.value & mine).equals(mine), splat(-1), 1)
        undecided = lanes_with(doubted.value.equals(mine | theirs << THEIRS))
        for first in range(0, width(), _LISTED):
            lanes = undecided >> first & 2**_LISTED - 1
            games.at(count.value)[0] = lane_lists.at(lanes * MOST_LANES)[0] + (number * width() + first)
            count.value += bit_count(lanes)
    return count.value
