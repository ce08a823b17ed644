"""The solver's kernels, one for each goal: the rows of some pairs of hands, from the layer with one card fewer.

Each fills `values`, and `errors` with the most by which any matrix game of each row can be off.
"""

import numpy as np

from kibitz.core.jit import Array, borrowing, kernel
from kibitz.games.goofspiel.solver.layers.batches import CELL, ROUTES, average, fill, link, solve_batch
from kibitz.games.goofspiel.solver.layers.pairs import hands_of
from kibitz.games.goofspiel.solver.layers.plan import Grid, Schedule
from kibitz.games.goofspiel.solver.layers.screening import PLAYER, fill_queued, screen, seat
from kibitz.games.goofspiel.solver.simplex.lanes import WIDTH, Lanes, greater, keep_loops_rolled, splat, store
from kibitz.games.goofspiel.solver.simplex.lockstep import SIDE, Workspace


@kernel
def sweep_margins(
    grid: Grid, schedule: Schedule, later_grid: Grid, later: Array, space: Workspace, values: Array, errors: Array
) -> None:
    keep_loops_rolled()
    cells, solved = np.empty(SIDE * SIDE, CELL), np.empty(len(schedule.gains), np.float32)
    for place in range(len(grid.pairs)):
        mine, theirs = hands_of(grid.pairs[place])
        rows, columns = link(mine, theirs, later_grid, cells)
        worst = splat(0.0)
        for batch in range(schedule.batches[place]):
            least, most = fill(space.payoffs, cells, rows * columns, schedule, batch, later)
            worst = greater(worst, solve_batch(space, rows, columns, least, most, solved[batch * WIDTH :]))
        average(solved, schedule.games, values[grid.starts[place] : grid.starts[place + 1]])
        errors[place] = _greatest(worst, space)


@kernel
def sweep_results(
    grid: Grid, schedule: Schedule, later_grid: Grid, later: Array, space: Workspace, values: Array, errors: Array
) -> None:
    """Decided games are settled at once. The rest wait in a queue, so that every batch is full."""
    keep_loops_rolled()
    cells, solved = np.empty(SIDE * SIDE, CELL), np.empty(len(schedule.gains), np.float32)
    queue, routes = np.empty(len(solved) + WIDTH, np.uint32), np.empty(ROUTES * WIDTH, np.uint32)
    found, players = np.empty(WIDTH, np.float32), np.empty(2, PLAYER)
    for place in range(len(grid.pairs)):
        mine, theirs = hands_of(grid.pairs[place])
        rows, columns = link(mine, theirs, later_grid, cells)
        seat(players, rows, columns)
        worst, line, head, tail = splat(0.0), 0, 0, 0
        while True:
            while tail - head < WIDTH and schedule.lines[line] < schedule.batches[place] * WIDTH:
                tail += screen(players, cells, schedule, line, later, solved, queue[tail:])
                line += 1
            if head >= tail:
                break
            for spare in range(tail, head + WIDTH):
                queue[spare] = queue[head]
            least, most = fill_queued(space.payoffs, cells, rows * columns, schedule, queue[head:], later, routes)
            worst = greater(worst, solve_batch(space, rows, columns, least, most, found))
            for lane in range(WIDTH):
                solved[queue[head + lane]] = found[lane]
            head += WIDTH
        average(solved, schedule.games, values[grid.starts[place] : grid.starts[place + 1]])
        errors[place] = _greatest(worst, space)


@borrowing
def _greatest(errors: Lanes, space: Workspace) -> float:
    store(space.payoffs, 0, errors)
    worst = 0.0
    for lane in range(WIDTH):
        worst = max(worst, space.payoffs[lane])
    return worst
