"""Solving a whole game on request, and reading off its openings."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean

from kibitz.core.cluster import connected, refuse_both
from kibitz.core.errors import KibitzError
from kibitz.core.hooks import Tabular
from kibitz.core.machine import Progress
from kibitz.games.goofspiel.rules.options import GoofspielOptions
from kibitz.games.goofspiel.solver import hidden
from kibitz.games.goofspiel.solver.analysis import equilibrium
from kibitz.games.goofspiel.solver.forecast import Forecast, plan_that_fits
from kibitz.games.goofspiel.solver.from_rules import opening_position, require_one_game
from kibitz.games.goofspiel.solver.layers.dask_executor import DaskExecutor
from kibitz.games.goofspiel.solver.layers.executors import Executor, ThreadExecutor
from kibitz.games.goofspiel.solver.layers.induction import induce, meter_for
from kibitz.games.goofspiel.solver.layers.jobs import compile_planning
from kibitz.games.goofspiel.solver.layers.layer_store import InMemory, LayerStore
from kibitz.games.goofspiel.solver.layers.table import ValueTable
from kibitz.games.goofspiel.solver.position import Position
from kibitz.games.goofspiel.solver.tables import library
from kibitz.games.goofspiel.solver.tables.checkpoint import Checkpoint, solving_alone
from kibitz.games.goofspiel.solver.tables.files import write_table


@dataclass(frozen=True, slots=True)
class Request:
    threads: int | None = None
    scheduler: str | None = None  # a Dask cluster's address
    memory: int | None = None  # bytes
    fresh: bool = False  # no finished table may answer
    whole: bool = False  # no book may answer
    announce: Callable[[Forecast], None] = lambda _forecast: None  # hears what a solve will take, before it starts
    progress: Progress | None = None


@dataclass(frozen=True, slots=True)
class Solution(Tabular):
    """A whole game, solved: how to open, and how sure that is."""

    openings: dict[int, dict[int, float]]  # for each first upcard, the chance of making each bid
    error_bound: float | None  # proved, on every value: in points, or in the chance to win. None with hidden bids
    seconds: float  # of solving and checking, without compiling; 0 if a stored table answered
    games: int  # matrix games that the table stands for, decided ones included
    path: Path | None  # where the table was stored, if it was solved now
    resumed: float = 0.0  # the share of the work that an interrupted solve had done
    value: float = 0.0  # to seat 0: its margin, or its expected result from 0 to 1
    their_openings: dict[int, dict[int, float]] = field(default_factory=dict)  # seat 1's
    exploitability: float | None = None  # with hidden bids: in points, or in results from -1 to 1


class NotStored(KibitzError):
    """The disk failed after the work was done, so the answer comes with the error."""

    def __init__(self, message: str, solution: Solution) -> None:
        super().__init__(message)
        self.solution = solution


def solve_rules(options: GoofspielOptions, request: Request) -> Solution:
    if options.bids == "shown":
        return solve_game(opening_position(options), request)
    require_one_game(options)
    game = hidden.solved(options, options.goal == "win", progress=request.progress)
    mine, theirs = (game.openings(seat) for seat in range(2))
    return Solution(mine, None, game.seconds, 0, None, 0.0, game.value, theirs, game.exploitability)


def solve_game(root: Position, request: Request) -> Solution:
    if stored := _stored(root, request):
        return stored
    compile_planning()
    start = time.perf_counter()
    steps, forecast = plan_that_fits(root, request.memory)
    planning, path = time.perf_counter() - start, library.path_of(root)
    if path.exists():
        library.close_files()
    with _executor(request) as executor:
        executor.prepare(root.variant.win, forecast.narrow, steps[0].lanes)

        def solve(store: LayerStore) -> tuple[ValueTable, Solution]:
            resumed, start = meter_for(steps, store).share, time.perf_counter()
            request.announce(replace(forecast, cores=executor.cores, done=resumed))
            table = induce(root, steps, executor, store, request.progress)
            seconds = planning + time.perf_counter() - start
            return table, replace(_solution(root, table), seconds=seconds, path=path, resumed=resumed)

        if not forecast.on_disk:
            return _kept(*solve(InMemory(root, steps)), path)
        with solving_alone(path) as has_waited:
            if has_waited and (stored := _stored(root, request)):
                return stored
            with Checkpoint(root, steps, forecast.narrow, path, forecast.limit).syncing() as checkpoint:
                return solve(checkpoint)[1]


def _stored(root: Position, request: Request) -> Solution | None:
    table = None if request.fresh else library.table_with_openings(root, request.whole)
    return None if table is None else _solution(root, table)


@contextmanager
def _executor(request: Request) -> Iterator[Executor]:
    refuse_both("threads", request.threads or None, request.scheduler)
    if request.scheduler is None:
        yield ThreadExecutor(request.threads)
    else:
        with connected(request.scheduler) as client:
            yield DaskExecutor(client)


def _kept(table: ValueTable, solution: Solution, path: Path) -> Solution:
    library.remember(table)
    try:
        write_table(table, path)
    except KibitzError as error:
        raise NotStored(
            f"The game is solved, but its table is not kept. {error}", replace(solution, path=None)
        ) from error
    return solution


def _solution(root: Position, table: ValueTable) -> Solution:
    analyses = {}
    for upcard in root.upcards:
        found = table.payoffs(root.turned(upcard))
        assert found, "a whole game's table holds its openings"
        analyses[upcard] = equilibrium(root.turned(upcard), *found)
    return Solution(
        {upcard: each.strategy for upcard, each in analyses.items()},
        max(each.error_bound or 0 for each in analyses.values()),
        0.0,
        table.games,
        None,
        value=fmean(analyses[upcard].value for upcard in root.upcards),
        their_openings={upcard: each.their_strategy for upcard, each in analyses.items()},
    )
