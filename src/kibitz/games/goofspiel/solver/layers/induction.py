"""Backward induction: the layers in turn from one card up, each shared among an executor and kept in a store."""

from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from itertools import pairwise

from kibitz.core.jit import Array
from kibitz.core.machine import Progress
from kibitz.games.goofspiel.solver.layers.executors import Executor, ThreadExecutor
from kibitz.games.goofspiel.solver.layers.jobs import Job, Rows, Span
from kibitz.games.goofspiel.solver.layers.layer_store import InMemory, LayerStore
from kibitz.games.goofspiel.solver.layers.plan import Step
from kibitz.games.goofspiel.solver.layers.table import ValueTable
from kibitz.games.goofspiel.solver.position import Position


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


def meter_for(steps: Sequence[Step], store: LayerStore, progress: Progress | None = None) -> Meter:
    """It starts from what the store holds already."""
    meter = Meter(steps, progress)
    for step in steps[:-1]:
        meter.add(step, ~store.unsolved(step.cards))
    return meter


def induce(
    root: Position,
    steps: Sequence[Step],
    executor: Executor | None = None,
    store: LayerStore | None = None,
    progress: Progress | None = None,
) -> ValueTable:
    """Solve every position of the root's plan that the store lacks."""
    executor, store = executor or ThreadExecutor(), store or InMemory(root, steps)
    meter = meter_for(steps, store, progress)

    def solve(below: Step, step: Step) -> None:
        """Apart, so that no layer is still held when the store finishes: Windows will not rename a mapped file."""
        job, later = Job.of(root, step, store.narrow), store.layer(below.cards)
        keep = partial(_keep, store, step.cards, later.error)
        meter.follow(step, executor.solve(job, store.unsolved(step.cards), below.grid, later.values, keep))

    store.keep(0, Job.of(root, steps[-1], store.narrow).last_row())
    for below, step in pairwise(reversed(steps)):
        solve(below, step)
    return store.finish()


def _keep(store: LayerStore, cards: int, inherited: float, rows: Rows) -> None:
    """A matrix game's value moves no more than its entries do, so the layers' errors simply add."""
    store.keep(cards, rows._replace(errors=inherited + rows.errors))
