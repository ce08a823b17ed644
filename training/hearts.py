"""Train the Hearts policy by self-play, and write it into the package: python -m training.hearts

The method is REINFORCE with a linear baseline and Adam. It is seeded, and runs on one core.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np

from kibitz.core.bits import lowest, without_lowest
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng, fraction, new_rng
from kibitz.games.hearts.ai.features import CARD_SENSES, READINGS, SITUATION_SENSES, TASKS
from kibitz.games.hearts.ai.policy import FILE, MIND, NETWORK, ONE, UNITS, VERSION, activity, consider, distinct, weigh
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
    seal,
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
CURIOSITY = 0.5, 0.08  # points paid for a nat of entropy, at the start and at the end
MOON_LURE = 50.0  # extra points for a moon at the start, or the policy learns to duck before it finds one
LURE_FADES = 0.1  # by this share of the steps
DECAY = 0.01
FAINTEST_PUSH = 0.01  # fainter ones are not worth their time
HEAVIEST = 5.9  # the sum of one row from each sense must fit 16 bits

GRADIENT = np.dtype([(layer, "f4", NETWORK[layer].shape) for layer in NETWORK.names], align=True)
DECISION = np.dtype([("place", "i8"), ("banked", "i8")])
MOST_DECISIONS = 64


@borrowing
def _decide(network: Struct, mind: Struct, made: Struct, deal: Struct, seat: int, hand: int, cards: int, rng: Rng):
    consider(network, mind, deal, seat, hand, cards)
    weigh(mind, 1.0)
    made.place, made.banked, lot = 0, worth(deal, deal.taken[seat]), fraction(rng)
    while made.place + 1 < mind.count and lot >= mind.scores[made.place]:
        lot -= mind.scores[made.place]
        made.place += 1
    return mind.cards[made.place]


@borrowing
def _play(network: Struct, minds: Array, decisions: Array, deal: Struct, rng: Rng) -> int:
    """Play a deal by the policy's chances, and return how many decisions it held."""
    count = 0
    for seat in range(SEATS if deal.turn == NOBODY else 0):
        hand = deal.hands[seat]
        for _ in range(PASS_SIZE):
            hand ^= 1 << _decide(network, minds[count], decisions[count], deal, seat, hand, distinct(deal, hand), rng)
            count += 1
        seal(deal, seat, deal.hands[seat] ^ hand)
    while not is_over(deal):
        cards, seat = distinct(deal, legal(deal)), deal.turn
        if without_lowest(cards):
            lay(deal, _decide(network, minds[count], decisions[count], deal, seat, deal.hands[seat], cards, rng))
            count += 1
        else:
            lay(deal, lowest(cards))
    return count


@borrowing
def _advantage(baseline: Array, mind: Struct, cost: float) -> float:
    """How many points better the rest of the deal went than the situation promised. The baseline learns from it."""
    surprise = -cost
    for sense in range(SITUATION_SENSES):
        surprise += baseline[mind.task, sense, mind.situation[sense]]
    for sense in range(SITUATION_SENSES):
        baseline[mind.task, sense, mind.situation[sense]] -= BASELINE_RATE * surprise
    return surprise


@borrowing
def _reinforce(network: Struct, gradient: Struct, mind: Struct, pushes: Array, flow: Array, total: Array) -> None:
    """Add the gradient that moves each card's score by its push."""
    task = mind.task
    total[:] = 0
    for place in range(mind.count):
        push = np.float32(pushes[place] / ONE)
        if abs(pushes[place]) < FAINTEST_PUSH:
            continue
        for unit in range(UNITS):
            flow[unit] = activity(network, mind, place, unit)
        for unit in range(len(flow)):
            gradient.output[task, unit] += push * flow[unit]
        for unit in range(len(flow)):
            flow[unit] = push * np.float32(network.output[task, unit]) * np.float32(flow[unit] > 0)
        _add(total, flow)
        for sense in range(CARD_SENSES):
            _add(gradient.traits[task, sense, mind.traits[place, sense]], flow)
    for sense in range(SITUATION_SENSES):
        _add(gradient.situation[task, sense, mind.situation[sense]], total)


@borrowing
def _add(row: Array, flow: Array) -> None:
    # Over `len(flow)`, not UNITS: LLVM unrolls a short loop of known length instead of vectorising it.
    for unit in range(len(flow)):
        row[unit] += flow[unit]


@borrowing
def _pushes(mind: Struct, chosen: int, advantage: float, curiosity: float, pushes: Array) -> None:
    entropy = 0.0
    for place in range(mind.count):
        pushes[place] = -np.log(mind.scores[place] + 1e-12)
        entropy += mind.scores[place] * pushes[place]
    for place in range(mind.count):
        chance = mind.scores[place]
        pushes[place] = advantage * ((place == chosen) - chance) + curiosity * chance * (pushes[place] - entropy)


@kernel
def practise(
    networks: Array, gradients: Array, baseline: Array, deals: Array, rng: Rng, curiosity: float, lure: float
) -> int:
    """Play some deals at one table, and add up their gradient. Returns the number of moons."""
    deal, deck, minds = deals[0], np.arange(52), np.zeros(MOST_DECISIONS, MIND)
    decisions, pushes, moons = np.zeros(MOST_DECISIONS, DECISION), np.zeros(len(deck)), 0
    flow, total = np.zeros(UNITS, np.float32), np.zeros(UNITS, np.float32)
    for _ in range(DEALS_A_TABLE):
        deal_out(deal, deck, rng)
        count = _play(networks[0], minds, decisions, deal, rng)
        moon = shooter(deal) != NOBODY
        moons += moon
        for number in range(count):
            mind, made = minds[number], decisions[number]
            net_points = score(deal, mind.seat) - moon * MOON_POINTS / 2  # as in search.py
            cost = net_points - made.banked - lure * (shooter(deal) == mind.seat)
            _pushes(mind, made.place, _advantage(baseline, mind, cost), curiosity, pushes)
            _reinforce(networks[0], gradients[0], mind, pushes, flow, total)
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
    moments, baseline = np.zeros((2, len(weights)), np.float32), np.zeros((len(TASKS), SITUATION_SENSES, READINGS))
    variants = [{}, {}, {"queen_breaks_hearts": True, "first_trick_points": True}, {"jack_of_diamonds": True}]
    tables = [new_state(HeartsOptions(**variant), direction) for variant, direction in product(variants, SHIFTS)]
    for step in range(steps):
        done = step / steps
        rate = RATE * (1 - done) * min(1, step / WARM_UP)
        adam(weights, network.view(np.int16), gradient.view(np.float32), moments, rate)
        curiosity, lure = np.interp(done, (0, 1), CURIOSITY), np.interp(done, (0, LURE_FADES), (MOON_LURE, 0))
        moons = sum(practise(network, gradient, baseline, table, rng, curiosity, lure) for table in tables)
        if step % (steps // 10) == 0:
            print(f"step {step}: moons in {moons / len(tables) / DEALS_A_TABLE:.1%} of deals", flush=True)
    return network


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--file", type=Path, default=FILE)
    asked = parser.parse_args()
    layers = train(asked.steps)[0]
    np.savez_compressed(asked.file, version=VERSION, **{layer: layers[layer] for layer in NETWORK.names})
