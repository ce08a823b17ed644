"""Train the Hearts policy by self-play, and write it into the package: python -m training.hearts

The method is REINFORCE with a linear baseline and Adam. It is seeded, and runs on one core.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np

from kibitz.ai.weights import save_weights
from kibitz.core.bits import lowest, without_lowest
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng, fraction, new_rng
from kibitz.games.hearts.ai.features import CARD_FEATURES, FEATURE_VALUES, SITUATION_FEATURES, TASKS
from kibitz.games.hearts.ai.policy import (
    FILE,
    NETWORK,
    ONE,
    UNITS,
    VERSION,
    WORKSPACE,
    activity,
    distinct,
    evaluate,
    softmax,
)
from kibitz.games.hearts.rules.deal import new_state
from kibitz.games.hearts.rules.kernels import (
    MOON_POINTS,
    NOBODY,
    PASS_SIZE,
    SEATS,
    is_over,
    lay,
    legal,
    score,
    set_pass_aside,
    shooter,
    worth,
)
from kibitz.games.hearts.rules.options import SHIFTS, HeartsOptions
from kibitz.games.hearts.rules.random_play import deal_out

# Chosen by short trial runs, each judged against the last one's policy.
STEPS = 4000
DEALS_A_TABLE = 125  # in each step, at each of the sixteen tables
RATE = 0.015  # Adam's, at the start; it falls in a straight line to nothing
WARM_UP = 20  # steps
BASELINE_RATE = 0.0005
ENTROPY_COEF = 0.5, 0.08  # points paid for a nat of entropy, at the start and at the end
MOON_BONUS = 50.0  # extra points for a moon at the start, or the policy learns to duck before it finds one
BONUS_FADES = 0.1  # by this share of the steps
DECAY = 0.01
SMALLEST_GRAD = 0.01  # fainter ones are not worth their time
HEAVIEST = 5.9  # the sum of one row from each feature must fit 16 bits

GRADIENT = np.dtype([(layer, "f4", NETWORK[layer].shape) for layer in NETWORK.names], align=True)
DECISION = np.dtype([("place", "i8"), ("banked", "i8")])
MOST_DECISIONS = 64


@borrowing
def _decide(network: Struct, workspace: Struct, made: Struct, deal: Struct, seat: int, hand: int, cards: int, rng: Rng):
    evaluate(network, workspace, deal, seat, hand, cards)
    softmax(workspace, 1.0)
    made.place, made.banked, lot = 0, worth(deal, deal.taken[seat]), fraction(rng)
    while made.place + 1 < workspace.count and lot >= workspace.scores[made.place]:
        lot -= workspace.scores[made.place]
        made.place += 1
    return workspace.cards[made.place]


@borrowing
def _play(network: Struct, workspaces: Array, decisions: Array, deal: Struct, rng: Rng) -> int:
    """Play a deal by the policy's chances, and return how many decisions it held."""
    count = 0
    for seat in range(SEATS if deal.turn == NOBODY else 0):
        hand = deal.hands[seat]
        for _ in range(PASS_SIZE):
            hand ^= 1 << _decide(
                network, workspaces[count], decisions[count], deal, seat, hand, distinct(deal, hand), rng
            )
            count += 1
        set_pass_aside(deal, seat, deal.hands[seat] ^ hand)
    while not is_over(deal):
        cards, seat = distinct(deal, legal(deal)), deal.turn
        if without_lowest(cards):
            lay(deal, _decide(network, workspaces[count], decisions[count], deal, seat, deal.hands[seat], cards, rng))
            count += 1
        else:
            lay(deal, lowest(cards))
    return count


@borrowing
def _advantage(baseline: Array, workspace: Struct, cost: float) -> float:
    """How many points better the rest of the deal went than the situation promised. The baseline learns from it."""
    surprise = -cost
    for feature in range(SITUATION_FEATURES):
        surprise += baseline[workspace.task, feature, workspace.situation[feature]]
    for feature in range(SITUATION_FEATURES):
        baseline[workspace.task, feature, workspace.situation[feature]] -= BASELINE_RATE * surprise
    return surprise


@borrowing
def _reinforce(
    network: Struct, gradient: Struct, workspace: Struct, logit_grads: Array, unit_grads: Array, total: Array
) -> None:
    """Add the gradient that moves each card's score by its push."""
    task = workspace.task
    total[:] = 0
    for place in range(workspace.count):
        logit_grad = np.float32(logit_grads[place] / ONE)
        if abs(logit_grads[place]) < SMALLEST_GRAD:
            continue
        for unit in range(UNITS):
            unit_grads[unit] = activity(network, workspace, place, unit)
        for unit in range(len(unit_grads)):
            gradient.output[task, unit] += logit_grad * unit_grads[unit]
        for unit in range(len(unit_grads)):
            unit_grads[unit] = logit_grad * np.float32(network.output[task, unit]) * np.float32(unit_grads[unit] > 0)
        _add(total, unit_grads)
        for feature in range(CARD_FEATURES):
            _add(gradient.traits[task, feature, workspace.traits[place, feature]], unit_grads)
    for feature in range(SITUATION_FEATURES):
        _add(gradient.situation[task, feature, workspace.situation[feature]], total)


@borrowing
def _add(row: Array, unit_grads: Array) -> None:
    # Over `len(unit_grads)`, not UNITS: LLVM unrolls a short loop of known length instead of vectorising it.
    for unit in range(len(unit_grads)):
        row[unit] += unit_grads[unit]


@borrowing
def _logit_grads(workspace: Struct, chosen: int, advantage: float, entropy_coef: float, logit_grads: Array) -> None:
    entropy = 0.0
    for place in range(workspace.count):
        logit_grads[place] = -np.log(workspace.scores[place] + 1e-12)
        entropy += workspace.scores[place] * logit_grads[place]
    for place in range(workspace.count):
        chance = workspace.scores[place]
        logit_grads[place] = advantage * ((place == chosen) - chance) + entropy_coef * chance * (
            logit_grads[place] - entropy
        )


@kernel
def self_play(
    networks: Array, gradients: Array, baseline: Array, deals: Array, rng: Rng, entropy_coef: float, moon_bonus: float
) -> int:
    """Play some deals at one table, and add up their gradient. Returns the number of moons."""
    deal, deck, workspaces = deals[0], np.arange(52), np.zeros(MOST_DECISIONS, WORKSPACE)
    decisions, logit_grads, moons = np.zeros(MOST_DECISIONS, DECISION), np.zeros(len(deck)), 0
    unit_grads, total = np.zeros(UNITS, np.float32), np.zeros(UNITS, np.float32)
    for _ in range(DEALS_A_TABLE):
        deal_out(deal, deck, rng)
        count = _play(networks[0], workspaces, decisions, deal, rng)
        moon = shooter(deal) != NOBODY
        moons += moon
        for number in range(count):
            workspace, made = workspaces[number], decisions[number]
            net_points = score(deal, workspace.seat) - moon * MOON_POINTS / 2  # as in search.py
            cost = net_points - made.banked - moon_bonus * (shooter(deal) == workspace.seat)
            _logit_grads(workspace, made.place, _advantage(baseline, workspace, cost), entropy_coef, logit_grads)
            _reinforce(networks[0], gradients[0], workspace, logit_grads, unit_grads, total)
    return moons


@kernel
def adam(weights: Array, rounded: Array, gradient: Array, moments: Array, rate: float) -> None:
    for place in range(len(weights)):
        mean = moments[0, place] = 0.9 * moments[0, place] + 0.1 * gradient[place]
        square = moments[1, place] = 0.99 * moments[1, place] + 0.01 * gradient[place] ** 2 + 1e-20
        weight = weights[place] + rate * (mean / (np.sqrt(square) + 1) - DECAY * weights[place])
        weights[place] = min(max(weight, -HEAVIEST), HEAVIEST)
        rounded[place], gradient[place] = np.rint(weights[place] * ONE), 0


def train(steps: int) -> Array:
    network, gradient, rng = np.zeros(1, NETWORK), np.zeros(1, GRADIENT), new_rng(1)
    start = np.zeros(1, GRADIENT)
    start["output"] = 0.25 * np.resize([1, -1], UNITS)
    start["traits"][0, :, :3] = np.random.default_rng(1).normal(0, 0.2, start["traits"][0, :, :3].shape)
    weights = start.view(np.float32)
    moments, baseline = (
        np.zeros((2, len(weights)), np.float32),
        np.zeros((len(TASKS), SITUATION_FEATURES, FEATURE_VALUES)),
    )
    variants = [{}, {}, {"queen_breaks_hearts": True, "first_trick_points": True}, {"jack_of_diamonds": True}]
    tables = [new_state(HeartsOptions(**variant), direction) for variant, direction in product(variants, SHIFTS)]
    for step in range(steps):
        done = step / steps
        rate = RATE * (1 - done) * min(1, step / WARM_UP)
        adam(weights, network.view(np.int16), gradient.view(np.float32), moments, rate)
        entropy_coef, moon_bonus = (
            np.interp(done, (0, 1), ENTROPY_COEF),
            np.interp(done, (0, BONUS_FADES), (MOON_BONUS, 0)),
        )
        moons = sum(self_play(network, gradient, baseline, table, rng, entropy_coef, moon_bonus) for table in tables)
        if step % (steps // 10) == 0:
            print(f"step {step}: moons in {moons / len(tables) / DEALS_A_TABLE:.1%} of deals", flush=True)
    return network


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--file", type=Path, default=FILE)
    asked = parser.parse_args()
    layers = train(asked.steps)[0]
    save_weights(asked.file, VERSION, {layer: layers[layer] for layer in NETWORK.names})
