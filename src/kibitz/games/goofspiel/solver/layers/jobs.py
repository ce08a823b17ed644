"""One layer's work, in tasks that a thread or a cluster's worker does alike."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kibitz.core.jit import Array
from kibitz.games.goofspiel.solver.layers.plan import Grid, Step, plan
from kibitz.games.goofspiel.solver.layers.situations import BEATEN, VICTORIOUS
from kibitz.games.goofspiel.solver.layers.sweep import IN_HAND, sweep_margins, sweep_results
from kibitz.games.goofspiel.solver.position import Position, Variant
from kibitz.games.goofspiel.solver.simplex.batch import ROUNDOFF, USUAL_LANES, new_batches

SURE_WIN = np.iinfo(np.int16).max  # a result of 1, in 16 bits

# A game whose proof is looser than this is solved again in float64. Twelve layers of it stay under 0.001 points.
_POINTS_TOLERANCE = 6e-5
_USUAL_POINTS = 91
_RESULT_TOLERANCE = 1e-5
# Outside a game's own proof, float32 rounds three times: its payoffs, its value, and the mean of the upcards.
_ROUNDINGS = 3
_SCALINGS = 2  # and twice more where it scales to and from 16 bits
_SHORTEST_TASK = 2**17  # matrix games: some 5 ms, which hides a hand-over between threads


class Span(NamedTuple):
    """Neighbouring pairs of hands."""

    first: int
    end: int


class Rows(NamedTuple):
    span: Span
    values: Array
    errors: Array  # of each row, beyond the later layer's own


@dataclass(frozen=True)
class Job:
    step: Step
    win: bool
    narrow: bool  # results are kept in 16 bits
    largest: int  # that any value can be

    @classmethod
    def of(cls, root: Position, step: Step, narrow: bool) -> "Job":
        return cls(step, root.variant.win, narrow, 1 if root.variant.win else root.stake + sum(root.prizes))

    def solve(self, span: Span, later_grid: Grid, later: Array) -> Rows:
        (grid, schedule), (first, end) = (self.step.grid, self.step.schedule), span
        grid = Grid(grid.pairs[first:end], grid.starts[first : end + 1] - grid.starts[first], grid.situations)
        schedule = schedule._replace(batches=schedule.batches[first:end], reach=schedule.reach[first:end])
        values, errors = np.empty(grid.starts[-1], np.float32), np.empty(end - first)
        later = later.view()
        later.flags.writeable = False  # as a file's are, so that one compiled kernel serves both
        sweep, tolerance = (sweep_results, _RESULT_TOLERANCE) if self.win else (sweep_margins, _POINTS_TOLERANCE)
        tolerance *= max(1, self.largest / _USUAL_POINTS)  # float32 is no finer than a share of the values
        sweep(grid, schedule, later_grid, later, new_batches(IN_HAND, self.step.lanes, tolerance), values, errors)
        return self._stored(Rows(span, values, errors + _ROUNDINGS * ROUNDOFF * self.largest))

    def last_row(self) -> Rows:
        return self._stored(Rows(Span(0, 1), final_values(self.step), np.zeros(1)))

    def _stored(self, rows: Rows) -> Rows:
        if not self.narrow:
            return rows
        counts = np.multiply(rows.values, SURE_WIN, out=rows.values)
        rounding = (0.5 / SURE_WIN + _SCALINGS * ROUNDOFF) * bool(self.step.cards)
        return Rows(rows.span, np.rint(counts, out=counts).astype(np.int16), rows.errors + rounding)


def final_values(step: Step) -> Array:
    """With no cards left there is nothing to gain, and a match that is not decided is drawn."""
    values = np.zeros(step.grid.starts[-1], np.float32)
    values[BEATEN], values[VICTORIOUS] = -1, 1
    return values


def even_spans(step: Step, tasks: int, longest: int, wanted: Array | None = None) -> list[Span]:
    """The `wanted` rows in about so many tasks, of at most `longest` matrix games if one row allows."""
    return _spans(_games_so_far(step) // min(max(step.games // tasks, _SHORTEST_TASK), longest), wanted)


def tapering_spans(step: Step, threads: int, longest: int, wanted: Array | None = None) -> list[Span]:
    """Each is under half a thread's share of what is left, so that few tasks suffice and the threads end together."""
    games, shares = _games_so_far(step), 2 * threads
    left = games[-1] - games
    return _spans((left / longest + shares * np.log1p(left / (shares * _SHORTEST_TASK))).astype(int), wanted)


def _games_so_far(step: Step) -> Array:
    return np.asarray((step.schedule.batches + 1).cumsum() * step.lanes)


def _spans(task: Array, wanted: Array | None) -> list[Span]:
    """Given the number of each row's task."""
    wanted = np.ones(len(task), bool) if wanted is None else wanted
    breaks = np.flatnonzero(np.diff(task) | np.diff(wanted)) + 1
    return [Span(first, end) for first, end in pairwise([0, *breaks.tolist(), len(task)]) if wanted[first]]


def compile_planning(win: bool = False, lanes: int = USUAL_LANES) -> tuple[Position, list[Step]]:
    """By planning a game of two cards, which is returned."""
    root = Position(Variant(shuffled=True, carry=False, win=win), (1, 2), (1, 2), None, (1, 2))
    return root, plan(root, lanes)


@cache
def compile_kernels(win: bool = False, narrow: bool = False, lanes: int = USUAL_LANES) -> None:
    root, steps = compile_planning(win, lanes)
    one_card, none = (Job.of(root, step, narrow) for step in steps)
    one_card.solve(Span(0, 1), none.step.grid, none.last_row().values)
