"""A small network that scores each card that a seat might play or pass. It learned by self-play: training/hearts.py.

Each sense picks a row of weights. The rows' sum, with its negative units cut to zero, is weighed into one score.
It works in whole numbers, which are quick and the same on every machine.
"""

from functools import cache
from pathlib import Path

import numpy as np

from kibitz.ai.weights import read_trained
from kibitz.core.bits import lowest, without_lowest
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.hearts.ai.features import CARD_SENSES, READINGS, SITUATION_SENSES, TASKS, sense_card, sense_situation
from kibitz.games.hearts.rules.kernels import HAND_SIZE, PASS_SIZE, QUEEN, is_over, lay, legal, suit_of

UNITS = 32  # a row fills one cache line
ONE = 256  # the weights' fixed point
FILE, VERSION = Path(__file__).parents[1] / "data" / "policy.npz", 1

NETWORK = np.dtype(
    [
        ("situation", "i2", (len(TASKS), SITUATION_SENSES, READINGS, UNITS)),
        ("traits", "i2", (len(TASKS), CARD_SENSES, READINGS, UNITS)),
        ("output", "i2", (len(TASKS), UNITS)),
    ],
    align=True,
)
MIND = np.dtype(  # the workings of one decision
    [
        *((name, "i8") for name in ("task", "seat", "hand", "unseen", "queen", "moon", "stake")),
        ("count", "i8"),  # of the cards considered
        ("cards", "i8", HAND_SIZE),
        ("scores", "f8", HAND_SIZE),  # the logarithms of their odds, until `weigh` makes them chances
        ("situation", "u1", SITUATION_SENSES),
        ("traits", "u1", (HAND_SIZE, CARD_SENSES)),
        ("shared", "i2", UNITS),  # the sum of the situation's rows
    ],
    align=True,
)


@cache
def trained() -> Array:
    network = np.zeros(1, NETWORK)
    for layer, weights in read_trained(FILE, VERSION, "situation", "traits", "output").items():
        network[layer] = weights
    return network


@borrowing
def distinct(deal: Struct, cards: Cards) -> Cards:
    """The cards without any that is as good as the next one up, with none left to play between them."""
    kept, rest, ordinary = cards, cards, cards & ~QUEEN & ~deal.bonus
    while rest:
        card, rest = lowest(rest), without_lowest(rest)
        higher = suit_of(card) & ~deal.gone & -(2 << card)
        kept ^= ordinary & 1 << card if higher & -higher & ordinary else 0
    return kept


@borrowing
def consider(network: Struct, mind: Struct, deal: Struct, seat: int, hand: Cards, cards: Cards) -> None:
    """Score these cards of the hand."""
    sense_situation(mind, deal, seat, hand)
    for unit in range(UNITS):
        total = np.int16(0)
        for sense in range(SITUATION_SENSES):
            total = np.int16(total + network.situation[mind.task, sense, mind.situation[sense], unit])
        mind.shared[unit] = total
    count = 0
    while cards:
        mind.cards[count], cards = lowest(cards), without_lowest(cards)
        sense_card(mind, deal, mind.cards[count], count)
        output = np.int32(0)
        for unit in range(UNITS):
            output = np.int32(output + activity(network, mind, count, unit) * network.output[mind.task, unit])
        mind.scores[count] = output / ONE**2
        count += 1
    mind.count = count


@borrowing
def activity(network: Struct, mind: Struct, place: int, unit: int) -> np.int16:
    total: np.int16 = mind.shared[unit]
    for sense in range(CARD_SENSES):
        total = np.int16(total + network.traits[mind.task, sense, mind.traits[place, sense], unit])
    return max(total, np.int16(0))


@borrowing
def favourite(mind: Struct) -> int:
    """The place of the best card considered."""
    best = 0
    for place in range(1, mind.count):
        best = place if mind.scores[place] > mind.scores[best] else best
    return best


@borrowing
def weigh(mind: Struct, sharpness: float) -> None:
    """Turn the scores into chances."""
    top, total = mind.scores[favourite(mind)], 0.0
    for place in range(mind.count):
        mind.scores[place] = np.exp(sharpness * (mind.scores[place] - top))
        total += mind.scores[place]
    for place in range(mind.count):
        mind.scores[place] /= total


@borrowing
def chance_of(mind: Struct, card: int, whim: float) -> float:
    """Of the card, or of the one that stood for it, from a player who chooses at random with the chance `whim`."""
    place = 0
    while mind.cards[place] < card:
        place += 1
    return float((1 - whim) * mind.scores[place] + whim / mind.count)


@borrowing
def favourite_pass(network: Struct, mind: Struct, deal: Struct, seat: int) -> Cards:
    hand = deal.hands[seat]
    for _ in range(PASS_SIZE):
        consider(network, mind, deal, seat, hand, distinct(deal, hand))
        hand ^= 1 << mind.cards[favourite(mind)]
    return int(deal.hands[seat] ^ hand)


@borrowing
def play_out(network: Struct, mind: Struct, deal: Struct) -> None:
    """Finish the deal with every seat playing its favourite card, each from what it alone can see."""
    while not is_over(deal):
        cards = distinct(deal, legal(deal))
        if without_lowest(cards):
            consider(network, mind, deal, deal.turn, deal.hands[deal.turn], cards)
            lay(deal, mind.cards[favourite(mind)])
        else:
            lay(deal, lowest(cards))


@kernel
def weigh_cards(networks: Array, minds: Array, deals: Array, seat: int, hand: Cards, cards: Cards) -> None:
    consider(networks[0], minds[0], deals[0], seat, hand, distinct(deals[0], cards))
    weigh(minds[0], 1.0)
