"""A pair's matrix games, WIDTH at a time: where their entries lie, building them, and solving them with a proof."""

import numpy as np

from kibitz.core.bits import lowest, size, without_lowest
from kibitz.core.jit import Array, borrowing, kernel
from kibitz.games.goofspiel.solver.layers.pairs import distinct_bids, pair_of
from kibitz.games.goofspiel.solver.layers.plan import Grid, Schedule
from kibitz.games.goofspiel.solver.layers.situations import BEATEN, FIRST_OPEN, OUTCOMES, VICTORIOUS
from kibitz.games.goofspiel.solver.simplex.lanes import (
    WIDTH,
    Lanes,
    gather,
    greater,
    lanes_with,
    lesser,
    load,
    load_from,
    prefetch,
    splat,
    store,
    where,
)
from kibitz.games.goofspiel.solver.simplex.lockstep import Workspace, solve_lanes
from kibitz.games.goofspiel.solver.simplex.single import solve_matrix

# One entry of a pair's matrix: all that is the same for every situation.
CELL = np.dtype([("row_start", "i8"), ("route", "i8"), ("side", "f4"), ("outcome", "f4")], align=True)
ROUTES = 2 * len(OUTCOMES)
_EVERY_LANE = (1 << WIDTH) - 1


@borrowing
def link(mine: int, theirs: int, later_grid: Grid, cells: Array) -> tuple[int, int]:
    """Find where each two bids lead. Returns the matrix's shape."""
    my_bids, count = distinct_bids(mine, theirs), 0
    while my_bids:
        their_bids = distinct_bids(theirs, mine)
        while their_bids:
            my_bid, their_bid = lowest(my_bids), lowest(their_bids)
            following, mirrored = pair_of(mine ^ 1 << my_bid, theirs ^ 1 << their_bid)
            outcome, cell = (my_bid > their_bid) - (my_bid < their_bid), cells[count]
            cell.row_start = later_grid.starts[_place_of(following, later_grid.pairs)]
            cell.route = mirrored * len(OUTCOMES) + outcome + 1
            cell.side, cell.outcome = -1.0 if mirrored else 1.0, outcome
            count, their_bids = count + 1, without_lowest(their_bids)
        my_bids = without_lowest(my_bids)
    return size(distinct_bids(mine, theirs)), size(distinct_bids(theirs, mine))


@borrowing
def _place_of(pair: int, pairs: Array) -> int:
    """A binary search with no branch to mispredict."""
    place, span = 0, len(pairs)
    while span > 1:
        half = span >> 1
        place += half * (pairs[np.uint64(place + half)] <= pair)
        span -= half
    return place


@borrowing
def fill(payoffs: Array, cells: Array, count: int, schedule: Schedule, batch: int, later: Array) -> tuple[Lanes, Lanes]:
    """Build one batch of matrices. Returns each one's least and greatest entry."""
    gain, least, most = load(schedule.gains, batch), splat(np.inf), splat(-np.inf)
    batches = len(schedule.runs) // ROUTES
    for place in range(count):
        cell = cells[place]
        route = np.uint64(cell.route * batches + batch)
        if schedule.runs[route]:
            start = cell.row_start + schedule.columns[route * np.uint64(WIDTH)]
            future = load_from(later, start)
            prefetch(later, start + WIDTH)  # the same cell of the next prize sets
        else:
            future = gather(later, cell.row_start, schedule.columns, route * np.uint64(WIDTH))
        payoff = splat(cell.side) * future + splat(cell.outcome) * gain
        store(payoffs, place, payoff)
        least, most = lesser(least, payoff), greater(most, payoff)
    return least, most


@borrowing
def solve_batch(space: Workspace, rows: int, columns: int, least: Lanes, most: Lanes, solved: Array) -> Lanes:
    """Write the values of the games in `space.payoffs` at the start of `solved`. Returns their errors."""
    value, error = solve_lanes(space, rows, columns, least, most)
    proved = error < splat(space.tolerance)  # false, too, where a lane has lost its way to NaN
    store(solved, 0, value)
    if lanes_with(proved) == _EVERY_LANE:
        return error
    return where(proved, error, splat(_redo(space.payoffs, rows, columns, lanes_with(proved) ^ _EVERY_LANE, solved)))


@kernel
def _redo(payoffs: Array, rows: int, columns: int, failed: int, solved: Array) -> float:
    """Solve again, with care, the lanes whose proofs failed. Returns the worst error left."""
    matrix, mine, theirs, worst = np.empty((rows, columns)), np.empty(rows), np.empty(columns), 0.0
    while failed:
        lane = lowest(failed)
        for i in range(rows):
            for j in range(columns):
                matrix[i, j] = payoffs[(i * columns + j) * WIDTH + lane]
        solved[lane], error = solve_matrix(matrix, mine, theirs)
        worst, failed = max(worst, error if error >= 0 else np.inf), without_lowest(failed)
    return worst


@borrowing
def average(solved: Array, games: Array, row: Array) -> None:
    """A position is worth the mean of its upcards' games."""
    row[BEATEN], row[VICTORIOUS] = -1.0, 1.0
    upcards = games.shape[1]
    for column in range(len(row) - FIRST_OPEN):
        total = 0.0
        for upcard in range(upcards):
            total += solved[games[column, upcard]]
        row[FIRST_OPEN + column] = total / upcards
