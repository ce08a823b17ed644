"""What long jobs share: this computer's cores, a way to report progress, and a rest from collecting garbage."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[float], None]  # told the share of the work that is done


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def without_collecting() -> Iterator[None]:
    """For work that makes a great many objects and frees few, as compiling and importing do."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
