"""Backward induction: the layers in turn from one card up, each shared among the threads."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import pairwise

import numpy as np

from kibitz.games.goofspiel.solver.lanes import WIDTH
from kibitz.games.goofspiel.solver.plan import Step, plan, prize_list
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
# A task takes some 10 ms: long enough to hide its hand-over, and short enough to share evenly and to interrupt.
_GAMES_IN_A_TASK = 2**17

Progress = Callable[[float], None]  # told the share of the work that is done


def induce(
    root: Position, steps: Sequence[Step], threads: int | None = None, progress: Progress | None = None
) -> Table:
    """Solve every position of the root's plan."""
    prizes, (last, *rising) = prize_list(root), reversed(steps)
    values = np.zeros(last.grid.starts[-1], np.float32)
    values[BEATEN], values[VICTORIOUS] = -1, 1
    layers = {0: Layer(last.grid, values, 0.0)}
    tolerance, largest = (_RESULT_TOLERANCE, 1) if root.variant.win else (_POINTS_TOLERANCE, root.pot + sum(prizes))
    done, whole = 0.0, sum(map(_work, rising))
    with ThreadPoolExecutor(threads or cores()) as pool:
        for step in rising:
            later, values, worst = layers[step.cards - 1], np.empty(step.grid.starts[-1], np.float32), 0.0
            tasks = list(_tasks(step))
            for error in pool.map(partial(_run, step, values, later, tolerance), tasks):
                worst, done = max(worst, error), done + _work(step) / len(tasks)
                if progress:
                    progress(done / (whole or 1))
            # A matrix game's value moves no more than its entries do, so the layers' errors simply add.
            layers[step.cards] = Layer(step.grid, values, later.error + worst + _ROUNDINGS * ROUNDOFF * largest)
    return Table(root.variant, prizes, layers, sum(step.games for step in steps))


def _run(step: Step, values: Array, later: Layer, tolerance: float, task: tuple[int, int]) -> float:
    return sweep(*task, step.grid, values, step.schedule, later.grid, later.values, tolerance, workspace())


def _tasks(step: Step) -> Iterator[tuple[int, int]]:
    task = (step.schedule.batches + 1).cumsum() * WIDTH // _GAMES_IN_A_TASK
    return pairwise([0, *(np.flatnonzero(np.diff(task)) + 1).tolist(), len(task)])


def _work(step: Step) -> int:
    return step.games * step.cards**2


@cache
def compile_kernels() -> None:
    root = Position(Variant(shuffled=True, carry=False, win=False), (1, 2), (1, 2), None, (1, 2))
    induce(root, list(plan(root)), threads=1)
