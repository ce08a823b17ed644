"""Processes that run other people's code: starting one apart, ending it whole, and its own side of that."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import BinaryIO

import psutil

Process = subprocess.Popen[bytes]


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

    def watch(parent: psutil.Process) -> None:
        parent.wait()
        os._exit(1)

    if parent := psutil.Process().parent():
        threading.Thread(target=watch, args=[parent], daemon=True).start()
