"""Side-by-side timing, shared by the benchmarks."""

import time
from collections.abc import Callable
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

Work = Callable[[], int]  # does a batch of work and returns how many units that was


class Race(NamedTuple):
    work: str
    ours: float  # units a second
    peer: str
    theirs: float


def race(work: str, ours: Work, peer: str, theirs: Work, rounds: int = 5) -> Race:
    """Each side's best rate. After a warm-up the two take turns, so that a busy spell slows both."""
    ours()
    theirs()
    rates = [(rate(ours), rate(theirs)) for _ in range(rounds)]
    return Race(work, max(pair[0] for pair in rates), peer, max(pair[1] for pair in rates))


def rate(work: Work) -> float:
    start = time.perf_counter()
    units = work()
    return units / (time.perf_counter() - start)


def report(*races: Race) -> None:
    table = Table("Work", "Kibitz, a second", "Peer", "Peer, a second", "Ratio")
    for each in races:
        table.add_row(
            each.work, f"{each.ours:,.0f}", each.peer, f"{each.theirs:,.0f}", f"{each.ours / each.theirs:.2f}×"
        )
    Console(width=120).print(table)
