"""The solver's kernels, one for each goal: the rows of some pairs of hands, from the layer with one card fewer.

Each fills `values`, and `errors` with the most by which any matrix game of each row can be off.
"""

import numpy as np

from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.goofspiel.solver.layers.matrices import CELLS, average, fill_margins, fill_results, link
from kibitz.games.goofspiel.solver.layers.pairs import hands_of
from kibitz.games.goofspiel.solver.layers.plan import ROUTES, Grid, Schedule
from kibitz.games.goofspiel.solver.layers.screening import LANE_LISTS, find_doubts, screen
from kibitz.games.goofspiel.solver.layers.situations import VICTORIOUS
from kibitz.games.goofspiel.solver.simplex.batch import every_lane, lanes_of
from kibitz.games.goofspiel.solver.simplex.guesses import (
    ATTEMPT,
    GUESSES,
    NO_GUESS,
    first_guess,
    forget,
    learn,
    next_guess,
)
from kibitz.games.goofspiel.solver.simplex.lockstep import solve_by_simplex
from kibitz.games.goofspiel.solver.simplex.supports import try_supports
from kibitz.games.goofspiel.solver.tracing.calls import traced, tune_for_vectors
from kibitz.games.goofspiel.solver.tracing.memory import Memory
from kibitz.games.goofspiel.solver.tracing.values import Traced

IN_HAND = 2  # batches take turns, so that the processor works on one while it waits for the other's proof


@kernel
def sweep_margins(
    grid: Grid, schedule: Schedule, later_grid: Grid, later: Array, batches: Array, values: Array, errors: Array
) -> None:
    tune_for_vectors()
    cells, guesses, attempts = np.empty(1, CELLS), np.empty(1, GUESSES), np.zeros(IN_HAND, ATTEMPT)
    solved = np.empty(schedule.gains.size, np.float32)
    for place in range(len(grid.pairs)):
        mine, theirs = hands_of(grid.pairs[place])
        shape = link(batches[0], cells[0], mine, theirs, later_grid, 0)
        _solve_by_guessing(
            batches, attempts, guesses[0], cells[0], shape, later, schedule, schedule.batches[place], solved
        )
        average(batches[0], solved, schedule.games, values[grid.starts[place] : grid.starts[place + 1]])
        errors[place] = _take_worst_error(batches)


@borrowing
def _solve_by_guessing(
    batches: Array,
    attempts: Array,
    guesses: Struct,
    cells: Struct,
    shape: tuple[int, int],
    later: Array,
    schedule: Schedule,
    count: int,
    solved: Array,
) -> None:
    """A pair's first `count` batches. Each turn ends by trying one guess, whose outcome is left for its next turn."""
    forget(guesses)
    (rows, columns), begun, finished, turn = shape, 0, 0, 0
    while finished < count:
        turn = (turn + 1) % IN_HAND
        batch, attempt = batches[np.uint64(turn)], attempts[np.uint64(turn)]
        is_begun = attempt.supports != NO_GUESS
        if is_begun:
            next_guess(attempt, batch, guesses)
        while attempt.supports == NO_GUESS:
            if is_begun:
                if attempt.unsolved:
                    solve_by_simplex(batch, rows, columns, attempt.unsolved)
                    learn(attempt, batch, guesses)
                _copy_values(batch, solved, attempt.number)
                finished += 1
            if begun == count:
                break
            fill_margins(batch, cells, later, schedule, begun)
            first_guess(attempt, batch, schedule.gains, begun, guesses)
            is_begun, begun = True, begun + 1
        else:
            attempt.proved = try_supports(batch, rows, columns, attempt.supports)


@traced
def _copy_values(batch: Struct, solved: Memory, number: Traced) -> None:
    solved[number] = batch.values[0]


@kernel
def sweep_results(
    grid: Grid, schedule: Schedule, later_grid: Grid, later: Array, batches: Array, values: Array, errors: Array
) -> None:
    """Decided games are settled at once. The rest differ too much for guessing, so they all go to the simplex."""
    tune_for_vectors()
    batch, cells, unit = batches[0], np.empty(1, CELLS), np.float32(1 / later[VICTORIOUS])
    lanes, stride = lanes_of(batch), len(later_grid.situations)
    solved, games = np.empty(schedule.gains.size, np.float32), np.empty(schedule.gains.size + lanes, np.uint32)
    doubts = np.empty((ROUTES, stride), np.uint32)
    for place in range(len(grid.pairs)):
        mine, theirs = hands_of(grid.pairs[place])
        rows, columns = shape = link(batch, cells[0], mine, theirs, later_grid, 0)
        find_doubts(batch, cells[0], later, schedule.reach[place], doubts, stride)
        played = schedule.batches[place]
        count = screen(batch, cells[0], shape, doubts, stride, schedule.columns, played, LANE_LISTS, solved, games)
        for spare in range(count, count + lanes):
            games[spare] = games[0]
        for first in range(0, count, lanes):
            fill_results(batch, cells[0], later, unit, schedule, games, first)
            solve_by_simplex(batch, rows, columns, every_lane(batch))
            for lane in range(lanes):
                solved[games[np.uint64(first + lane)]] = batch.values[lane]
        average(batch, solved, schedule.games, values[grid.starts[place] : grid.starts[place + 1]])
        errors[place] = _take_worst_error(batches)


@borrowing
def _take_worst_error(batches: Array) -> float:
    worst = 0.0
    for batch in batches:
        for lane in range(lanes_of(batch)):
            worst, batch.worst[lane] = max(worst, batch.worst[lane]), 0.0
    return worst
