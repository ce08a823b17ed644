"""Train the gin expert for one way of scoring, on one core.

    OPENBLAS_NUM_THREADS=1 python -m training.gin house --rounds 600
    OPENBLAS_NUM_THREADS=1 python -m training.gin standard --rounds 200

Each round plays about a thousand deals, against itself and against `textbook` with and without its finer maxims.
"""

import argparse
from collections import deque
from pathlib import Path

import numpy as np

from kibitz.dice import new_dice
from kibitz.games.gin.judgement import MIND
from kibitz.games.gin.kernels import DEAL
from kibitz.games.gin.learned import FOLDER, save_mind
from kibitz.games.gin.rules import RULES
from kibitz.games.gin.state import new_state
from kibitz.games.gin.textbook import ALL_MAXIMS
from kibitz.games.gin.worlds import SHAPES
from training.gin_network import Learner
from training.gin_play import card_examples, count_shapes, play_for_examples, tabulate_chances

EXAMPLES = 16_384  # in a round
GUIDED_ROUNDS = 4  # played by the book, so that learning starts from sane deals
REMEMBERED_ROUNDS = 20
RATE = 1.5e-3  # at first; it falls steadily to nothing
TYPICAL_MARGIN = 25
SHAPE_PASSES = 8
SHAPE_POSITIONS = 50_000
PRIOR_COUNT = 5  # keeps a rare shape's weight from jumping about
REPORTS = 20


class Trainer:
    def __init__(self, options, seed):
        self.minds, self.preset = np.zeros(1, MIND), new_state(options)
        self.chance, self.dice = np.random.default_rng(seed), new_dice(seed)
        self.values = Learner(self.minds[0]["net"], self.chance, TYPICAL_MARGIN)
        self.beliefs = Learner(self.minds[0]["beliefs"]["net"], self.chance)
        self.examples, self.positions, self.outcomes = (deque(maxlen=REMEMBERED_ROUNDS) for _ in range(3))

    def play(self, guided):
        rows, targets = np.zeros((EXAMPLES, len(self.values.mean)), "f4"), np.zeros(EXAMPLES, "f4")
        positions = np.zeros(EXAMPLES // 2, DEAL)
        self.outcomes.append(play_for_examples(self.minds, self.preset, self.dice, guided, rows, targets, positions))
        self.examples.append((rows, targets))
        self.positions.append(positions)

    def learn(self, rate, standardise):
        clues, facts = np.zeros((EXAMPLES // 2, len(self.beliefs.mean)), "f4"), np.zeros((EXAMPLES // 2, 2), "f4")
        card_examples(self.minds, self.positions[-1], self.dice, clues, facts)
        if standardise:
            self.values.standardise(self.examples[-1][0])
            self.beliefs.standardise(clues)
        self.beliefs.learn(clues, facts, rate)
        self.values.learn(*self.examples[self.chance.integers(len(self.examples))], rate)
        self.values.learn(*self.examples[-1], rate)

    def fit_chances(self):
        points = np.concatenate(self.outcomes)[:, 1:]
        tabulate_chances(self.minds, points[points.any(1)])

    def fit_shapes(self):
        """Iterative proportional fitting, until imagined hands have the shapes of real ones."""
        positions = np.concatenate(self.positions)[-SHAPE_POSITIONS:]
        real = self._tally(positions, imagined=False)
        for name in SHAPES.names:
            self.minds["shapes"][name] = 1
        for name in SHAPES.names * SHAPE_PASSES:
            imagined = self._tally(positions, imagined=True)
            self.minds["shapes"][name] *= (real[name] + PRIOR_COUNT) / (imagined[name] + PRIOR_COUNT)

    def _tally(self, positions, imagined):
        tallies = np.zeros(1, SHAPES)
        count_shapes(self.minds, positions, self.dice, imagined, tallies)
        return tallies

    def margin(self):
        """Points a deal against `textbook` lately, exploring moves and odd rules included."""
        opponents, own, theirs = np.concatenate(self.outcomes).T
        return (own - theirs)[opponents == ALL_MAXIMS].mean()


def train(trainer, rounds):
    for number in range(rounds):
        trainer.play(guided=number < GUIDED_ROUNDS)
        trainer.learn(RATE * (1 - number / rounds), standardise=number < GUIDED_ROUNDS)
        if number in (0, rounds // 4):
            trainer.fit_chances()
        if (number + 1) % max(rounds // REPORTS, 1) == 0:
            print(f"Round {number + 1}: {trainer.margin():+.2f} points a deal against textbook", flush=True)
    trainer.fit_shapes()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("preset", choices=RULES.presets)
    parser.add_argument("--rounds", type=int, required=True)
    parser.add_argument("--folder", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    options = RULES.options(arguments.preset)
    trainer = Trainer(options, seed=1)
    train(trainer, arguments.rounds)
    save_mind(trainer.minds, arguments.folder / f"{options.scoring}.npz")
