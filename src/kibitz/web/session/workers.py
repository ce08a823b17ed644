"""Worker processes for bots, the coach and compiling, which in the server's own process would hold up every table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

from kibitz.core.machine import cores
from kibitz.web.limits import MOST_JOBS, Refusal

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_LANE_WIDTH = min(max(cores(), 2), 4)  # two, so that one long job blocks nobody; four, to spare memory
_NICENESS = 5


class Workers:
    """Each named lane has processes of its own, started when first needed, so one kind of work cannot delay another."""

    def __init__(self) -> None:
        self._lanes: dict[str, ProcessPoolExecutor] = {}
        self._jobs: Counter[str] = Counter()

    async def run(self, lane: str, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Work that someone has asked for, which is refused if the lane is full."""
        if self._jobs[lane] >= MOST_JOBS:
            raise Refusal(503, f"The server is busy with {MOST_JOBS} such questions already. Ask again shortly.")
        return await self.queue(lane, job, *arguments)

    async def queue(self, lane: str, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Work that must be done, however long the wait."""
        if lane not in self._lanes:
            self._lanes[lane] = ProcessPoolExecutor(_LANE_WIDTH, multiprocessing.get_context("spawn"), _settle_in)
        pool = self._lanes[lane]
        self._jobs[lane] += 1
        try:
            with _ctrl_c_held_back():
                submitted = pool.submit(job, *arguments)
            return await asyncio.shield(asyncio.wrap_future(submitted))  # a cancelled job upsets a pool that is ended
        except BrokenProcessPool:
            if self._lanes.get(lane) is pool:
                del self._lanes[lane]
            raise Refusal(503, "A worker process was ended, perhaps for want of memory. Try again.") from None
        finally:
            self._jobs[lane] -= 1

    def close(self) -> None:
        """Stop at once: no job leaves anything half done."""
        while self._lanes:
            _, pool = self._lanes.popitem()
            for process in list(pool._processes.values()):  # `terminate_workers` needs Python 3.14
                process.terminate()
            pool.shutdown()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker inherits this, and so prints no traceback if Ctrl-C comes while it is still starting."""
    mask = getattr(signal, "pthread_sigmask", lambda *_: ())  # Windows has none
    before = mask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        mask(signal.SIG_SETMASK, before)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
