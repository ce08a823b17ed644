"""Train a game's network by self-play, and ship it if it passes the gate. It needs the `train` extra.

    python -m training poker --steps 26000 --checkpoint poker.npz

Run again with the same checkpoint, it goes on from where it stopped.
"""

import argparse
from importlib import import_module
from pathlib import Path

from kibitz.core.machine import cores
from training.export import promote
from training.selfplay import new_learner, train

parser = argparse.ArgumentParser(
    "python -m training", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
)
parser.add_argument("game", choices=["poker"])
parser.add_argument("--steps", type=int, required=True)
parser.add_argument("--checkpoint", type=Path, required=True)
parser.add_argument("--file", type=Path, help="the weights to beat and replace; by default, the shipped ones")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--threads", type=int, default=cores())
asked = parser.parse_args()
game = import_module(f"training.games.{asked.game}")
learner = new_learner(game, asked.seed, asked.checkpoint)
train(game, learner, asked.steps, asked.seed, asked.threads, asked.checkpoint)
passed, duels, mean, error = promote(game, learner, asked.file or game.FILE)
print(f"{'Promoted' if passed else 'Not promoted'}: {mean:+.3f} ± {error:.3f} over {duels:,} duels.")
