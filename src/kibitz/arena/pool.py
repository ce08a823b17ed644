"""The parent's side of the worker processes: starting them, hearing them, and timing users' bots."""

import pickle
import queue
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

import cloudpickle

from kibitz.arena.fixtures import Fixture, Terms
from kibitz.arena.worker import Asking, Failed, Played, Ready, Refused, Report
from kibitz.core.errors import KibitzError
from kibitz.core.processes import end, how_it_ended, python, started

_PATIENCE_AT_START = 60  # seconds more than a move's, for imports
_TICK = 0.1

Blocks = Callable[[bool], Iterator[list[Fixture]]]  # told whether any bot learns from game to game
_Inbox = queue.Queue[tuple["_Worker", Report | EOFError]]


class Fault(Exception):
    """A bot crashed, hung or played illegally. `asked` holds every move of its match up to then."""

    def __init__(self, asked: Asking, problem: str) -> None:
        self.asked, self.problem = asked, problem


class _Worker:
    def __init__(self, terms: Terms, inbox: _Inbox) -> None:
        self.process = started(python("-c", "from kibitz.arena.worker import serve; serve()"))
        self.asked: Asking | None = None
        self.deadline = float("inf")
        self.listener = threading.Thread(target=self._listen, args=(inbox,), daemon=True)
        self.listener.start()
        self.order(sys.path)
        self.order(terms)

    def _listen(self, inbox: _Inbox) -> None:
        assert self.process.stdout
        with suppress(EOFError, pickle.UnpicklingError), self.process.stdout as reports:
            while True:
                inbox.put((self, pickle.load(reports)))
        inbox.put((self, EOFError()))

    def order(self, message: object) -> None:
        assert self.process.stdin
        with suppress(OSError):  # the listener reports a death
            self.process.stdin.write(cloudpickle.dumps(message))
            self.process.stdin.flush()

    def note(self, asking: Asking) -> None:
        if self.asked and self.asked.fixture == asking.fixture:
            self.asked.turns.extend(asking.turns)
            asking = asking._replace(turns=self.asked.turns)
        self.asked = asking

    def fault(self, problem: str) -> Exception:
        return Fault(self.asked, problem) if self.asked else KibitzError(f"A bot {problem} before its first move.")

    def death(self) -> Exception:
        """A user's bot is blamed only while it has the floor."""
        how = how_it_ended(self.process.wait())
        if self.asked and self.deadline < float("inf"):
            return Fault(self.asked, how)
        return KibitzError(f"A worker {how}, perhaps for want of memory, or by a bot that was being made.")


def play_all(terms: Terms, blocks: Blocks, jobs: int, move_limit: float) -> Generator[Played, None, None]:
    """Every match, as it ends."""
    inbox: _Inbox = queue.Queue()
    pool: list[_Worker] = []
    waiting: Iterator[list[Fixture]] | None = None
    try:
        for _ in range(jobs):
            pool.append(_Worker(terms, inbox))
            pool[-1].deadline = time.monotonic() + move_limit + _PATIENCE_AT_START
        while pool:
            worker, report = _next_report(inbox, pool, move_limit)
            if isinstance(report, EOFError) and worker in pool:
                raise worker.death()
            worker.deadline = time.monotonic() + move_limit if isinstance(report, Asking) else float("inf")
            match report:
                case Ready(learners):
                    waiting = waiting or blocks(learners)
                    if block := next(waiting, None):
                        worker.order(block)
                    else:
                        pool.remove(worker)
                        end(worker.process)
                case Asking():
                    worker.note(report)
                case Played():
                    worker.asked = None
                    yield report
                case Failed(problem):
                    raise worker.fault(problem)
                case Refused(reason):
                    raise KibitzError(reason)
    finally:
        for worker in pool:
            end(worker.process)


def _next_report(inbox: _Inbox, pool: list[_Worker], move_limit: float) -> tuple[_Worker, Report | EOFError]:
    while True:
        if inbox.empty():  # or a late reader would blame a bot that answered in time
            for worker in pool:
                if time.monotonic() > worker.deadline:
                    raise worker.fault(f"took more than {move_limit:g} s")
        with suppress(queue.Empty):
            return inbox.get(timeout=_TICK)
