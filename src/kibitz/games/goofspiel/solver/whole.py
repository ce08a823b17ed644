"""Solving a whole game on request: what it will take, the work, and its openings."""

import math
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from kibitz.errors import KibitzError
from kibitz.games.goofspiel.solver import library
from kibitz.games.goofspiel.solver.analysis import equilibrium
from kibitz.games.goofspiel.solver.files import write_table
from kibitz.games.goofspiel.solver.induction import Progress, compile_kernels, induce
from kibitz.games.goofspiel.solver.plan import Step, plan
from kibitz.games.goofspiel.solver.position import Position
from kibitz.games.goofspiel.solver.table import Table
from kibitz.machine import cores

_SECONDS_A_GAME = 1e-7  # on one core, roughly; the progress bar soon knows better
_OVERHEAD = 300 * 2**20  # Python, Numba and the planning
_VALUE_BYTES = 4


@dataclass(frozen=True, slots=True)
class Forecast:
    games: int
    seconds: float
    memory: int
    disk: int


@dataclass(frozen=True, slots=True)
class Solution:
    openings: dict[int, dict[int, float]]  # for each first upcard, the chance of making each bid
    error_bound: float  # proved, on every value: in points, or in the chance to win
    seconds: float  # of solving and checking, without compiling or writing; 0 if a stored table answered
    games: int  # matrix games solved to make the table
    path: Path | None  # where the table was stored, if it was solved now


class NotStored(KibitzError):
    """The disk failed after the work was done, so the answer comes with the error."""

    def __init__(self, message: str, solution: Solution) -> None:
        super().__init__(message)
        self.solution = solution


def solve_game(
    root: Position,
    threads: int | None,
    fresh: bool,
    announce: Callable[[Forecast], None] | None = None,
    progress: Progress | None = None,
) -> Solution:
    """`announce` hears what a solve will take, before it starts."""
    if not fresh and (stored := library.table_with_openings(root)):
        return _solution(root, stored, 0.0, None)
    compile_kernels()
    start, threads, path = time.perf_counter(), threads or cores(), library.path_of(root)
    steps = _plan_that_fits(root, path)
    if announce:
        announce(_forecast(steps, threads))
    table = induce(root, steps, threads, progress)
    seconds = time.perf_counter() - start
    library.remember(table)
    solution = _solution(root, table, seconds, path)
    try:
        write_table(table, path)
    except KibitzError as error:
        raise NotStored(
            f"The game is solved, but its table is not kept. {error}", replace(solution, path=None)
        ) from error
    return solution


def _solution(root: Position, table: Table, seconds: float, path: Path | None) -> Solution:
    openings, error = {}, 0.0
    for upcard in root.upcards:
        opening = root.turned(upcard)
        found = table.payoffs(opening)
        assert found, "a whole game's table holds its openings"
        analysis = equilibrium(opening, *found)
        openings[upcard], error = analysis.strategy, max(error, analysis.error_bound or 0)
    return Solution(openings, error, seconds, table.games, path)


def _forecast(steps: list[Step], threads: int) -> Forecast:
    games = sum(step.games for step in steps)
    disk = sum(_VALUE_BYTES * int(step.grid.starts[-1]) + sum(part.nbytes for part in step.grid) for step in steps)
    schedules = sum(part.nbytes for step in steps for part in step.schedule)
    return Forecast(games, games * _SECONDS_A_GAME / min(threads, cores()), disk + schedules + _OVERHEAD, disk)


def _plan_that_fits(root: Position, path: Path) -> list[Step]:
    """Planning stops as soon as the layers so far are too much, so a refusal is quick."""
    memory = psutil.virtual_memory().available
    disk = shutil.disk_usage(next(folder for folder in path.absolute().parents if folder.exists())).free
    steps: list[Step] = []
    for step in plan(root):
        steps.append(step)
        need = _forecast(steps, 1)
        for resource, needed, free in ("memory", need.memory, memory), ("disk", need.disk, disk):
            if needed > free:
                raise KibitzError(
                    f"This solve needs at least {readable_size(needed)} of {resource}, and {readable_size(free)} "
                    f"is free. Make room, or solve fewer cards."
                )
    return steps


def readable_size(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{math.ceil(size / 1e6)} MB"
