"""Backward induction: the layers in turn from one card up, each shared among a crew and kept in a draft."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from itertools import pairwise

from kibitz.core.jit import Array
from kibitz.games.goofspiel.solver.layers.executors import Crew, Threads
from kibitz.games.goofspiel.solver.layers.jobs import Job, Rows, Span
from kibitz.games.goofspiel.solver.layers.layer_store import Draft, InMemory
from kibitz.games.goofspiel.solver.layers.plan import Step
from kibitz.games.goofspiel.solver.layers.table import Table
from kibitz.games.goofspiel.solver.position import Position

Progress = Callable[[float], None]  # told the share of the work that is done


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


def meter_for(steps: Sequence[Step], draft: Draft, progress: Progress | None = None) -> Meter:
    """It starts from what the draft holds already."""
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
    meter = meter_for(steps, draft, progress)
    draft.keep(0, Job.of(root, steps[-1], draft.narrow).last_row())
    for below, step in pairwise(reversed(steps)):
        job, later = Job.of(root, step, draft.narrow), draft.layer(below.cards)
        keep = partial(_keep, draft, step.cards, later.error)
        meter.follow(step, crew.solve(job, draft.unsolved(step.cards), below.grid, later.values, keep))
    return draft.finish()


def _keep(draft: Draft, cards: int, inherited: float, rows: Rows) -> None:
    """A matrix game's value moves no more than its entries do, so the layers' errors simply add."""
    draft.keep(cards, rows._replace(errors=inherited + rows.errors))
