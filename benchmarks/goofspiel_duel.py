"""`perfect` for the win against `perfect` for the margin, in random order with ties discarded.

python -m benchmarks.goofspiel_duel exact CARDS...
python -m benchmarks.goofspiel_duel sampled GAMES    # 13 cards, after `kibitz solve --whole` for both goals
"""

import sys
from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy import stats

from kibitz.core.bits import lowest, nth, without_lowest
from kibitz.core.jit import inlined, kernel
from kibitz.games.goofspiel.solver.analysis import LEAST_PROBABILITY, MARGIN_WEIGHT, analyse
from kibitz.games.goofspiel.solver.layers import situations
from kibitz.games.goofspiel.solver.layers.induction import induce
from kibitz.games.goofspiel.solver.layers.pairs import hands_of, pairs_after
from kibitz.games.goofspiel.solver.layers.plan import plan
from kibitz.games.goofspiel.solver.layers.situations import BEATEN, FIRST_OPEN, VICTORIOUS
from kibitz.games.goofspiel.solver.position import Position, Variant
from kibitz.games.goofspiel.solver.simplex.single import solve_matrix

FOR_THE_WIN, FOR_THE_MARGIN = (Variant(shuffled=True, carry=False, win=win) for win in (True, False))
MOST_LEAD = 2 * 91  # after a round, so perhaps past all that is left


def opening(cards, variant=FOR_THE_WIN):
    ranks = tuple(range(1, cards + 1))
    return Position(variant, ranks, ranks, None, ranks)


def columns_of(layer, points):
    """[prize set, lead]: the layer's column. Negative leads count from the end."""
    leads = np.append(np.arange(MOST_LEAD + 1), np.arange(-MOST_LEAD, 0))
    columns = np.where(leads > 0, VICTORIOUS, BEATEN) * np.ones((len(points), 1), np.int32)
    prizes, _, lead = situations.unpack(layer.grid.situations[FIRST_OPEN:])
    columns[prizes, lead] = FIRST_OPEN + np.arange(len(prizes))
    return columns


def exact(cards):
    """The chances that the player for the margin loses, draws and wins, by following every position's chance."""
    root = opening(cards)
    steps = plan(root, with_root=True)
    results = induce(root, steps)
    margins = induce(root.under(FOR_THE_MARGIN), plan(root.under(FOR_THE_MARGIN)))
    points, prizes, ends = situations.totals(results.prizes), np.array(results.prizes), np.zeros(2)
    chances = np.zeros((2, steps[0].grid.starts[-1]))  # [whether the player for the win has the pair's second hand]
    chances[0, FIRST_OPEN] = 1
    for step, below in pairwise(steps):
        later = np.zeros((2, below.grid.starts[-1]))
        views = [
            (layer.grid.starts, layer.values, columns_of(layer, points))
            for layer in (results.layers[below.cards], margins.layers[below.cards])
        ]
        keys = situations.unpack(step.grid.situations)
        _play_a_round(step.cards, step.grid, keys[0], keys[2], prizes, chances, below.grid.pairs, *views, later)
        for outcome in BEATEN, VICTORIOUS:
            ends[outcome] += later[0, below.grid.starts[:-1] + outcome].sum()
            ends[outcome] += later[1, below.grid.starts[:-1] + (BEATEN + VICTORIOUS - outcome)].sum()
        chances = later
    return ends[VICTORIOUS], chances[:, FIRST_OPEN:].sum(), ends[BEATEN]


@kernel
def _play_a_round(cards, grid, prize_sets, leads, prizes, chances, later_pairs, results, margins, later):
    (starts, values, columns), (margin_starts, margin_values, margin_columns) = results, margins
    gains, payoffs, places = np.empty((cards, cards)), np.empty((cards, cards)), np.empty((cards, cards), np.int64)
    mine, spare, known = np.empty(cards), np.empty(cards), np.empty((len(columns), len(prizes), cards))
    for row in range(len(grid.pairs)):
        for second in range(2):
            hands = hands_of(grid.pairs[row])
            my_hand, their_hand = (hands[1], hands[0]) if second else hands
            pairs, sides = pairs_after(my_hand, their_hand)
            rows, outcomes = np.searchsorted(later_pairs, pairs), _outcomes(my_hand, their_hand, cards)
            known[:, :, 0] = -1.0
            for column in range(FIRST_OPEN, grid.starts[row + 1] - grid.starts[row]):
                chance, lead = chances[second, grid.starts[row] + column] / cards, leads[column] * (1 - 2 * second)
                upcards = prize_sets[column] if chance else 0
                while upcards:
                    upcard, upcards = lowest(upcards), without_lowest(upcards)
                    left, theirs = prize_sets[column] ^ 1 << upcard, known[prize_sets[column], upcard]
                    for i in range(cards):
                        for j in range(cards):
                            side, gain = sides[i, j], outcomes[i, j] * prizes[upcard]
                            gains[i, j] = (
                                gain + side * margin_values[margin_starts[rows[i, j]] + margin_columns[left, 0]]
                            )
                            places[i, j] = starts[rows[i, j]] + columns[left, side * (lead + gain)]
                            payoffs[i, j] = (side * values[places[i, j]] + 1) / 2
                    if theirs[0] < 0:
                        _strategy(np.ascontiguousarray(-gains.T), theirs, spare)
                    weight = MARGIN_WEIGHT / (gains.max() - gains.min() or 1.0)
                    for i in range(cards):
                        for j in range(cards):
                            payoffs[i, j] += weight * gains[i, j]
                    _strategy(payoffs, mine, spare)
                    for i in range(cards):
                        for j in range(cards if mine[i] else 0):
                            later[int(sides[i, j] < 0), places[i, j]] += chance * mine[i] * theirs[j]


@inlined
def _outcomes(mine, theirs, cards):
    outcomes = np.empty((cards, cards), np.int64)
    for i in range(cards):
        for j in range(cards):
            outcomes[i, j] = (nth(mine, i) > nth(theirs, j)) - (nth(mine, i) < nth(theirs, j))
    return outcomes


@inlined
def _strategy(payoffs, mix, spare):
    solve_matrix(payoffs, mix, spare)
    for bid in range(len(mix)):
        mix[bid] *= mix[bid] >= LEAST_PROBABILITY
    mix /= mix.sum()


def sampled(games, cards=13, seed=0):
    """The expected result of the player for the win, and its 95% interval's half-width.

    A game counts as a half plus what each of the other's mixes gave away, which has the result's mean without its luck.
    """
    rng, scores = np.random.default_rng(seed), np.full(games, 0.5)
    for game in range(games):
        position = opening(cards)
        while position.prizes:
            position = position.turned(int(rng.choice(position.prizes)))
            ours = analyse(position)
            rival = analyse(replace(position.under(FOR_THE_MARGIN), mine=position.theirs, theirs=position.mine))
            assert ours.exact, "solve the whole game first"
            mine, theirs = (np.array([*side.strategy.values()]) for side in (ours, rival))
            scores[game] += mine @ ours.payoffs @ theirs - ours.value
            position = position.after(
                int(rng.choice(position.mine, p=mine)), int(rng.choice(position.theirs, p=theirs))
            )
    return scores.mean(), stats.t.ppf(0.975, games - 1) * stats.sem(scores)


if __name__ == "__main__":
    method, *numbers = sys.argv[1:]
    for number in map(int, numbers):
        if method == "exact":
            print(
                "{} cards: the player for the margin loses {:.2%}, draws {:.2%} and wins {:.2%}".format(
                    number, *exact(number)
                ),
                flush=True,
            )
        else:
            print("The player for the win scores {:.2%} ± {:.2%}".format(*sampled(number)))
