"""What runs a layer's tasks. Here are this machine's threads; a cluster is in dask_executor.py."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from kibitz.core.jit import Array
from kibitz.core.machine import cores
from kibitz.games.goofspiel.solver.layers.jobs import Job, Rows, Span, compile_kernels, tapering_spans
from kibitz.games.goofspiel.solver.layers.plan import Grid, Step

Keep = Callable[[Rows], None]

_LONGEST_TASK = 2**20  # matrix games: Ctrl-C is heard within some 50 ms


class Executor(Protocol):
    @property
    def cores(self) -> int: ...

    def prepare(self, win: bool, narrow: bool, lanes: int) -> None:
        """Compile the kernels."""

    def solve(self, job: Job, wanted: Array, later_grid: Grid, later: Array, keep: Keep) -> Generator[Span, None, None]:
        """Solve the `wanted` rows and `keep` them. Yields each span once it is kept."""


class ThreadExecutor:
    def __init__(self, count: int | None = None) -> None:
        self.count = count or cores()
        self.cores = min(self.count, cores())

    def prepare(self, win: bool, narrow: bool, lanes: int) -> None:
        compile_kernels(win, narrow, lanes)

    def solve(self, job: Job, wanted: Array, later_grid: Grid, later: Array, keep: Keep) -> Generator[Span, None, None]:
        return self.each(lambda span: keep(job.solve(span, later_grid, later)), job.step, wanted)

    def each(
        self, task: Callable[[Span], None], step: Step, wanted: Array | None = None
    ) -> Generator[Span, None, None]:
        due, pool = tapering_spans(step, self.count, _LONGEST_TASK, wanted), ThreadPoolExecutor(self.count)
        try:
            done = pool.map(task, due) if self.count > 1 else map(task, due)  # one thread needs no hand-overs
            for span, _ in zip(due, done, strict=True):
                yield span
        finally:
            pool.shutdown(cancel_futures=True)
