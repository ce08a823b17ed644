"""A small network that scores each card that a seat might play or pass. It learned by self-play: training/hearts.py.

Each feature picks a row of weights. The rows' sum, with its negative units cut to zero, is weighed into one score.
It works in whole numbers, which are quick and the same on every machine.
"""

from functools import cache
from pathlib import Path

import numpy as np

from kibitz.ai.network import one_hot_sum
from kibitz.ai.weights import load_weights
from kibitz.core.bits import lowest, without_lowest
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.hearts.ai.features import (
    CARD_FEATURES,
    FEATURE_VALUES,
    SITUATION_FEATURES,
    TASKS,
    encode_card,
    encode_situation,
)
from kibitz.games.hearts.rules.kernels import HAND_SIZE, PASS_SIZE, QUEEN, is_over, lay, legal, suit_of

UNITS = 32  # a row fills one cache line
ONE = 256  # the weights' fixed point
_ZERO = np.int16(0)
FILE, VERSION = Path(__file__).parents[1] / "data" / "policy.npz", 1

NETWORK = np.dtype(
    [
        ("situation", "i2", (len(TASKS), SITUATION_FEATURES, FEATURE_VALUES, UNITS)),
        ("traits", "i2", (len(TASKS), CARD_FEATURES, FEATURE_VALUES, UNITS)),
        ("output", "i2", (len(TASKS), UNITS)),
    ],
    align=True,
)
WORKSPACE = np.dtype(  # the workings of one decision
    [
        *((name, "i8") for name in ("task", "seat", "hand", "unseen", "queen", "moon", "stake")),
        ("count", "i8"),  # of the cards considered
        ("cards", "i8", HAND_SIZE),
        ("scores", "f8", HAND_SIZE),  # the logarithms of their odds, until `softmax` makes them chances
        ("situation", "u1", SITUATION_FEATURES),
        ("traits", "u1", (HAND_SIZE, CARD_FEATURES)),
        ("shared", "i2", UNITS),  # the sum of the situation's rows
    ],
    align=True,
)


@cache
def trained() -> Array:
    network = np.zeros(1, NETWORK)
    for layer, weights in load_weights(FILE, VERSION, *NETWORK.names or ()).items():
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
def evaluate(network: Struct, workspace: Struct, deal: Struct, seat: int, hand: Cards, cards: Cards) -> None:
    """Score these cards of the hand."""
    encode_situation(workspace, deal, seat, hand)
    for unit in range(UNITS):
        workspace.shared[unit] = one_hot_sum(network.situation[workspace.task], workspace.situation, unit, _ZERO)
    count = 0
    while cards:
        workspace.cards[count], cards = lowest(cards), without_lowest(cards)
        encode_card(workspace, deal, workspace.cards[count], count)
        output = np.int32(0)
        for unit in range(UNITS):
            output = np.int32(output + activity(network, workspace, count, unit) * network.output[workspace.task, unit])
        workspace.scores[count] = output / ONE**2
        count += 1
    workspace.count = count


@borrowing
def activity(network: Struct, workspace: Struct, place: int, unit: int) -> np.int16:
    total = one_hot_sum(network.traits[workspace.task], workspace.traits[place], unit, workspace.shared[unit])
    return max(total, _ZERO)


@borrowing
def best_place(workspace: Struct) -> int:
    """The place of the best card considered."""
    best = 0
    for place in range(1, workspace.count):
        best = place if workspace.scores[place] > workspace.scores[best] else best
    return best


@borrowing
def softmax(workspace: Struct, sharpness: float) -> None:
    """Turn the scores into chances."""
    top, total = workspace.scores[best_place(workspace)], 0.0
    for place in range(workspace.count):
        workspace.scores[place] = np.exp(sharpness * (workspace.scores[place] - top))
        total += workspace.scores[place]
    for place in range(workspace.count):
        workspace.scores[place] /= total


@borrowing
def chance_of(workspace: Struct, card: int, epsilon: float) -> float:
    """Of the card, or of the one that stood for it, from a player who chooses at random with the chance `epsilon`."""
    place = 0
    while workspace.cards[place] < card:
        place += 1
    return float((1 - epsilon) * workspace.scores[place] + epsilon / workspace.count)


@borrowing
def greedy_pass(network: Struct, workspace: Struct, deal: Struct, seat: int) -> Cards:
    hand = deal.hands[seat]
    for _ in range(PASS_SIZE):
        evaluate(network, workspace, deal, seat, hand, distinct(deal, hand))
        hand ^= 1 << workspace.cards[best_place(workspace)]
    return int(deal.hands[seat] ^ hand)


@borrowing
def play_out(network: Struct, workspace: Struct, deal: Struct) -> None:
    """Finish the deal with every seat playing its likeliest card, each from what it alone can see."""
    while not is_over(deal):
        cards = distinct(deal, legal(deal))
        if without_lowest(cards):
            evaluate(network, workspace, deal, deal.turn, deal.hands[deal.turn], cards)
            lay(deal, workspace.cards[best_place(workspace)])
        else:
            lay(deal, lowest(cards))


@kernel
def card_probabilities(networks: Array, workspaces: Array, deals: Array, seat: int, hand: Cards, cards: Cards) -> None:
    evaluate(networks[0], workspaces[0], deals[0], seat, hand, distinct(deals[0], cards))
    softmax(workspaces[0], 1.0)
