"""Worker processes for bots, the coach and compiling, which in the server's own process would hold up every table."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from kibitz.core.machine import cores
from kibitz.core.processes import ctrl_c_held_back, end_pool, pool_of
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
            self._lanes[lane] = pool_of(_LANE_WIDTH, _NICENESS)
        pool = self._lanes[lane]
        self._jobs[lane] += 1
        try:
            with ctrl_c_held_back():
                submitted = pool.submit(job, *arguments)
            return await asyncio.shield(asyncio.wrap_future(submitted))  # a cancelled job upsets a pool that is ended
        except BrokenProcessPool:
            if self._lanes.get(lane) is pool:
                del self._lanes[lane]
            raise Refusal(503, "A worker process was ended, perhaps for want of memory. Try again.") from None
        finally:
            self._jobs[lane] -= 1

    def dismiss(self, lane: str) -> None:
        """One that has no more to do."""
        if pool := self._lanes.pop(lane, None):
            pool.shutdown(wait=False)

    def close(self) -> None:
        """Stop at once: no job leaves anything half done."""
        while self._lanes:
            end_pool(self._lanes.popitem()[1])
