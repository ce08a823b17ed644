"""Learn four-card Goofspiel by self-play, and watch the exact exploitability fall: python examples/self_play.py

The method is regret matching+, from sampled games. Each position bids its cards in proportion to how much it regrets
not having bid them. That strategy circles the equilibrium, and its average closes in.
"""

import numpy as np

import kibitz

CARDS, GAMES = 4, 1024
EXPLORATION = 0.1  # the share of bids made at random, so that every card is still tried; picked on seed 0


class Learner:
    """A table with a row for each position: both hands, the upcard and the prizes to come, as one binary number."""

    def __init__(self):
        self.regrets, self.average = np.zeros((2, 2 ** (4 * CARDS), CARDS))

    def mix(self, rows, masks):
        return shares(self.regrets[rows], masks)

    def learn(self, rows, masks, bids, gains, weight):
        met, first, which = np.unique(rows, return_index=True, return_inverse=True)
        mix, sums = self.mix(met, masks[first]), np.zeros((len(met), CARDS))
        surprises = gains - (np.bincount(which, gains) / np.bincount(which))[which]
        np.add.at(sums, (which, bids), surprises)
        values = np.divide(sums, explored(mix, masks[first]), out=sums, where=masks[first] == 1)
        self.regrets[met] = np.maximum(self.regrets[met] + values - (mix * values).sum(axis=1, keepdims=True), 0)
        self.average[met] += weight * mix

    def probabilities(self, view):
        """This makes it a strategy that `exploit` can measure."""
        piles = view.hands[view.seat], view.hands[1 - view.seat], [view.upcard], view.prizes
        flags = np.array([[card in pile for card in range(1, CARDS + 1)] for pile in piles])
        return dict(enumerate(shares(self.average[row_of(flags)], flags[0]), start=1))


def row_of(flags):
    return flags.reshape(*flags.shape[:-2], -1).astype(int) @ 2 ** np.arange(4 * CARDS)


def shares(weights, masks):
    """Chances for the legal bids, which are even if none has any weight."""
    weights = (weights + 1e-12) * masks
    return weights / weights.sum(axis=-1, keepdims=True)


def explored(mix, masks):
    return (1 - EXPLORATION) * mix + EXPLORATION * shares(0, masks)


def play(env, learner, chance):
    """One game at every table. Returns each decision's row, mask and bid, and what its seat went on to gain."""
    step, decisions, rewards = env.reset(), [], []
    while not step.ended.all():
        seen = env.parts(step.observations)
        piles = seen["hands"][:, 0], seen["hands"][:, 1], seen["upcard"], seen["prizes"]
        rows = row_of(np.stack(piles, axis=1)[..., :CARDS])
        mix = explored(learner.mix(rows, step.masks), step.masks)
        bids = (mix / chance.exponential(size=mix.shape)).argmax(axis=1)  # a draw from each row
        decisions.append((rows, step.masks, bids, step.seats))
        step = env.step(bids)
        rewards.append(step.rewards)
    rows, masks, bids, seats = map(np.concatenate, zip(*decisions, strict=True))
    to_come = np.concatenate(np.cumsum(rewards[::-1], axis=0)[::-1])
    return rows, masks, bids, to_come[np.arange(len(seats)), seats]


def train(updates=500, seed=1):
    """Yields the games played so far and what a best response gains, at the start and five times more."""
    env = kibitz.interop.batch.env("goofspiel", GAMES, cards=CARDS, seed=seed)
    learner, chance = Learner(), np.random.default_rng(seed)
    for update in range(updates + 1):
        if update % (updates // 5) == 0:
            yield update * GAMES, kibitz.goofspiel.exploit(learner, CARDS).value
        learner.learn(*play(env, learner, chance), weight=update)


if __name__ == "__main__":
    for games, gain in train():
        print(f"After {games:>9,} games, a best response gains {gain:.3f} points a game.")
