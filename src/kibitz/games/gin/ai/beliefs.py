"""Belief networks: the chance that the opponent holds or wants each card, given the public history."""

import math

import numpy as np

from kibitz.ai.network import network, run
from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.jit import Struct, inlined, kernel
from kibitz.games.gin.ai.belief_features import (
    CARD_FEATURES,
    DANGER_FEATURES,
    HAND_FEATURES,
    encode_card,
    encode_danger,
    encode_hand,
    expected,
)
from kibitz.games.gin.ai.belief_sampler import BANDS
from kibitz.games.gin.rules.grid import ALL_CARDS, SLOTS, Grid
from kibitz.games.gin.rules.kernels import DISCARDING, unseen_cards
from kibitz.games.gin.rules.options import HAND_SIZE

_SURE = 0.995  # no unseen card is ever taken for granted, or ruled out

# What is forecast, from 0 to 1, for a card that the opponent may hold.
CARD_FACTS = (
    "held",
    "loose",  # it is part of their deadwood
    "thrown",  # it will be their next discard
)
# And for a card that they may be thrown.
DANGERS = (
    "wanted",  # it would go into a meld
    "relief",  # the deadwood that this would save them, as a share of a large saving
    "decisive",  # it would bring them within the limit for a knock
)
HELD, LOOSE, THROWN = range(len(CARD_FACTS))
WANTED, RELIEF, DECISIVE = range(len(DANGERS))
BELIEFS = np.dtype(
    [
        *((fact, "f8", SLOTS) for fact in CARD_FACTS + DANGERS),
        ("drawn", "f8", SLOTS),  # the chance of drawing each card next
        ("coming", "f8", SLOTS),  # or else of being thrown it
        ("bands", "f8", BANDS),  # the chance that their deadwood is in each
        ("card_net", network(CARD_FEATURES, 40, 16, len(CARD_FACTS))),
        ("danger_net", network(DANGER_FEATURES, 64, 24, len(DANGERS))),
        ("hand_net", network(HAND_FEATURES, 32, 16, BANDS)),
    ]
)


@inlined
def _logistic(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@inlined
def within_reach(deal: Struct) -> Grid:
    """The cards that the seat to move holds, or might take."""
    return int(ALL_CARDS & (deal.hands[deal.seat] | (deal.phase != DISCARDING) << deal.upcard))


@kernel
def infer(beliefs: Struct, deal: Struct) -> None:
    """Fill in the chances as the seat to move would judge them."""
    _infer_cards(beliefs, deal)
    beliefs.hand_net.inputs.overcount = _fit_to_hand_size(beliefs, deal)
    _infer_deadwood(beliefs, deal)
    _infer_dangers(beliefs, deal)


@inlined
def _infer_cards(beliefs: Struct, deal: Struct) -> None:
    shown = deal.shown[1 - deal.seat]
    cards = unseen_cards(deal) | shown
    for card in range(SLOTS):
        beliefs.held[card] = holds(shown, card)
        beliefs.loose[card] = beliefs.thrown[card] = beliefs.drawn[card] = beliefs.coming[card] = 0.0
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        encode_card(beliefs.card_net.inputs, deal, card)
        odds = run(beliefs.card_net)
        beliefs.loose[card], beliefs.thrown[card] = _logistic(odds[LOOSE]), _logistic(odds[THROWN])
        if not holds(shown, card):
            beliefs.held[card] = _logistic(odds[HELD])


@inlined
def _fit_to_hand_size(beliefs: Struct, deal: Struct) -> float:
    """Returns how many cards the chances came to before. Discards that nobody named count as part of the stock."""
    cards, hidden = unseen_cards(deal), HAND_SIZE - size(deal.shown[1 - deal.seat])
    count, stock = expected(beliefs.held, cards)[0], size(cards) - hidden
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        beliefs.held[card] = min(max(beliefs.held[card] * hidden / count, 1 - _SURE), _SURE)
        beliefs.loose[card] = min(beliefs.loose[card] * hidden / count, beliefs.held[card])
        beliefs.drawn[card] = (1 - beliefs.held[card]) / stock
        beliefs.coming[card] = beliefs.drawn[card] + beliefs.thrown[card]
    return float(count + HAND_SIZE - hidden)


@inlined
def _infer_deadwood(beliefs: Struct, deal: Struct) -> None:
    encode_hand(beliefs.hand_net.inputs, beliefs, deal)
    odds, whole = run(beliefs.hand_net), 0.0
    for band in range(BANDS):
        beliefs.bands[band] = _logistic(odds[band])
        whole += beliefs.bands[band]
    for band in range(BANDS):
        beliefs.bands[band] /= whole


@inlined
def _infer_dangers(beliefs: Struct, deal: Struct) -> None:
    cards = within_reach(deal)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        encode_danger(beliefs.danger_net.inputs, beliefs, deal, card)
        odds = run(beliefs.danger_net)
        beliefs.wanted[card], beliefs.relief[card] = _logistic(odds[WANTED]), _logistic(odds[RELIEF])
        beliefs.decisive[card] = _logistic(odds[DECISIVE])
