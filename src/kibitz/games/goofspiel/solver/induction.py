"""Backward induction: the layers in turn from one card up, each shared among the threads."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import pairwise

import numpy as np

from kibitz.games.goofspiel.solver.lanes import WIDTH
from kibitz.games.goofspiel.solver.plan import Grid, Step, plan, prize_list
from kibitz.games.goofspiel.solver.position import Position, Variant
from kibitz.games.goofspiel.solver.simplex import ROUNDOFF, workspace
from kibitz.games.goofspiel.solver.situations import BEATEN, VICTORIOUS
from kibitz.games.goofspiel.solver.sweep import sweep
from kibitz.games.goofspiel.solver.table import Layer, Table
from kibitz.jit import Array
from kibitz.machine import cores

# A game whose proof is looser than this is solved again in float64. Twelve layers of it stay under 0.001 points.
_POINTS_TOLERANCE = 6e-5
_RESULT_TOLERANCE = 1e-5
# Outside a game's own proof, float32 rounds three times: its payoffs, its value, and the mean of the upcards.
_ROUNDINGS = 3
# A task takes some 5 ms: long enough to hide its hand-over, and short enough to share evenly and to interrupt.
_GAMES_IN_A_TASK = 2**16

Progress = Callable[[float], None]  # told the share of the work that is done
Task = Callable[[int, int], float]  # fills the rows of some pairs, and returns their worst error


def induce(
    root: Position, steps: Sequence[Step], threads: int | None = None, progress: Progress | None = None
) -> Table:
    """Solve every position of the root's plan."""
    prizes, layers = prize_list(root), {0: Layer(steps[-1].grid, final_values(steps[-1]), 0.0)}
    tolerance, largest = (_RESULT_TOLERANCE, 1) if root.variant.win else (_POINTS_TOLERANCE, root.pot + sum(prizes))
    for step, _, run in climb(steps, threads, progress):
        later, values = layers[step.cards - 1], np.empty(step.grid.starts[-1], np.float32)
        worst = run(partial(_task, step, values, later, tolerance))
        # A matrix game's value moves no more than its entries do, so the layers' errors simply add.
        layers[step.cards] = Layer(step.grid, values, later.error + worst + _ROUNDINGS * ROUNDOFF * largest)
    return Table(root.variant, prizes, layers, sum(step.games for step in steps))


def final_values(step: Step) -> Array:
    """With no cards left there is nothing to gain, and a match that is not decided is drawn."""
    values = np.zeros(step.grid.starts[-1], np.float32)
    values[BEATEN], values[VICTORIOUS] = -1, 1
    return values


def climb(
    steps: Sequence[Step], threads: int | None, progress: Progress | None
) -> Iterator[tuple[Step, Grid, Callable[[Task], float]]]:
    """Each step from one card up, with the grid below it and a way to run a task over all its pairs."""
    done, whole = 0.0, sum(map(_work, steps)) or 1

    def run(step: Step, task: Task) -> float:
        nonlocal done
        spans, worst = list(_spans(step)), 0.0
        for error in pool.map(lambda span: task(*span), spans):
            worst, done = max(worst, error), done + _work(step) / len(spans)
            if progress:
                progress(done / whole)
        return worst

    pool = ThreadPoolExecutor(threads or cores())
    try:
        for later, step in pairwise(reversed(steps)):
            yield step, later.grid, partial(run, step)
    finally:
        pool.shutdown(cancel_futures=True)


def _task(step: Step, values: Array, later: Layer, tolerance: float, first: int, last: int) -> float:
    return sweep(first, last, step.grid, values, step.schedule, later.grid, later.values, tolerance, workspace())


def _spans(step: Step) -> Iterator[tuple[int, int]]:
    task = (step.schedule.batches + 1).cumsum() * WIDTH // _GAMES_IN_A_TASK
    return pairwise([0, *(np.flatnonzero(np.diff(task)) + 1).tolist(), len(task)])


def _work(step: Step) -> int:
    return step.games * step.cards**2


@cache
def compile_kernels() -> None:
    root = Position(Variant(shuffled=True, carry=False, win=False), (1, 2), (1, 2), None, (1, 2))
    induce(root, list(plan(root)), threads=1)
