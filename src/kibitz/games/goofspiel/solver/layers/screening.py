"""Playing for the win: settling the games in which one player has a bid that wins whatever the other bids.

A bid is in doubt if some reply to it leads to less than a sure win. Each column of the next layer serves several games,
so the bids that it puts in doubt are found once, and a game's are those of its columns together.
"""

import numpy as np

from kibitz.core.jit import Array, Struct, kernel
from kibitz.games.goofspiel.solver.layers.plan import ROUTES
from kibitz.games.goofspiel.solver.layers.situations import BEATEN, OUTCOMES, VICTORIOUS
from kibitz.games.goofspiel.solver.simplex.batch import THEIRS
from kibitz.games.goofspiel.solver.simplex.tracing import (
    WIDTH,
    Memory,
    Traced,
    Variable,
    bit_count,
    integer,
    lanes_with,
    loop,
    no_flags,
    splat,
    traced,
    when,
    where,
)

# For each set of lanes, those lanes in order, and then the others.
LANE_LISTS = np.argsort(~np.arange(2**WIDTH)[:, None] >> np.arange(WIDTH) & 1, kind="stable").astype(np.uint32)


@kernel
def find_doubts(cells: Struct, later: Array, reach: Array, doubts: Array) -> None:
    """For each route and column, the set of bids in doubt."""
    for route in range(ROUTES):
        count, negated = reach[route] if cells.counts[route] else 0, route >= len(OUTCOMES)
        mine, theirs = np.zeros(count, np.uint16), np.zeros(count, np.uint16)  # apart, twice as many fit a vector
        won, lost = later[BEATEN if negated else VICTORIOUS], later[VICTORIOUS if negated else BEATEN]
        for cell in range(cells.counts[route]):
            row, none = later[cells.row_starts[route, cell] :][:count], np.uint16(0)
            my_bid, their_bid = cells.bids[route, cell, 0], cells.bids[route, cell, 1]
            for column in range(len(row)):
                mine[column] |= none if row[column] == won else my_bid
                theirs[column] |= none if row[column] == lost else their_bid
        for column in range(count):
            doubts[route, column] = mine[column] | theirs[column] << THEIRS


@traced
def screen(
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
        games.at(count.value)[0] = lane_lists[undecided] + number * WIDTH
        count.value += bit_count(undecided)
    return count.value
