"""The solver's kernels, one for each goal: the rows of some pairs of hands, from the layer with one card fewer.

Each fills `values`, and `errors` with the most by which any matrix game of each row can be off.
"""

import numpy as np

from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.goofspiel.solver.layers.matrices import CELLS, average, fill_margins, fill_results, link
from kibitz.games.goofspiel.solver.layers.pairs import hands_of
from kibitz.games.goofspiel.solver.layers.plan import ROUTES, Grid, Schedule
from kibitz.games.goofspiel.solver.layers.screening import find_doubts, screen
from kibitz.games.goofspiel.solver.layers.situations import VICTORIOUS
from kibitz.games.goofspiel.solver.simplex.batch import EVERY_LANE
from kibitz.games.goofspiel.solver.simplex.guesses import GUESSES, forget, learn, solve_by_guessing
from kibitz.games.goofspiel.solver.simplex.lockstep import solve_by_simplex
from kibitz.games.goofspiel.solver.simplex.tracing import WIDTH, keep_loops_rolled


@kernel
def sweep_margins(
    grid: Grid, schedule: Schedule, later_grid: Grid, later: Array, batches: Array, values: Array, errors: Array
) -> None:
    keep_loops_rolled()
    batch, cells, guesses = batches[0], np.empty(1, CELLS), np.empty(1, GUESSES)
    solved = np.empty(schedule.gains.size, np.float32)
    for place in range(len(grid.pairs)):
        mine, theirs = hands_of(grid.pairs[place])
        rows, columns = link(cells[0], mine, theirs, later_grid, 0)
        forget(guesses[0])
        for number in range(schedule.batches[place]):
            fill_margins(batch, cells[0], later, schedule, number)
            unsolved = solve_by_guessing(batch, rows, columns, schedule.gains, number, guesses[0])
            if unsolved:
                solve_by_simplex(batch, rows, columns, unsolved)
                learn(guesses[0], batch, unsolved)
            for lane in range(WIDTH):
                solved[number * WIDTH + lane] = batch.values[lane]
        average(solved, schedule.games, values[grid.starts[place] : grid.starts[place + 1]])
        errors[place] = _take_worst_error(batch)


@kernel
def sweep_results(
    grid: Grid, schedule: Schedule, later_grid: Grid, later: Array, batches: Array, values: Array, errors: Array
) -> None:
    """Decided games are settled at once. The rest differ too much for guessing, so they all go to the simplex."""
    keep_loops_rolled()
    batch, cells, unit = batches[0], np.empty(1, CELLS), np.float32(1 / later[VICTORIOUS])
    solved, games = np.empty(schedule.gains.size, np.float32), np.empty(schedule.gains.size + WIDTH, np.uint32)
    stride = len(later_grid.situations)
    doubts = np.empty((ROUTES, stride), np.uint32)
    for place in range(len(grid.pairs)):
        mine, theirs = hands_of(grid.pairs[place])
        rows, columns = shape = link(cells[0], mine, theirs, later_grid, 0)
        find_doubts(cells[0], later, schedule.reach[place], doubts)
        count = screen(cells[0], shape, doubts, stride, schedule.columns, schedule.batches[place], solved, games)
        for spare in range(count, count + WIDTH):
            games[spare] = games[0]
        for first in range(0, count, WIDTH):
            fill_results(batch, cells[0], later, unit, schedule, games, first)
            solve_by_simplex(batch, rows, columns, EVERY_LANE)
            for lane in range(WIDTH):
                solved[games[np.uint64(first + lane)]] = batch.values[lane]
        average(solved, schedule.games, values[grid.starts[place] : grid.starts[place + 1]])
        errors[place] = _take_worst_error(batch)


@borrowing
def _take_worst_error(batch: Struct) -> float:
    worst = 0.0
    for lane in range(WIDTH):
        worst, batch.worst[lane] = max(worst, batch.worst[lane]), 0.0
    return worst
