"""Two Dask workers on loopback beside two threads, on the whole 13-card `ross` table.

python -m benchmarks.goofspiel_cluster [CARDS] [ROUNDS]
"""

import hashlib
import os
import sys
import tempfile

from distributed import LocalCluster

from benchmarks.timing import Race, report
from kibitz import goofspiel

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


def solved(cards, **executor):
    """Matrix games a second, and the table's checksum."""
    solution = goofspiel.solve(cards, fresh=True, **executor)
    print(f"{executor}: {solution.seconds:.1f} s", flush=True)
    with solution.path.open("rb") as table:
        return solution.games / solution.seconds, hashlib.file_digest(table, "sha256").hexdigest()


def main(cards: int = 13, rounds: int = 1) -> None:
    threads, workers = [], []
    for _ in range(rounds):
        threads.append(solved(cards, threads=2))
        with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as cluster:
            workers.append(solved(cards, scheduler=cluster.scheduler_address))
    report(Race(f"Matrix games at {cards} cards, two workers", max(workers)[0], "two threads", max(threads)[0]))
    print("The tables are", "the same." if len({checksum for _, checksum in threads + workers}) == 1 else "DIFFERENT.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["KIBITZ_HOME"] = home
        main(*map(int, sys.argv[1:]))
