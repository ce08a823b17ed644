"""What the others hold, by a particle filter: it follows many hands for each seat, and keeps those that fit."""

import math

import numpy as np

from kibitz.ai.resampling import resample
from kibitz.core.bits import holds, size
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng, any_card, below
from kibitz.games.poker.ai.variants.policy import consider
from kibitz.games.poker.ai.variants.position import deal_the_rest, follow, parts
from kibitz.games.poker.ai.variants.throws import throw_of
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.kernels import DRAW, RAISE

PARTICLE = np.dtype([("hand", "i8"), ("thrown", "i8")])
_ANY_MOVE = 0.002  # the chance of a legal move that the policy would not make
_OTHER_SIZE = 0.15  # how much a raise counts towards one of a size that is not its nearest
_IMPOSSIBLE = 1e-12
_TRIES = 30  # to find a particle that shares no card with the hands dealt so far


@borrowing
def _filled(hand: Cards, unseen: Cards, rng: Rng) -> Cards:
    while size(hand) < HAND_SIZE:
        hand |= 1 << any_card(rng, unseen & ~hand)
    return hand


@borrowing
def _likelihood(work: Struct, best: int, seen: int) -> float:
    """The chance that the hand just considered makes the move that was seen."""
    seen_verb, seen_amount = parts(seen)
    total, alike, nearest, distance = 0.0, 0.0, 0.0, math.inf
    for place in range(work.count):
        (verb, amount), odds = parts(work.moves[place]), math.exp(work.logits[place] - work.logits[best])
        total += odds
        if verb == seen_verb and (verb != DRAW or size(amount) == seen_amount):
            apart = abs(math.log(amount / seen_amount)) if verb == RAISE else 0.0
            alike += odds
            if apart < distance:
                nearest, distance = odds, apart
    return _ANY_MOVE + (nearest + _OTHER_SIZE * (alike - nearest)) / total if distance < math.inf else _IMPOSSIBLE


@kernel
def _resample(particles: Array, weights: Array, rng: Rng) -> None:
    """In place. The copies of a particle end up side by side."""
    before = particles.copy()
    for place, source in enumerate(resample(weights, len(particles), rng)):
        particles[place] = before[source]


@kernel
def track(
    net: Struct,
    work: Struct,
    opening: tuple[Array, Array, Array],
    history: Array,
    seats: int,
    unseen: Cards,
    particles: Array,
    rng: Rng,
) -> None:
    """Fill in the particles of each of a set of seats, as they stand after the moves seen."""
    deals, log, table, weights = opening[0].copy(), opening[1].copy()[0], opening[2][0], np.empty(particles.shape[1])
    deal = deals[0]
    for seat in range(deal.players):
        for particle in particles[seat, : len(weights) * holds(seats, seat)]:
            particle.hand = _filled(0, unseen, rng)
    for seen in history:
        own, (verb, count) = particles[deal.turn], parts(seen)
        if holds(seats, deal.turn):
            for place in range(len(own)):
                if place and own[place].hand == own[place - 1].hand:
                    weights[place] = weights[place - 1]
                else:
                    deal.hands[deal.turn] = own[place].hand
                    weights[place] = _likelihood(work, consider(net, work, deals, log, table), seen)
            _resample(own, weights, rng)
            for particle in own[: len(own) * (verb == DRAW)]:
                thrown = throw_of(particle.hand, deal.wild, deal.ranking, count, deal.ace_rule != 0)
                particle.thrown |= thrown
                particle.hand = _filled(particle.hand ^ thrown, unseen & ~particle.thrown, rng)
        follow(deals, log, seen)


@kernel
def deal_from(particles: Array, seats: int, unseen: Cards, deals: Array, rng: Rng) -> None:
    """Give each of those seats one of its particles, in every deal, and shuffle what is left as the stock."""
    for deal in deals:
        left, thrown = unseen, 0
        for seat in range(deal.players):
            if holds(seats, seat):
                for _ in range(_TRIES):
                    particle = particles[seat, below(rng, particles.shape[1])]
                    if not particle.hand & ~left:
                        break
                deal.hands[seat] = _filled(particle.hand & left, left, rng)
                left, thrown = left ^ deal.hands[seat], thrown | particle.thrown
        deal.muck |= left & thrown
        deal_the_rest(deal, left & ~thrown, rng)
