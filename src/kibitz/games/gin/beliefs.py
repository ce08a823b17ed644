"""What the opponent probably holds, judged by what they have taken, passed over and thrown."""

import math

import numpy as np

from kibitz.bits import holds, lowest, size, without_lowest
from kibitz.games.gin.grid import ACES, ROW, SLOTS, Grid, beside, of_same_rank, worth
from kibitz.games.gin.kernels import unseen_cards
from kibitz.games.gin.melds import completing, in_runs, in_sets
from kibitz.games.gin.network import network, run
from kibitz.games.gin.options import HAND_SIZE
from kibitz.jit import Array, Struct, inlined, kernel

_SURE = 0.995  # no unseen card is ever taken for granted, or ruled out

# What is known that bears on one card. Each `kin` counts cards of its rank, next to it, and next but one.
CLUES = np.dtype(
    [
        ("throws", "f4"),
        ("freshness", "f4"),
        ("hidden_share", "f4"),
        ("takes", "f4"),
        ("took", "f4", 2),
        ("last_worths", "f4", 2),
        ("worth", "f4"),
        ("outranks_last", "f4", 2),
        ("shown", "f4"),
        ("completes_shown", "f4"),
        ("needed_by_shown", "f4", 3),
        ("possible_runs", "f4"),
        ("possible_kin", "f4", 3),
        ("shown_kin", "f4", 3),
        ("thrown_kin", "f4", 3),
        ("just_thrown_kin", "f4", 3),
        ("lately_thrown_kin", "f4", 3),
        ("passed_kin", "f4", 3),
        ("offered_pair", "f4"),
    ]
)
HELD, LOOSE = range(2)
BELIEFS = np.dtype(
    [
        ("held", "f8", SLOTS),  # the chance that the opponent holds each card
        ("loose", "f8", SLOTS),  # and that it is part of their deadwood
        ("net", network(CLUES, 32, 8, 2)),
    ]
)


@inlined
def _logistic(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@inlined
def _count_kin(counts: Array, card: int, cards: Grid) -> None:
    counts[0] = size(cards & ACES << card % ROW & ~(1 << card))
    counts[1] = size(cards & beside(1 << card, 1))
    counts[2] = size(cards & beside(1 << card, 2))


@kernel
def gather_clues(clues: Struct, deal: Struct, card: int) -> None:
    other, unseen = 1 - deal.seat, unseen_cards(deal)
    shown, throws, recent = deal.shown[other], deal.throws[other], deal.recent[other]
    possible = unseen | shown
    clues.throws, clues.freshness, clues.takes = throws, 1 / (1 + throws), size(shown)
    clues.hidden_share = (HAND_SIZE - size(shown)) / size(unseen)
    clues.worth, clues.shown = worth(card), holds(shown, card)
    for age in range(2):
        clues.took[age] = deal.took[other] >> age & 1
        clues.last_worths[age] = worth(recent[age])
        clues.outranks_last[age] = max(worth(card) - worth(recent[age]), 0)
    clues.completes_shown = holds(completing(shown & ~(1 << card)), card)
    clues.offered_pair = holds(completing(deal.thrown[other] | deal.passed[other]), card)
    clues.needed_by_shown[0] = holds(of_same_rank(shown & ~in_runs(possible)), card)
    clues.needed_by_shown[1] = holds(beside(shown & ~in_sets(possible), 1), card)
    clues.needed_by_shown[2] = holds(beside(shown & ~in_sets(possible), 2), card)
    clues.possible_runs = size(possible & possible >> 1 & possible >> 2 & (7 << card) >> 2)
    _count_kin(clues.possible_kin, card, possible)
    _count_kin(clues.shown_kin, card, shown)
    _count_kin(clues.thrown_kin, card, deal.thrown[other])
    _count_kin(clues.just_thrown_kin, card, 1 << recent[0])
    _count_kin(clues.lately_thrown_kin, card, 1 << recent[1] | 1 << recent[2])
    _count_kin(clues.passed_kin, card, deal.passed[other])


@kernel
def infer(beliefs: Struct, deal: Struct) -> None:
    """Fill in the chances as the seat to move would judge them."""
    shown, unseen, expected = deal.shown[1 - deal.seat], unseen_cards(deal), 0.0
    for card in range(SLOTS):
        beliefs.held[card], beliefs.loose[card] = holds(shown, card), 0.0
    cards = unseen | shown
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        gather_clues(beliefs.net.inputs, deal, card)
        odds = run(beliefs.net)
        beliefs.loose[card] = _logistic(odds[LOOSE])
        if holds(unseen, card):
            beliefs.held[card] = _logistic(odds[HELD])
            expected += beliefs.held[card]
    scale = (HAND_SIZE - size(shown)) / expected
    while unseen:
        card, unseen = lowest(unseen), without_lowest(unseen)
        beliefs.held[card] = min(max(beliefs.held[card] * scale, 1 - _SURE), _SURE)
        beliefs.loose[card] = min(beliefs.loose[card] * scale, beliefs.held[card])
