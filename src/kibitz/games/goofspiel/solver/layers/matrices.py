"""A pair's matrix games: where their entries lie in the next layer, and building a batch of them."""

from collections.abc import Iterator

import numpy as np

from kibitz.core.bits import nth, size
from kibitz.core.jit import Array, Struct, borrowing
from kibitz.games.goofspiel.solver.layers.pairs import distinct_bids, pair_of
from kibitz.games.goofspiel.solver.layers.plan import ROUTES, Grid
from kibitz.games.goofspiel.solver.layers.situations import BEATEN, FIRST_OPEN, OUTCOMES, VICTORIOUS
from kibitz.games.goofspiel.solver.simplex.batch import MOST_BIDS, THEIRS, lanes_of
from kibitz.games.goofspiel.solver.tracing.calls import traced
from kibitz.games.goofspiel.solver.tracing.control import Variable, blocks, either, loop, when
from kibitz.games.goofspiel.solver.tracing.memory import Memory
from kibitz.games.goofspiel.solver.tracing.values import Traced, in_float32, in_float64, lesser, splat, where, width

_MOST_CELLS = MOST_BIDS**2
_NO_FRACTIONS = 1.5 * 2**23  # float32 has none at this size, so adding it rounds
_RESULT_SHIFT = 1.25
_AHEAD = 32  # columns that are asked for before they are needed

# The entries of a pair's matrix, by their route: all that is the same in every situation.
CELLS = np.dtype(
    [
        ("counts", "i8", ROUTES),
        ("row_starts", "i8", (ROUTES, _MOST_CELLS)),  # in the next layer's values
        ("places", "i8", (ROUTES, _MOST_CELLS)),  # in a batch's payoffs
        *((bids, "u4", (ROUTES, _MOST_CELLS)) for bids in ("my_bids", "their_bids")),  # each as a set
        ("corner_route", "i8"),  # of my highest bid against their lowest, which leaves me worst off
        ("corner_start", "i8"),
    ]
)


@borrowing
def link(batch: Struct, cells: Struct, mine: int, theirs: int, later_grid: Grid, swapped: int) -> tuple[int, int]:
    """Find where each two bids lead. Returns the matrix's shape.

    If the next layer also has every pair the other way round, `swapped` is where those start, and none is negated.
    """
    my_bids, their_bids = distinct_bids(mine, theirs), distinct_bids(theirs, mine)
    rows, columns = size(my_bids), size(their_bids)
    for route in range(ROUTES):
        cells.counts[route] = 0
    for j in range(columns):
        for i in range(rows):
            my_bid, their_bid = nth(my_bids, i), nth(their_bids, j)
            following, mirrored = pair_of(mine ^ 1 << my_bid, theirs ^ 1 << their_bid)
            route = (mirrored and not swapped) * len(OUTCOMES) + (my_bid > their_bid) - (my_bid < their_bid) + 1
            start = later_grid.starts[_place_of(following, later_grid.pairs)] + mirrored * swapped
            cell, cells.counts[route] = cells.counts[route], cells.counts[route] + 1
            cells.row_starts[route, cell], cells.places[route, cell] = start, (j * rows + i) * lanes_of(batch)
            cells.my_bids[route, cell], cells.their_bids[route, cell] = 1 << i, 1 << THEIRS + j
            if j == 0:
                cells.corner_route, cells.corner_start = route, start
    return rows, columns


@borrowing
def _place_of(pair: int, pairs: Array) -> int:
    """A binary search with no branch to mispredict."""
    place, span = 0, len(pairs)
    while span > 1:
        half = span >> 1
        place += half * (pairs[np.uint64(place + half)] <= pair)
        span -= half
    return place


@traced
def fill_margins(batch: Struct, cells: Struct, later: Memory, schedule: Traced, number: Traced) -> None:
    """Build one of the schedule's batches. Its shift is a whole number, so that only the last addition rounds."""
    gain, columns, runs = schedule.gains[number], schedule.columns.after(number * ROUTES), schedule.runs
    corner = later.at(cells.corner_start.integer()).gather(columns.integers(cells.corner_route.integer()))
    deficit = where(splat(cells.corner_route.integer()) < len(OUTCOMES), 0 - corner, corner)
    shift, least = deficit + 1.25 * gain + 1 + _NO_FRACTIONS - _NO_FRACTIONS, Variable(splat(np.inf))
    for route in range(ROUTES):
        addend = shift + OUTCOMES[route % len(OUTCOMES)] * gain
        for is_run in either(runs.integer(number * ROUTES + route) > 0):
            places = columns.integers(route)
            for cell, row in each_cell(cells, route, later.at(places[0]) if is_run else later):
                row.at(_AHEAD if is_run else places[-1] + _AHEAD).prefetch()
                payoff = _with_future(addend, route, row[0] if is_run else row.gather(places))
                _entry(batch, cells, cell)[0] = payoff
                least.value = lesser(least.value, payoff)
    batch.shift[0], batch.least[0] = shift, least.value


@traced
def fill_results(
    batch: Struct, cells: Struct, later: Memory, unit: Traced, schedule: Traced, games: Memory, first: Traced
) -> None:
    """Build a batch of any `games`, from the `first` on. `unit` scales the later values to lie from -1 to 1."""
    batch.shift[0], batch.least[0] = splat(_RESULT_SHIFT), splat(_RESULT_SHIFT - 1)
    lanes = [game // width() * ROUTES * width() + (game & width() - 1) for game in games.at(first).integers()]
    for route in range(ROUTES):
        with when(cells.counts.integer(route) > 0):
            places = [schedule.columns.after(route).integer(lane) for lane in lanes]
            for cell, row in each_cell(cells, route, later):
                row.at(places[-1] + _AHEAD).prefetch()
                _entry(batch, cells, cell)[0] = _with_future(splat(_RESULT_SHIFT), route, row.gather(places) * unit)


def each_cell(cells: Struct, route: Traced, later: Memory) -> Iterator[tuple[Traced, Memory]]:
    """With its row of the next layer."""
    for number in loop(cells.counts.integer(route)):
        cell = number + route * _MOST_CELLS
        yield cell, later.at(cells.row_starts.integer(cell))


def _entry(batch: Struct, cells: Struct, cell: Traced) -> Traced:
    return batch.payoffs.at(cells.places.integer(cell))


def _with_future(addend: Traced, route: int, future: Traced) -> Traced:
    return addend + future if route < len(OUTCOMES) else addend - future


@borrowing
def average(batch: Struct, solved: Array, games: Array, row: Array) -> None:
    """A position is worth the mean of its upcards' games."""
    row[BEATEN], row[VICTORIOUS] = -1.0, 1.0
    _write_means(batch, solved, games, games.shape[1], row[FIRST_OPEN:], len(row) - FIRST_OPEN)


@traced
def _write_means(_batch: Struct, solved: Memory, games: Memory, upcards: Traced, means: Memory, count: Traced) -> None:
    for first, limit in blocks(count):
        total = Variable(in_float64(splat(0)))
        for upcard in loop(upcards):
            total.value += in_float64(solved.gather(games.at(first * upcards).integers(upcard)))
        means.at(first).up_to(limit)[0] = in_float32(total.value / in_float64(splat(upcards)))
