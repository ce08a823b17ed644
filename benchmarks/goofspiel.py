"""The solver beside the baseline solver, and on two threads beside one.

python -m benchmarks.goofspiel [CARDS] [ROUNDS]
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.timing import Race, report
from kibitz import goofspiel

BASELINE = Path(__file__).with_name("baseline") / "solve.py"


def baseline(cards: int) -> tuple[float, float]:
    """Its seconds after compiling, and its checksum of the opening payoffs."""
    found = json.loads(subprocess.check_output([sys.executable, BASELINE, str(cards)]))
    return found["seconds"], found["checksum"]


def checksum(cards: int) -> float:
    hand = range(1, cards + 1)
    openings = (goofspiel.analyse(hand, hand, upcard, set(hand) - {upcard}) for upcard in hand)
    return sum(np.abs(opening.payoffs).sum() for opening in openings)


def main(cards: int = 11, rounds: int = 5) -> None:
    theirs, one, two = [], [], []
    for _ in range(rounds):
        theirs.append(baseline(cards))
        one.append(goofspiel.solve(cards, threads=1, fresh=True))
        two.append(goofspiel.solve(cards, threads=2, fresh=True))
    games = one[0].games
    seconds = [min(theirs)[0], *(min(solution.seconds for solution in runs) for runs in (one, two))]
    report(
        Race(f"Matrix games at {cards} cards, one thread", games / seconds[1], "baseline", games / seconds[0]),
        Race("The same, two threads", games / seconds[2], "one thread", games / seconds[1]),
    )
    print("Best seconds: baseline {:.2f}, one thread {:.2f}, two threads {:.2f}.".format(*seconds))
    print(f"Proved error {one[0].error_bound:.2g}. Checksums: {theirs[0][1]:.2f} and ours {checksum(cards):.2f}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["KIBITZ_HOME"] = home
        main(*map(int, sys.argv[1:]))
