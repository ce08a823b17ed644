"""The belief networks' inputs, from what the opponent has taken, passed over and thrown."""

import math

import numpy as np

from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.games.gin.rules.grid import ACES, ALL_CARDS, ROW, Grid, beside, of_same_rank, total, up_to, worth
from kibitz.games.gin.rules.kernels import unseen_cards
from kibitz.games.gin.rules.melds import completing, in_runs, in_sets
from kibitz.games.gin.rules.options import HAND_SIZE

_WORTH_MARKS = (3, 5, 7, 9)

# What bears on one card. Each `kin` counts cards of its rank, next to it, and next but one.
CARD_FEATURES = np.dtype(
    [
        ("throws", "f4"),
        ("freshness", "f4"),
        ("hidden_share", "f4"),
        ("takes", "f4"),
        ("took", "f4", 2),
        ("last_worths", "f4", 2),
        ("worth", "f4"),
        ("outranks_last", "f4", 3),
        ("lower_throws", "f4", 2),
        ("shown", "f4"),
        ("refused", "f4"),
        ("completes_shown", "f4"),
        ("needed_by_shown", "f4", 3),
        ("possible_runs", "f4"),
        ("likely_runs", "f4", 3),
        ("possible_kin", "f4", 3),
        ("shown_kin", "f4", 3),
        ("thrown_kin", "f4", 3),
        ("just_thrown_kin", "f4", 3),
        ("lately_thrown_kin", "f4", 3),
        ("passed_kin", "f4", 3),
        ("offered_pair", "f4"),
    ]
)
# What bears on how far their hand has come.
HAND_FEATURES = np.dtype(
    [
        ("knocks_instead", "f4"),
        ("limit", "f4"),
        ("throws", "f4"),
        ("freshness", "f4"),
        ("takes", "f4"),
        ("taken_total", "f4"),
        ("low_takes", "f4", len(_WORTH_MARKS)),
        ("low_throws", "f4", len(_WORTH_MARKS)),
        ("took", "f4", 4),
        ("last_worths", "f4", 3),
        ("broke_pair", "f4", 2),
        # These are added up from the chances of single cards.
        ("loose_cards", "f4"),
        ("deadwood", "f4"),
        ("total", "f4"),
        ("overcount", "f4"),  # the cards that those came to, before they were fitted to ten
        ("shown_loose", "f4"),
    ]
)
# What bears on their use for a card. Partners are the pairs that it would meld with: in a set, then in each run.
DANGER_FEATURES = np.dtype(
    [
        ("card", CARD_FEATURES),
        ("partners_held", "f4", 4),
        ("partners_loose", "f4", 4),
        ("kin_held", "f4", 3),
        ("kin_loose", "f4", 3),
        ("run_ends", "f4"),
        ("loose_cards", "f4"),
        ("deadwood", "f4"),
        ("limit", "f4"),
    ]
)


@inlined
def expected(chances: Array, cards: Grid) -> tuple[float, float]:
    """How many of the cards to expect, and how many points."""
    count = points = 0.0
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        count += chances[card]
        points += chances[card] * worth(card)
    return count, points


@inlined
def _partners(chances: Array, card: int) -> tuple[float, float, float, float]:
    rank, suit = card % ROW, card // ROW
    a, b, c = (
        chances[rank + ROW * ((suit + 1) % 4)],
        chances[rank + ROW * ((suit + 2) % 4)],
        chances[rank + ROW * ((suit + 3) % 4)],
    )
    below, above = chances[card - 1], chances[card + 1]  # past either end of a suit lie spare slots, with no chance
    return a * b + a * c + b * c, chances[card - 2] * below, below * above, above * chances[card + 2]


@inlined
def melds_through(chances: Array, card: int) -> float:
    """How many melds of three the card would make for a player who has each other card by these chances."""
    return sum(_partners(chances, card))


@inlined
def _count_kin(counts: Array, card: int, cards: Grid) -> None:
    counts[0] = size(cards & ACES << card % ROW & ~(1 << card))
    counts[1] = size(cards & beside(1 << card, 1))
    counts[2] = size(cards & beside(1 << card, 2))


@inlined
def _count_runs(cards: Grid, card: int) -> int:
    """The runs of three that the card makes with these."""
    cards |= 1 << card
    return int(size(cards & cards >> 1 & cards >> 2 & (7 << card) >> 2))


@inlined
def _count_likely_runs(counts: Array, card: int, possible: Grid, shown: Grid, refused: Grid) -> None:
    """The pairs that would make a run with the card, leaving out those whose other end the opponent has refused."""
    others = possible & ~(1 << card)
    neighbours = others & others >> 1 & ~(refused << 1 | refused >> 2) & ((1 << card) >> 2 | 2 << card)
    straddling = others & others >> 2 & (1 << card) >> 1 & ALL_CARDS
    counts[0], counts[1] = size(neighbours), size(straddling)
    counts[2] = size(neighbours & (shown | shown >> 1)) + size(straddling & (shown | shown >> 2))


@kernel
def encode_card(features: Struct, deal: Struct, card: int) -> None:
    other, unseen = 1 - deal.seat, unseen_cards(deal)
    shown, throws, recent = deal.shown[other], deal.throws[other], deal.recent[other]
    thrown, possible, refused = deal.thrown[other], unseen | shown, deal.thrown[other] | deal.passed[other]
    features.throws, features.freshness, features.takes = throws, 1 / (1 + throws), size(shown)
    features.hidden_share = (HAND_SIZE - size(shown)) / size(unseen)
    features.worth, features.shown, features.refused = worth(card), holds(shown, card), holds(refused, card)
    for age in range(2):
        features.took[age] = deal.took[other] >> age & 1
        features.last_worths[age] = worth(recent[age])
    for age in range(3):
        features.outranks_last[age] = max(worth(card) - worth(recent[age]), 0)
    features.lower_throws[0] = size(thrown & up_to(worth(card) - 1))
    features.lower_throws[1] = size(thrown & up_to(worth(card) - 4))
    features.completes_shown = holds(completing(shown & ~(1 << card)), card)
    features.offered_pair = holds(completing(refused), card)
    features.needed_by_shown[0] = holds(of_same_rank(shown & ~in_runs(possible)), card)
    features.needed_by_shown[1] = holds(beside(shown & ~in_sets(possible), 1), card)
    features.needed_by_shown[2] = holds(beside(shown & ~in_sets(possible), 2), card)
    features.possible_runs = _count_runs(possible, card)
    _count_likely_runs(features.likely_runs, card, possible, shown, refused)
    _count_kin(features.possible_kin, card, possible)
    _count_kin(features.shown_kin, card, shown)
    _count_kin(features.thrown_kin, card, thrown)
    _count_kin(features.just_thrown_kin, card, 1 << recent[0])
    _count_kin(features.lately_thrown_kin, card, 1 << recent[1] | 1 << recent[2])
    _count_kin(features.passed_kin, card, deal.passed[other])


@inlined
def encode_hand(features: Struct, beliefs: Struct, deal: Struct) -> None:
    other = 1 - deal.seat
    shown, throws, recent = deal.shown[other], deal.throws[other], deal.recent[other]
    features.knocks_instead, features.limit = deal.knocks_instead, math.log1p(deal.knock_limit)
    features.throws, features.freshness = throws, 1 / (1 + throws)
    features.takes, features.taken_total = size(shown), total(shown)
    for place, mark in enumerate(_WORTH_MARKS):
        features.low_takes[place] = size(shown & up_to(mark))
        features.low_throws[place] = size(deal.thrown[other] & up_to(mark))
    for age in range(len(features.took)):
        features.took[age] = deal.took[other] >> age & 1
    for age in range(len(features.last_worths)):
        features.last_worths[age] = worth(recent[age])
    for age in range(len(features.broke_pair)):
        last = 1 << recent[age] & ALL_CARDS
        features.broke_pair[age] = holds(of_same_rank(last) | beside(last, 1) | beside(last, 2), recent[age + 1])
    features.loose_cards, features.deadwood = expected(beliefs.loose, unseen_cards(deal) | shown)
    features.total = expected(beliefs.held, unseen_cards(deal) | shown)[1]
    features.shown_loose = expected(beliefs.loose, shown)[0]


@inlined
def _weigh_kin(partners: Array, kin: Array, chances: Array, card: int) -> None:
    partners[0], partners[1], partners[2], partners[3] = _partners(chances, card)
    kin[0] = expected(chances, of_same_rank(1 << card))[0]
    kin[1], kin[2] = chances[card - 1] + chances[card + 1], chances[card - 2] + chances[card + 2]


@kernel
def encode_danger(features: Struct, beliefs: Struct, deal: Struct, card: int) -> None:
    """The rest of `beliefs` must be filled in already."""
    encode_card(features.card, deal, card)
    _weigh_kin(features.partners_held, features.kin_held, beliefs.held, card)
    _weigh_kin(features.partners_loose, features.kin_loose, beliefs.loose, card)
    features.run_ends = (
        features.partners_held[1] * beliefs.held[card - 3] + features.partners_held[3] * beliefs.held[card + 3]
    )
    hand = beliefs.hand_net.inputs
    features.loose_cards, features.deadwood, features.limit = hand.loose_cards, hand.deadwood, hand.limit
