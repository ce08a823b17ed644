"""Learn the chart by self-play: `python -m training.poker_chart` (about five minutes of one core).

Each walk deals no cards. It takes one seat at a random table, tries all its moves with all its hands at once, and
samples the others' moves from their ranges. Each cell then moves towards the choices that did better, while a weak
pull towards plain pot-odds play keeps the learning from cycling (magnetic mirror descent: Sokota and others, 2023).
"""

import random
import time
from typing import NamedTuple

import numpy as np

from kibitz.ai.weights import save_weights
from kibitz.core.bits import holds
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng, fraction, new_rng
from kibitz.engine.view import Standing
from kibitz.games.poker.ai.abstraction import BUCKETS, DRAW_SIZES
from kibitz.games.poker.ai.book import CHART, VERSION, rounded
from kibitz.games.poker.ai.chart import (
    CHART_SHAPE,
    EDGES,
    ONE_FEWER,
    PAT,
    find_cells,
    look_up,
    move_for,
    stakes,
    usual_raise,
)
from kibitz.games.poker.ai.draw_transitions import DrawTransitions
from kibitz.games.poker.ai.public_belief import EPSILON, PublicBelief
from kibitz.games.poker.ai.ranges import FOLDS, HOLDS, RAISES, RECKLESS, STAYS, follow, move_chance, settle
from kibitz.games.poker.rules.kernels import prospect
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.pots import whole_pot
from kibitz.games.poker.rules.state import DEAL, DRAWING, OVER

STEPS, WALKS = 1200, 300
FIRST_RATE, LAST_RATE = 5.0, 1.0  # logits gained for each pot of advantage
PULL = 0.008  # pots for each logit away from plain play
TRUST = 0.15  # a cell met with this much weight in a step learns at half the rate
ODD_SIZES = 0.3  # the share of free raises that are of a random size, so that the chart knows how to meet them
DEEPEST = 200
CHOICES = 3


class Trail(NamedTuple):
    """The working space at each depth of a walk."""

    deals: Array
    ranges: Array
    cells: Array
    policies: Array
    outcomes: Array  # [depth, move, hand]
    values: Array


@kernel
def _raise_size(deals: Array, rng: Rng) -> int:
    _, _, _, least, most = prospect(deals)
    if least == most:
        return most
    if fraction(rng) > ODD_SIZES:
        return usual_raise(deals)
    return min(most, least + int(whole_pot(deals[0]) * (1 / (fraction(rng) + 0.02) - 1) / 2))


@kernel
def _sample(deals: Array, ranges: Array, draw_transitions: DrawTransitions, policy: Array, rng: Rng) -> int:
    left, last = fraction(rng), STAYS
    for move in range(DRAW_SIZES):
        chance = move_chance(deals, ranges, draw_transitions, policy, move)
        if chance > 0:
            left, last = left - chance, move
            if left < 0:
                break
    return last


@kernel
def _descend(trail: Trail, depth: int, draw_transitions: DrawTransitions, move: int, raise_to: int) -> None:
    trail.deals[depth + 1] = trail.deals[depth]
    trail.ranges[depth + 1] = trail.ranges[depth]
    follow(
        trail.deals[depth + 1 :],
        trail.ranges[depth + 1],
        draw_transitions,
        trail.policies[depth],
        move,
        raise_to,
        EPSILON,
    )


@kernel
def _credit(
    trail: Trail, depth: int, draw_transitions: DrawTransitions, chart: Array, raise_to: int, reach: float, gains: Array
) -> None:
    """Value the node, and add each choice's advantage, in pots, to its cell. The last column holds the weight."""
    deal, outcomes, (pot, added) = trail.deals[depth], trail.outcomes[depth], stakes(trail.deals[depth], raise_to)
    own = trail.ranges[depth, deal.turn]
    for hand in range(BUCKETS):
        cell, value, weight = trail.cells[depth, hand], 0.0, reach * max(0, own[HOLDS, hand] - own[RECKLESS, hand])
        for choice in range(CHOICES):
            value += (
                chart[cell, choice]
                * outcomes[move_for(choice, deal.phase == DRAWING, draw_transitions.counts[hand]), hand]
            )
        for choice in range(CHOICES):
            outcome = outcomes[move_for(choice, deal.phase == DRAWING, draw_transitions.counts[hand]), hand]
            gains[cell, choice] += weight * min(3, max(-3, (outcome - value) / (pot + added)))
        gains[cell, CHOICES] += weight
        trail.values[depth, hand] = value


@kernel
def walk(
    trail: Trail,
    depth: int,
    seat: int,
    reach: float,
    draw_transitions: DrawTransitions,
    chart: Array,
    rng: Rng,
    gains: Array,
) -> int:
    """Leave each of the seat's hands' values at this depth of the trail."""
    deals, ranges, policy = trail.deals[depth:], trail.ranges[depth], trail.policies[depth]
    deal = deals[0]
    if deal.phase == OVER or not holds(deal.live, seat):
        settle(deals, ranges, seat, policy[0], trail.values[depth])
        return 0
    raise_to = _raise_size(deals, rng)
    find_cells(deals, ranges, draw_transitions, raise_to, policy, trail.cells[depth])
    look_up(deals, chart, draw_transitions, trail.cells[depth], policy)
    if deal.turn != seat:
        _descend(trail, depth, draw_transitions, _sample(deals, ranges, draw_transitions, policy, rng), raise_to)
        walk(trail, depth + 1, seat, reach, draw_transitions, chart, rng, gains)
        trail.values[depth] = trail.values[depth + 1]
        return 0
    luck = rng[0]
    for move in range(draw_transitions.counts.max() + 1 if deal.phase == DRAWING else RAISES + (raise_to > 0)):
        rng[0] = luck  # the same for every move
        _descend(trail, depth, draw_transitions, move, raise_to)
        walk(
            trail,
            depth + 1,
            seat,
            reach * (policy[move] @ ranges[seat, HOLDS] + 0.01),
            draw_transitions,
            chart,
            rng,
            gains,
        )
        trail.outcomes[depth, move] = trail.values[depth + 1]
        if deal.phase == DRAWING:
            trail.outcomes[depth, move] = draw_transitions.becomes[move] @ trail.values[depth + 1]
    _credit(trail, depth, draw_transitions, chart, raise_to, reach, gains)
    return 0


def plain_play() -> Array:
    """Logits [cell, choice] for calling by the pot odds, raising with a large edge, and drawing as usual."""
    phase, price, size, _, _, _, band = np.indices(CHART_SHAPE).reshape(len(CHART_SHAPE), -1)
    edge = np.log([EDGES[0] / 2, *np.sqrt(np.multiply(EDGES[:-1], EDGES[1:])), EDGES[-1] * 2])[band]
    logits = np.zeros((len(edge), CHOICES))
    logits[:, FOLDS] = np.where(price, np.clip(-4 * edge, -8, 5), -np.inf)
    logits[:, RAISES] = np.where(size, np.clip(2 * (edge - np.where(price, 2.2, 0.8)), -2.5, 3), -np.inf)
    logits[phase == DRAWING] = 0
    logits[phase == DRAWING, PAT], logits[phase == DRAWING, ONE_FEWER] = -5, -3.5
    logits[(phase == DRAWING) & (price < 2), ONE_FEWER] = -np.inf
    return logits


def random_table(chance: random.Random) -> PublicBelief:
    players, usual = chance.choice([2, 2, 3, 3, 4, 4, 4, 5, 6, 6, 8]), chance.random() < 0.45
    given = {
        "stacks": [chance.choice([100, 100, 100, 40, chance.randint(3, 25)]) for _ in range(players)],
        "betting": chance.choice(["limit", "pot-limit", "no-limit", "no-limit"]),
        "draw": chance.choice(["four_with_ace", "any"]),
        **chance.choice([{}, {}, {}, {"ante": 0, "blinds": (1, 2)}, {"blinds": (1, 2)}, {"ante": 2}, {"bets": (4, 8)}]),
        **chance.choice([{}, {}, {}, {}, {"wild": "2"}, {"jokers": 1}]),
    }
    options = RULES.options(None, {"players": players, **({} if usual else given)})
    return PublicBelief(Standing(options, 0, players - 1, RULES.opening_scores(options)), None)


def chances(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


def new_trail(players: int) -> Trail:
    ranges, cells = np.zeros((DEEPEST, players, 3, BUCKETS), np.float32), np.zeros((DEEPEST, BUCKETS), np.int64)
    policies, outcomes = np.zeros((2, DEEPEST, DRAW_SIZES, BUCKETS), np.float32)
    return Trail(np.zeros(DEEPEST, DEAL), ranges, cells, policies, outcomes, np.zeros((DEEPEST, BUCKETS), np.float32))


def learn() -> Array:
    """The mean chart over the second half of the steps."""
    chance, rng, plain = random.Random(0), new_rng(0), plain_play()
    tables, trails = (
        [random_table(chance) for _ in range(3000)],
        {players: new_trail(players) for players in range(2, 9)},
    )
    lean, chart, total = np.zeros_like(plain), chances(plain), np.zeros_like(plain)
    for step, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, STEPS)):
        gains = np.zeros((len(plain), CHOICES + 1))
        for table in chance.choices(tables, k=WALKS):
            trail = trails[len(table.ranges)]
            trail.deals[0], trail.ranges[0] = table.state[0], table.ranges
            walk(trail, 0, chance.randrange(len(table.ranges)), 1.0, table.draw_transitions, chart, rng, gains)
        met = np.flatnonzero(gains[:, CHOICES])
        advantage, weight = gains[met, :CHOICES], gains[met, CHOICES:]
        lean[met] += rate * (advantage - PULL * weight * lean[met]) / (weight + TRUST)
        chart[met] = chances(plain[met] + lean[met])
        total += chart * (step >= STEPS // 2)
        if step % 100 == 0:
            print(f"step {step}: {time.process_time():.0f} s", flush=True)
    return total


if __name__ == "__main__":
    save_weights(CHART, VERSION, {"chances": rounded(learn())})
