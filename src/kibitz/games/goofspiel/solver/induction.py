"""Backward induction: the layers in turn from one card up, each shared among a crew and kept in a draft."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Protocol

import numpy as np

from kibitz.games.goofspiel.solver.jobs import SURE_WIN, Job, Rows, Span, compile_kernels, spans
from kibitz.games.goofspiel.solver.plan import Grid, Step, prize_list
from kibitz.games.goofspiel.solver.position import Position
from kibitz.games.goofspiel.solver.table import Layer, Table
from kibitz.jit import Array
from kibitz.machine import cores

Progress = Callable[[float], None]  # told the share of the work that is done
Keep = Callable[[Rows], None]

_TASKS_A_THREAD = 128  # so that a layer's last task keeps the others waiting for little
_LONGEST_TASK = 2**19  # matrix games: Ctrl-C is heard within some 50 ms


class Crew(Protocol):
    @property
    def cores(self) -> int: ...

    def prepare(self, win: bool, narrow: bool) -> None:
        """Compile the kernels."""

    def solve(self, job: Job, wanted: Array, later_grid: Grid, later: Array, keep: Keep) -> Generator[Span, None, None]:
        """Solve the `wanted` rows and `keep` them. Yields each span once it is kept."""


class Draft(Protocol):
    """A table whose rows are being solved."""

    narrow: bool

    def unsolved(self, cards: int) -> Array:
        """For each row of a layer, whether it is still to do."""

    def keep(self, cards: int, rows: Rows) -> None:
        """May be called from any thread."""

    def layer(self, cards: int) -> Layer: ...

    def finish(self) -> Table: ...


class Threads:
    def __init__(self, count: int | None = None) -> None:
        self.count = count or cores()
        self.cores = min(self.count, cores())

    def prepare(self, win: bool, narrow: bool) -> None:
        compile_kernels(win, narrow)

    def solve(self, job: Job, wanted: Array, later_grid: Grid, later: Array, keep: Keep) -> Generator[Span, None, None]:
        return self.each(lambda span: keep(job.solve(span, later_grid, later)), job.step, wanted)

    def each(
        self, task: Callable[[Span], None], step: Step, wanted: Array | None = None
    ) -> Generator[Span, None, None]:
        due, pool = spans(step, _TASKS_A_THREAD * self.count, _LONGEST_TASK, wanted), ThreadPoolExecutor(self.count)
        try:
            done = pool.map(task, due) if self.count > 1 else map(task, due)  # one thread needs no hand-overs
            for span, _ in zip(due, done, strict=True):
                yield span
        finally:
            pool.shutdown(cancel_futures=True)


class Meter:
    """How much of a plan's work is done. A matrix game's cost grows with its entries."""

    def __init__(self, steps: Sequence[Step], progress: Progress | None) -> None:
        self._whole = sum(int(step.schedule.batches.sum()) * step.cards**2 for step in steps) or 1
        self._progress, self.share = progress, 0.0

    def add(self, step: Step, rows: slice | Array) -> None:
        self.share += int(step.schedule.batches[rows].sum()) * step.cards**2 / self._whole
        if self._progress:
            self._progress(self.share)

    def follow(self, step: Step, done: Generator[Span, None, None]) -> None:
        with closing(done):
            for span in done:
                self.add(step, slice(*span))


def blank_table(root: Position, steps: Sequence[Step], narrow: bool) -> Table:
    """It has every layer's shape, and takes no memory for the values."""
    layers = {}
    for step in reversed(steps):
        values = np.broadcast_to(np.zeros(1, np.int16 if narrow else np.float32), step.grid.starts[-1])
        scale = (np.zeros(len(step.grid.pairs)), np.full(len(step.grid.pairs), 1 / SURE_WIN)) if narrow else ()
        layers[step.cards] = Layer(step.grid, values, 0.0, *scale)
    return Table(root.variant, prize_list(root), layers, sum(step.games for step in steps))


class InMemory:
    def __init__(self, root: Position, steps: Sequence[Step], narrow: bool = False) -> None:
        self.narrow, self._blank = narrow, blank_table(root, steps, narrow)
        self._values = {cards: np.empty_like(layer.values) for cards, layer in self._blank.layers.items()}
        self._errors: dict[int, list[float]] = {cards: [] for cards in self._values}

    def unsolved(self, cards: int) -> Array:
        return np.ones(len(self._blank.layers[cards].grid.pairs), bool)

    def keep(self, cards: int, rows: Rows) -> None:
        starts = self._blank.layers[cards].grid.starts
        self._values[cards][starts[rows.span.first] : starts[rows.span.end]] = rows.values
        self._errors[cards].append(float(rows.errors.max()))

    def layer(self, cards: int) -> Layer:
        return replace(self._blank.layers[cards], values=self._values[cards], error=max(self._errors[cards]))

    def finish(self) -> Table:
        return replace(self._blank, layers={cards: self.layer(cards) for cards in self._values})


def share_done(steps: Sequence[Step], draft: Draft, progress: Progress | None = None) -> Meter:
    meter = Meter(steps, progress)
    for step in steps[:-1]:
        meter.add(step, ~draft.unsolved(step.cards))
    return meter


def induce(
    root: Position,
    steps: Sequence[Step],
    crew: Crew | None = None,
    draft: Draft | None = None,
    progress: Progress | None = None,
) -> Table:
    """Solve every position of the root's plan that the draft lacks."""
    crew, draft = crew or Threads(), draft or InMemory(root, steps)
    meter = share_done(steps, draft, progress)
    draft.keep(0, Job.of(root, steps[-1], draft.narrow).last_row())
    for below, step in pairwise(reversed(steps)):
        job, later = Job.of(root, step, draft.narrow), draft.layer(below.cards)
        keep = partial(_keep, draft, step.cards, later.error)
        meter.follow(step, crew.solve(job, draft.unsolved(step.cards), below.grid, later.values, keep))
    return draft.finish()


def _keep(draft: Draft, cards: int, inherited: float, rows: Rows) -> None:
    """A matrix game's value moves no more than its entries do, so the layers' errors simply add."""
    draft.keep(cards, rows._replace(errors=inherited + rows.errors))
