"""Determinization weighted by the belief head and the tells: a Metropolis chain swaps cards between hidden hands."""

import math

from kibitz.ai.neural.card_network import plausibility
from kibitz.core.bits import holds, lowest, size
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng, any_card, below, fraction
from kibitz.games.hearts.ai.inputs.hidden import encode_hidden
from kibitz.games.hearts.ai.inputs.tells import STEPS_TO_A_NAT
from kibitz.games.hearts.rules.determinize import sample
from kibitz.games.hearts.rules.kernels import NOBODY, left_of

# Swaps for each hidden card. With a shorter start, the others' hands show too little of their passes, and look weak.
_TO_START, _BETWEEN_SAMPLES = 10, 1
CHAINS_TRUST = 0.6  # in the head. It is less than 1, since others do not play as the network does
_TELLS_TRUST = 0.25  # the head has seen much of what they tell


@kernel
def deal_hidden_cards(
    net: Struct, work: Struct, known: Struct, readings: Array, position: Struct, starts: bool, rng: Rng
) -> float:
    """Fill up the other hands, or unless the chain `starts`, move on from them. Returns their plausibility.

    `work` must be prepared, and `readings` hold each other seat's tells.
    """
    deal = position.deal
    if starts:
        sample(known, deal, rng)
    if deal.turn == NOBODY:
        return 0.0
    encode_hidden(work.hidden, position, known.seat)
    fit = plausibility(net, work)
    for _ in range((_TO_START if starts else _BETWEEN_SAMPLES) * size(known.hidden)):
        first, second, cards = propose_swap(deal, known.seat, known.possible, rng)
        if cards:
            told = _gain(readings[first], deal.hands[first], cards) + _gain(readings[second], deal.hands[second], cards)
            swap(deal, first, second, cards)
            encode_hidden(work.hidden, position, known.seat)
            other_fit = plausibility(net, work)
            if fraction(rng) < math.exp(CHAINS_TRUST * (other_fit - fit) + _TELLS_TRUST * told):
                fit = other_fit
            else:
                swap(deal, first, second, cards)
    return fit


@borrowing
def _gain(reading: Struct, hand: Cards, swapped: Cards) -> float:
    """In log odds, by the seat's tells, if it gives up the one of two cards that it holds for the other."""
    return float(reading.log_odds[lowest(swapped & ~hand)] - reading.log_odds[lowest(swapped & hand)]) / STEPS_TO_A_NAT


@borrowing
def propose_swap(deal: Struct, seat: int, possible: Array, rng: Rng) -> tuple[int, int, int]:
    """Two other seats, and a card of each to exchange. There are none if either may not hold the other's."""
    first, second = 1 + below(rng, deal.seats - 1), 1 + below(rng, deal.seats - 2)
    first, second = left_of(deal, seat, first), left_of(deal, seat, second + (second >= first))
    given, returned = deal.hands[first] & possible[first], deal.hands[second] & possible[second]
    if given and returned:
        one, other = any_card(rng, given), any_card(rng, returned)
        if holds(possible[second], one) and holds(possible[first], other):
            return first, second, 1 << one | 1 << other
    return first, second, 0


@borrowing
def swap(deal: Struct, first: int, second: int, cards: int) -> None:
    deal.hands[first] ^= cards
    deal.hands[second] ^= cards
