"""Other processes: starting one apart, ending it whole, its own side of that, and a pool of them."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import BinaryIO, TypeVar

import psutil

from kibitz.core.errors import KibitzError

Process = subprocess.Popen[bytes]
Item = TypeVar("Item")
Result = TypeVar("Result")

_LARGEST_POOL = 61  # on Windows


def python(*arguments: str) -> list[str]:
    """A command for this same Python. Nothing in the working folder can stand in for a module."""
    return [sys.executable, "-P", *arguments]


def started(command: str | Sequence[str], stderr: int | None = None) -> Process:
    """With pipes to and from it. A fixed hash seed makes a bot that iterates over a set play the same every time."""
    pipe, variables = subprocess.PIPE, {**os.environ, "PYTHONHASHSEED": "0"}
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=stderr, env=variables, start_new_session=True)


def family(process: Process) -> list[psutil.Process]:
    """It and its descendants, while it lives."""
    with suppress(psutil.Error):
        if process.returncode is None:
            root = psutil.Process(process.pid)
            return [root, *root.children(recursive=True)]
    return []


def memory_used(members: Sequence[psutil.Process]) -> int:
    used = 0
    for member in members:
        with suppress(psutil.Error):
            used += member.memory_info().rss
    return used


def end(process: Process) -> None:
    """With all that it has started."""
    for member in family(process):
        with suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)  # those whose parent has gone
    process.wait()
    with suppress(OSError):
        assert process.stdin
        process.stdin.close()


def how_it_ended(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status}"
    return f"ended its process (exit status {status})"


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """This process's standard input and output. From now on other code reads nothing, and prints to standard error."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return incoming, outgoing


def end_with_parent() -> None:
    """Even if this process is busy when its parent is killed."""

    def watch(wait_for_parent: Callable[[], object]) -> None:
        wait_for_parent()
        os._exit(1)

    if pools_owner := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[pools_owner.join], daemon=True).start()
    elif parent := psutil.Process().parent():
        threading.Thread(target=watch, args=[parent.wait], daemon=True).start()


def pool_of(workers: int, niceness: int = 0) -> ProcessPoolExecutor:
    """Its processes leave Ctrl-C to this one, and end with it."""
    return ProcessPoolExecutor(
        min(workers, _LARGEST_POOL), multiprocessing.get_context("spawn"), _settle_in, (niceness,)
    )


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    end_with_parent()


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, and so prints no traceback if Ctrl-C comes before it is ready."""
    if sys.platform == "win32":  # which has no signal masks
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def end_pool(pool: ProcessPoolExecutor) -> None:
    for process in list(pool._processes.values()):  # `terminate_workers` needs Python 3.14
        process.terminate()
    pool.shutdown()


def mapped(work: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Iterator[Result]:
    """As `map`, and in this process unless there are several workers. The first is done here, to compile only once."""
    yield from map(work, items if workers < 2 else items[:1])
    if workers >= 2:
        pool = pool_of(workers)
        try:
            with ctrl_c_held_back():
                tasks = [pool.submit(work, item) for item in items[1:]]
            yield from (task.result() for task in tasks)
        except BrokenProcessPool:
            raise KibitzError("A worker was killed, perhaps for want of memory. Try again.") from None
        finally:
            end_pool(pool)
