"""How often each shape of hand is dealt from a deck, and what it becomes in the draw."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kibitz.bits import size
from kibitz.cards import Cards
from kibitz.dice import Dice, below, new_dice
from kibitz.games.poker.grades import DRAW_SIZES, GRADES, SHAPES, grade_of, natural_count, shape_of, usual_throw
from kibitz.games.poker.hands import HAND_SIZE, strength
from kibitz.games.poker.options import PokerOptions
from kibitz.jit import Array, inlined, kernel

_HANDS_DEALT = 150_000  # enough to meet every shape up to a full house dozens of times


class Census(NamedTuple):
    shapes: Array  # the chance of being dealt each shape
    counts: Array  # how many cards each shape usually draws
    becomes: Array  # [cards drawn, shape, grade]: the chance of ending with that grade
    dealt: Array  # the chance of each grade before the draw
    finished: Array  # and after it


@inlined
def some_cards(dice: Dice, cards: Cards, count: int) -> Cards:
    """`count` cards at random from a set that holds at least so many."""
    chosen = 0
    while size(chosen) < count:
        chosen |= cards & 1 << below(dice, 64)
    return chosen


@kernel
def _survey(dice: Dice, deck: Cards, wild: Cards, ace_rule: bool, chosen: Array, becomes: Array) -> None:
    for _ in range(_HANDS_DEALT):
        hand = some_cards(dice, deck, HAND_SIZE)
        shape, fresh = shape_of(hand, wild), 0
        chosen[shape, natural_count(hand, wild, ace_rule)] += 1
        for count in range(DRAW_SIZES):
            kept = hand ^ usual_throw(hand, wild, count, ace_rule)
            becomes[count, shape, grade_of(strength(kept | fresh, wild))] += 1
            fresh |= some_cards(dice, deck ^ hand ^ fresh, 1)


def census(options: PokerOptions) -> Census:
    return _census(options.deck, options.wild_cards, options.ace_rule)


@lru_cache(maxsize=16)
def _census(deck: Cards, wild: Cards, ace_rule: bool) -> Census:
    chosen, becomes = np.zeros((SHAPES, DRAW_SIZES)), np.zeros((DRAW_SIZES, SHAPES, GRADES))
    _survey(new_dice(0), deck, wild, ace_rule, chosen, becomes)
    becomes[:, range(GRADES), range(GRADES)] += ~chosen[:GRADES].any(axis=1)  # a hand too rare to be met stays as it is
    becomes /= np.maximum(becomes.sum(axis=2, keepdims=True), 1)
    shapes, counts = chosen.sum(axis=1) / _HANDS_DEALT, chosen.argmax(axis=1)
    finished = shapes @ becomes[counts, range(SHAPES)]
    return Census(shapes, counts, becomes.astype(np.float32), shapes @ becomes[0], finished)
