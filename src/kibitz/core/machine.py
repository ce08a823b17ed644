"""What long jobs share: this computer's cores, and a way to report progress."""

import os
from collections.abc import Callable

Progress = Callable[[float], None]  # told the share of the work that is done


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
