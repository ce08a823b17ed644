"""The chance of being dealt each bucket, and of reaching each grade from it in the draw."""

from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from kibitz.ai.stats import expectation
from kibitz.core.bits import size
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, borrowing, kernel
from kibitz.core.rng import Rng, below, new_rng
from kibitz.games.poker.ai.abstraction import (
    BUCKETS,
    DRAW_SIZES,
    GRADES,
    bucket_of,
    grade_of_hand,
    natural_count,
    usual_throw,
)
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.kernels import ALLOWED, bar_to_throwing
from kibitz.games.poker.rules.options import PokerOptions

_HANDS_DEALT = 150_000  # enough to meet every bucket up to a full house dozens of times
USUAL = DRAW_SIZES
SUMMARY_MARKS = (0.15, 0.3, 0.45, 0.6, 0.72, 0.82, 0.9, 0.95, 0.98, 0.995)


class DrawTransitions(NamedTuple):
    """A list of grades is padded with zeros to the length of a list of buckets, so that a range can be either."""

    dealt: Array  # the chance of being dealt each bucket
    counts: Array  # how many cards each bucket usually draws
    allowed: Array  # [cards drawn, bucket]: whether every such hand may make that draw
    becomes: Array  # [cards drawn, bucket, grade]: the chance of ending with that grade
    usually: Array  # [bucket, grade]: the same, for the usual draw
    sources: Array  # [cards drawn, or USUAL; grade; bucket]: those tables transposed
    grades: Array  # [before or after the usual draw, grade]: the chance of holding it
    order: Array  # [before or after the draw, place]: the hands from worst to best, against a random one
    percentiles: Array  # [before or after the draw, hand]: the share of random hands that are worse
    strong: Array  # the same to a high power, so that only the best few hands in a hundred count
    marks: Array  # the grades at which ranges are summarised
    trembles: bool = True  # whether ranges add unlikely moves to a policy. A book has its own


@borrowing
def some_cards(rng: Rng, cards: Cards, count: int) -> Cards:
    """`count` cards at random from a set that holds at least so many."""
    chosen = 0
    while size(chosen) < count:
        chosen |= cards & 1 << below(rng, 64)
    return chosen


@kernel
def _deal(rng: Rng, deck: Cards, wild: Cards, ace_rule: bool, chosen: Array, allowed: Array, becomes: Array) -> None:
    for _ in range(_HANDS_DEALT):
        hand = some_cards(rng, deck, HAND_SIZE)
        bucket, fresh = bucket_of(hand, wild), 0
        chosen[bucket, natural_count(hand, wild, ace_rule)] += 1
        for count in range(DRAW_SIZES):
            thrown = usual_throw(hand, wild, count, ace_rule)
            allowed[count, bucket] &= bar_to_throwing(hand, thrown, wild, ace_rule) == ALLOWED
            becomes[count, bucket, grade_of_hand(hand ^ thrown | fresh, wild)] += 1
            fresh |= some_cards(rng, deck ^ hand ^ fresh, 1)


def draw_transitions(options: PokerOptions) -> DrawTransitions:
    return transitions_with(options.deck, options.wild_cards, options.ace_rule)


@lru_cache(maxsize=16)
def transitions_with(deck: Cards, wild: Cards, ace_rule: bool) -> DrawTransitions:
    chosen, allowed = np.zeros((BUCKETS, DRAW_SIZES)), np.ones((DRAW_SIZES, BUCKETS), bool)
    becomes = np.zeros((DRAW_SIZES, BUCKETS, BUCKETS), np.float32)
    _deal(new_rng(0), deck, wild, ace_rule, chosen, allowed, becomes)
    unmet = np.flatnonzero(~chosen[:GRADES].any(axis=1))  # so rare that it can only be a great hand, which stands pat
    becomes[:, unmet, unmet], allowed[1:, unmet] = 1, False
    becomes /= np.maximum(becomes.sum(axis=2, keepdims=True), 1)
    counts = chosen.argmax(axis=1)
    usually = becomes[counts, range(BUCKETS)]
    dealt = (chosen.sum(axis=1) / _HANDS_DEALT).astype(np.float32)
    grades = np.array([expectation(dealt, becomes[0]), expectation(dealt, usually)])
    sources = np.ascontiguousarray(np.concatenate([becomes, [usually]]).transpose(0, 2, 1))
    after = grades[1].cumsum() - grades[1] / 2
    order = np.array([expectation(after, sources[USUAL]).argsort(kind="stable"), np.arange(BUCKETS)])
    before = (dealt[order[0]].cumsum() - dealt[order[0]] / 2)[order[0].argsort()]
    percentiles = np.array([before, after])
    summary = order, percentiles, reduce(np.multiply, [percentiles] * 64), after.searchsorted(SUMMARY_MARKS)
    return DrawTransitions(dealt, counts, allowed, becomes, usually, sources, grades, *summary)
