"""A Dask cluster as the solver's executor.

The later layer is cut into chunks of rows, and a task names those that its pairs lead to, so Dask moves no others.
Solved rows come straight back to the store. The workers thus need no shared disk, and hold nothing that is not here.
"""

from collections import Counter, deque
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from kibitz.core.cluster import Client, Future, some_finished, threads_of
from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array
from kibitz.games.goofspiel.solver.layers.executors import Keep
from kibitz.games.goofspiel.solver.layers.jobs import Job, Rows, Span, compile_kernels, even_spans
from kibitz.games.goofspiel.solver.layers.pairs import next_pairs
from kibitz.games.goofspiel.solver.layers.plan import Grid

_TASKS_A_THREAD = 24
_LONGEST_TASK = 2**23  # matrix games: under a second, beside which Dask's milliseconds a task are little
_TASKS_AHEAD = 3  # for each thread, so that chunks travel while it works
_CHUNKS = 256  # in a layer, if its rows allow
_SMALLEST_CHUNK, _LARGEST_CHUNK = 2**16, 2**22  # values
_MOST_TRIES = 5


@dataclass(frozen=True)
class _LayerInputs:
    """What all of a layer's tasks need."""

    job: Job
    later_grid: Grid
    chunk_rows: Array  # each chunk's first row, and then the end

    def rows_after(self, span: Span) -> tuple[Array, Array]:
        """The later rows that these pairs lead to, and the chunk that holds each."""
        pairs = next_pairs(self.job.step.grid.pairs[slice(*span)], self.job.step.cards)
        rows = np.searchsorted(self.later_grid.pairs, pairs)
        return rows, np.searchsorted(self.chunk_rows, rows, side="right") - 1


def _solve_there(inputs: _LayerInputs, first: int, end: int, *chunks: Array) -> Rows:
    grid, (rows, holders) = inputs.later_grid, inputs.rows_after(Span(first, end))
    starts, widths = grid.starts[rows] - grid.starts[inputs.chunk_rows[holders]], np.diff(grid.starts)[rows]
    places = zip(np.unique(holders, return_inverse=True)[1].tolist(), starts.tolist(), widths.tolist(), strict=True)
    later = np.concatenate([chunks[chunk][start : start + width] for chunk, start, width in places])
    cut = grid._replace(pairs=grid.pairs[rows], starts=np.append(0, widths.cumsum()))
    return inputs.job.solve(Span(first, end), cut, later)


class _Scatterer:
    """Sends the cluster what a task needs, unless it is still there."""

    def __init__(self, client: Client, job: Job, later_grid: Grid, later: Array) -> None:
        size = min(max(len(later) // _CHUNKS, _SMALLEST_CHUNK), _LARGEST_CHUNK)
        firsts = np.unique(later_grid.starts[:-1] // size, return_index=True)[1]
        self._client, self._inputs = client, _LayerInputs(job, later_grid, np.append(firsts, len(later_grid.pairs)))
        self._items: list[Any] = [self._inputs, *np.split(later, later_grid.starts[firsts[1:]])]
        self._sent: dict[int, Future] = {}

    def submit(self, span: Span) -> Future:
        needed = [0, *(np.unique(self._inputs.rows_after(span)[1]) + 1).tolist()]
        if absent := [item for item in needed if item not in self._sent or self._sent[item].status != "finished"]:
            sent = self._client.scatter([self._items[item] for item in absent], hash=False)
            self._sent.update(zip(absent, sent, strict=True))
        inputs, *chunks = (self._sent[item] for item in needed)
        return self._client.submit(_solve_there, inputs, *span, *chunks, pure=False)


class DaskExecutor:
    def __init__(self, client: Client) -> None:
        self._client = client

    @property
    def cores(self) -> int:
        return threads_of(self._client)

    def prepare(self, win: bool, narrow: bool, lanes: int) -> None:
        client = self._client
        compile_on = partial(client.submit, compile_kernels, win, narrow, lanes, allow_other_workers=True, pure=False)
        client.gather([compile_on(workers=[worker]) for worker in client.nthreads()])

    def solve(self, job: Job, wanted: Array, later_grid: Grid, later: Array, keep: Keep) -> Generator[Span, None, None]:
        cores, scatterer = self.cores, _Scatterer(self._client, job, later_grid, later)
        waiting, tries = deque(even_spans(job.step, _TASKS_A_THREAD * cores, _LONGEST_TASK, wanted)), Counter[Span]()
        running: dict[Future, Span] = {}
        while waiting or running:
            is_full = len(running) >= _TASKS_AHEAD * cores or not waiting
            task = some_finished(self._client, running).pop() if is_full else None
            try:
                if task is None:
                    span = waiting.popleft()
                    running[scatterer.submit(span)] = span
                    continue
                span = running.pop(task)
                rows = task.result()
            except Exception as error:  # a lost worker takes chunks with it, and Dask says so in many ways
                tries[span] += 1
                if tries[span] == _MOST_TRIES:
                    raise KibitzError(
                        f"The cluster keeps failing ({type(error).__name__}: {error}). See its logs, and try again."
                    ) from error
                waiting.appendleft(span)
            else:
                keep(rows)
                yield span
