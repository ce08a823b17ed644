"""A whole game that fits a view: the sealed bids, the order of the prizes to come, and any hidden bids."""

import math
from random import Random

import numpy as np

from kibitz.core.bits import holds
from kibitz.core.cards import mask_of
from kibitz.core.jit import Array, borrowing, kernel
from kibitz.core.rng import Rng, below, fraction, new_rng
from kibitz.engine.layout import Arrangement, Determinization
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielView, HiddenBidsView

_STEPS = 60  # of one cooling, for each card that is hidden
_HOTTEST, _COLDEST = 1.0, 0.12  # in ranks by which the bids miss what was seen
_HABIT = 0.25  # of a rank's miss, for each place that a bid lies from its prize's


def determinize(view: GoofspielView, random: Random) -> Determinization:
    played, rounds = len(view.rounds), [each.bids for each in view.rounds]
    hands = view.hands
    if isinstance(view, HiddenBidsView):
        (cards,) = possible_bids(view, 1, new_rng(random.getrandbits(64)))
        rounds, hands = cards.T[:played].tolist(), cards[:, played:].tolist()
    turns = [(seat, BIDS[card]) for bids in rounds for seat, card in enumerate(bids)]
    for seat, hand in enumerate(hands):
        if hand and seat not in view.to_move:
            turns.append((seat, BIDS[view.bid if seat == view.seat and view.bid else random.choice(hand)]))
    turned = (*(each.prize for each in view.rounds), *filter(None, [view.upcard]))
    return Arrangement(stock=view.options.prizes_worth(turned) if view.options.is_shuffled else ()), turns


def possible_bids(view: GoofspielView, count: int, rng: Rng, by_habit: bool = False) -> Array:
    """[sample, seat]: its bids so far and then the rest of its hand, such that each round went as it was seen to.

    `by_habit` favours bids of about their prize's rank.
    """
    options, cards = view.options, np.array(view.options.hands)
    cards[view.seat] = *(each.bids[view.seat] for each in view.rounds), *view.hands[view.seat]
    highest = np.array([mask_of(each.highest) for each in view.rounds], np.int64)
    usual = np.array(options.hands)[:, [options.rank_of(each.prize) - 1 for each in view.rounds]]
    samples = np.empty((count, *cards.shape), np.int64)
    _anneal(cards, view.seat, highest, np.ascontiguousarray(usual), _HABIT * by_habit, rng, samples)
    return samples


@borrowing
def _miss(cards: Array, highest: Array, place: int) -> int:
    """By how many ranks one round's bids are from giving its result. 0 for a card that is still held."""
    if place >= len(highest):
        return 0
    top = miss = 0
    for seat in range(len(cards)):
        top = max(top, cards[seat, place] * holds(highest[place], seat))
    for seat in range(len(cards)):
        miss += top - cards[seat, place] if holds(highest[place], seat) else max(0, cards[seat, place] + 1 - top)
    return miss


@borrowing
def _oddness(cards: Array, usual: Array, seat: int, place: int) -> int:
    return int(abs(cards[seat, place] - usual[seat, place])) if place < usual.shape[1] else 0


@kernel
def _anneal(cards: Array, viewer: int, highest: Array, usual: Array, habit: float, rng: Rng, samples: Array) -> None:
    """Simulated annealing by swaps within a seat's cards. A cooling that ends with any miss is done again."""
    players, size = cards.shape
    steps, found = _STEPS * size * (players - 1), 0
    while found < len(samples):
        for step in range(steps):
            heat = _HOTTEST + (_COLDEST - _HOTTEST) * step / steps
            seat, one, other = (viewer + 1 + below(rng, players - 1)) % players, below(rng, size), below(rng, size)
            gain = 0.0
            for sign in 1, -1:
                gain += sign * (_miss(cards, highest, one) + _miss(cards, highest, other)) / heat
                gain += sign * habit * (_oddness(cards, usual, seat, one) + _oddness(cards, usual, seat, other))
                cards[seat, one], cards[seat, other] = cards[seat, other], cards[seat, one]
            if fraction(rng) < math.exp(gain):
                cards[seat, one], cards[seat, other] = cards[seat, other], cards[seat, one]
        misses = 0
        for place in range(len(highest)):
            misses += _miss(cards, highest, place)
        for seat in range(players):
            for place in range(size):
                samples[found, seat, place] = cards[seat, place]
        found += not misses
