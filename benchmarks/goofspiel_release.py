"""The solver beside an earlier commit's, in turns, each solve in a process of its own.

python -m benchmarks.goofspiel_release [COMMIT] [ROUNDS] [WORK...]

A piece of work is cards, goal, ties and threads, as in 12,margin,discard,1.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.release import RELEASE, ROOT, checked_out
from benchmarks.timing import Race, report

WORK = "12,margin,discard,1", "12,margin,discard,2", "13,margin,discard,2", "10,win,discard,1", "10,win,carry,1"
SOLVE = """
import resource, sys
from kibitz import goofspiel
cards, goal, ties, threads = sys.argv[1].split(",")
solution = goofspiel.solve(int(cards), goal=goal, ties=ties, threads=int(threads), fresh=True, memory="1GB")
print(solution.games / solution.seconds, solution.seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def solve(source: Path, work: str) -> tuple[float, ...]:
    """Matrix games a second, seconds without compiling, and the most megabytes held."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PYTHONPATH": str(source), "KIBITZ_HOME": home}
        return tuple(map(float, subprocess.check_output([sys.executable, "-c", SOLVE, work], env=environment).split()))


def main(commit: str = RELEASE, rounds: str = "3", *work: str) -> None:
    races = []
    with checked_out(commit) as earlier:
        for each in work or WORK:
            turns = [[solve(tree / "src", each) for tree in (ROOT, earlier)] for _ in range(int(rounds))]
            ours, theirs = map(max, zip(*turns, strict=True))
            print(f"{each}: {ours[1]:.1f} s and {ours[2]:.0f} MB, against {theirs[1]:.1f} s and {theirs[2]:.0f} MB")
            races.append(Race(each, ours[0], commit, theirs[0]))
    report(*races)


if __name__ == "__main__":
    main(*sys.argv[1:])
