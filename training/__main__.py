"""Train a game's network by self-play, and ship it if it passes the gate. It needs the `train` extra.

    python -m training hearts --steps 140000 --checkpoint hearts.npz

Run again with the same checkpoint, it goes on from where it stopped.
"""

import argparse
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from kibitz.core.cluster import connected
from kibitz.core.errors import KibitzError
from kibitz.core.machine import cores
from training.export import promote
from training.selfplay import Run, training_of

parser = argparse.ArgumentParser(
    "python -m training", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
)
parser.add_argument("game", choices=["gin", "oklahoma", "hearts", "hearts_variants", "poker", "poker_variants"])
parser.add_argument("--steps", type=int, required=True)
parser.add_argument("--checkpoint", type=Path, required=True)
parser.add_argument("--file", type=Path, help="the weights to beat and replace; by default, the shipped ones")
parser.add_argument("--start", type=Path, help="a weights file to go on from, at its own step")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--bfloat16", action="store_true", help="twice as fast on hardware that has it, and slow elsewhere")
parser.add_argument("--gate-only", action="store_true", help="try the checkpoint as it stands, while a run goes on")
parser.add_argument("--no-worse", action="store_true", help="pass level weights, whose gain an attacker has shown")
where = parser.add_mutually_exclusive_group()
where.add_argument("--threads", type=int, default=cores(), help="for self-play")
where.add_argument("--scheduler", help="a Dask scheduler's address, for self-play; start its workers in a clone")
where.add_argument("--lockstep", type=int, metavar="TABLES", help="self-play on the GPU; it needs the `gpu` extra")


@contextmanager
def actors(threads: int, scheduler: str | None) -> Iterator[Executor]:
    if scheduler:
        with connected(scheduler) as client:
            yield client.get_executor(pure=False)
    else:
        with ThreadPoolExecutor(threads) as pool:
            yield pool


def main(arguments: list[str]) -> None:
    asked = parser.parse_args(arguments)
    if asked.start and not asked.start.is_file():
        parser.error(f"There is no file at {asked.start}. --start takes a network's weights file.")
    game = training_of(asked.game)
    if asked.lockstep is not None and not (game.lockstep and asked.lockstep > 0):
        parser.error("--lockstep takes a number of tables, such as 65536, and serves only Hearts and gin.")
    run = Run(game, asked.steps, asked.checkpoint, asked.seed, asked.bfloat16, asked.start, asked.lockstep)
    if not asked.gate_only:
        with actors(asked.threads, asked.scheduler) as executor:
            run.train(executor)
    verdict = promote(run, asked.file or game.file, asked.no_worse)
    print(f"{'Promoted' if verdict.passed else 'Not promoted'}: {verdict}.")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KibitzError as error:
        parser.exit(2, f"{error}\n")
