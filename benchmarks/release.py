"""The engines beside an earlier commit's: python -m benchmarks.release [COMMIT] [ROUNDS]

Each side has a process of its own, runs its own copy of the benchmarks, and is timed by the processor's clock.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.timing import Race, report

ROOT, RELEASE = Path(__file__).parents[1], "803474c"
# Each does a batch of work, and gives how many units that was.
WORK = {
    "Gin: random deals": "gin.our_deals()",
    "Gin: deadwood": "len(gin.deadwoods(gin.HANDS))",
    "Gin: view and play": "gin.our_decisions()",
    "Hearts: random deals": "hearts.our_deals()",
    "Hearts: view and play": "hearts.our_decisions()",
    "Poker: hands": "poker.our_hands()",
    "Poker: view and play, 2 players": "poker.our_decisions(2)",
    "Poker: view and play, 4 players": "poker.our_decisions(4)",
    "Reading PokerStars hands": "len(histories.read(stars).hands)",
    "Reading PHH hands": "len(histories.read(phh).hands)",
    **{
        f"{game.title()}: batch steps": f"environments.our_steps(batch.env('{game}', environments.GAMES, seed=1))"
        for game in ("goofspiel", "gin", "hearts", "poker")
    },
}
WORKER = """
import itertools, re, sys, time
from benchmarks import environments, gin, hearts, poker
from benchmarks.histories import SAMPLE
from kibitz import histories
from kibitz.interop import batch
numbers = itertools.count(1)
stars = re.sub(rb"(?<= #)[0-9]+(?=:)", lambda _: b"%d" % next(numbers), SAMPLE.read_bytes() * 50)  # or they are repeats
phh = histories.to_phh(histories.read(stars).hands).encode()
for work in sys.stdin:
    start = time.process_time()
    print(eval(work) / (time.process_time() - start), flush=True)
"""


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as tree:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-xC", tree], input=archive, check=True)
        yield Path(tree)


def worker_in(tree: Path) -> subprocess.Popen[str]:
    command, environment = [sys.executable, "-c", WORKER], os.environ | {"PYTHONPATH": str(tree / "src")}
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=tree, env=environment, text=True
    )


def rate_of(worker: subprocess.Popen[str], work: str) -> float:
    print(work, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main(commit: str = RELEASE, rounds: str = "10") -> None:
    races = []
    with checked_out(commit) as earlier, worker_in(ROOT) as ours, worker_in(earlier) as theirs:
        for name, work in WORK.items():
            turns = [(rate_of(ours, work), rate_of(theirs, work)) for _ in range(int(rounds))]
            our_best, their_best = map(max, zip(*turns, strict=True))
            races.append(Race(name, our_best, commit, their_best))
    report(*races)


if __name__ == "__main__":
    main(*sys.argv[1:])
