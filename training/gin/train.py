"""Train the gin expert for one way of scoring, on one core.

    OPENBLAS_NUM_THREADS=1 python -m training.gin.train house --rounds 1200
    OPENBLAS_NUM_THREADS=1 python -m training.gin.train standard --rounds 150

Each round plays a few hundred deals, against itself and against `textbook` with and without its finer maxims.
"""

import argparse
from collections import deque
from pathlib import Path

import numpy as np

from kibitz.core.rng import new_rng
from kibitz.games.gin.ai.belief_sampler import HAND_WEIGHTS
from kibitz.games.gin.ai.evaluate import WORKSPACE
from kibitz.games.gin.ai.textbook import ALL_MAXIMS
from kibitz.games.gin.ai.weights import FOLDER, save_workspace
from kibitz.games.gin.rules.kernels import DEAL
from kibitz.games.gin.rules.match import RULES
from kibitz.games.gin.rules.state import new_state
from training.gin.belief_examples import REACH, card_examples, count_classes, hand_examples
from training.gin.learner import Learner
from training.gin.selfplay import EXAMPLE, self_play, tabulate_chances

EXAMPLES = 4096  # in a round
POSITIONS = EXAMPLES // 2  # a turn yields two examples at most
CARD_EXAMPLES = 12 * POSITIONS
REVISIONS = 3  # earlier rounds that are gone over again in each
GUIDED_ROUNDS = 20  # played by the book, so that learning starts from sane deals
REMEMBERED_ROUNDS = 10
RATE = 1.5e-3  # at first; it falls steadily to nothing
TYPICAL_MARGIN = 25
FITTING_PASSES = 8
PRIOR_COUNT = 5  # keeps a rare class's weight from jumping about
REPORTS = 20


class Trainer:
    def __init__(self, options, seed):
        self.workspaces, self.preset = np.zeros(1, WORKSPACE), new_state(options)
        self.chance, self.rng = np.random.default_rng(seed), new_rng(seed)
        self.values = Learner(self.workspaces[0]["net"], self.chance, TYPICAL_MARGIN)
        self.cards, self.hands, self.dangers = (
            Learner(self.workspaces[0]["beliefs"][name], self.chance) for name in ("card_net", "hand_net", "danger_net")
        )
        self.examples, self.positions, self.outcomes = (deque(maxlen=REMEMBERED_ROUNDS) for _ in range(3))

    def play(self, guided):
        examples = np.zeros(EXAMPLES + 1, EXAMPLE)
        positions, self.replies = np.zeros(POSITIONS, DEAL), np.zeros(POSITIONS, int)
        outcomes = self_play(self.workspaces, self.preset, self.rng, guided, examples, positions, self.replies)
        self.outcomes.append(outcomes)
        self.examples.append((examples["rows"][:EXAMPLES], examples["targets"][:EXAMPLES]))
        self.positions.append(positions)

    def learn(self, rate, standardise):
        cards, hands = self.cards.blank_examples(CARD_EXAMPLES), self.hands.blank_examples(POSITIONS)
        dangers = self.dangers.blank_examples(REACH * POSITIONS)
        card_examples(self.workspaces, self.positions[-1], self.replies, self.rng, *cards)
        hand_examples(self.workspaces, self.positions[-1], *hands, *dangers)
        for _ in range(0 if standardise else REVISIONS):
            self.values.learn(*self.examples[self.chance.integers(len(self.examples))], rate)
        batches = {self.cards: cards, self.hands: hands, self.dangers: dangers, self.values: self.examples[-1]}
        for learner, (rows, targets) in batches.items():
            if standardise:
                learner.standardise(rows)
            learner.learn(rows, targets, rate)

    def fit_chances(self):
        points = np.concatenate(self.outcomes)[:, 1:]
        tabulate_chances(self.workspaces, points[points.any(1)])

    def fit_hand_weights(self):
        """Iterative proportional fitting, until sampled hands have the deadwood of real ones."""
        positions = np.concatenate(self.positions)
        real = self._tally(positions, sampling=False)
        for name in HAND_WEIGHTS.names:
            self.workspaces["hand_weights"][name] = 1
        for name in HAND_WEIGHTS.names * FITTING_PASSES:
            sampled = self._tally(positions, sampling=True)
            self.workspaces["hand_weights"][name] *= (real[name] + PRIOR_COUNT) / (sampled[name] + PRIOR_COUNT)

    def _tally(self, positions, sampling):
        tallies = np.zeros(1, HAND_WEIGHTS)
        count_classes(self.workspaces, positions, self.rng, sampling, tallies)
        return tallies

    def margin(self):
        """Points a deal against `textbook` lately, exploring moves and odd rules included."""
        opponents, own, theirs = np.concatenate(self.outcomes).T
        return (own - theirs)[opponents == ALL_MAXIMS].mean()


def train(trainer, rounds):
    for number in range(rounds):
        trainer.play(guided=number < GUIDED_ROUNDS)
        trainer.learn(RATE * (1 - number / rounds), standardise=number < GUIDED_ROUNDS)
        if number in (0, GUIDED_ROUNDS, rounds // 4):
            trainer.fit_chances()
        if (number + 1) % max(rounds // REPORTS, 1) == 0:
            print(f"Round {number + 1}: {trainer.margin():+.2f} points a deal against textbook", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("preset", choices=RULES.presets)
    parser.add_argument("--rounds", type=int, required=True)
    parser.add_argument("--folder", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    options = RULES.options(arguments.preset)
    trainer = Trainer(options, seed=1)
    train(trainer, arguments.rounds)
    trainer.fit_hand_weights()
    save_workspace(trainer.workspaces, arguments.folder / f"{options.scoring}.npz")
