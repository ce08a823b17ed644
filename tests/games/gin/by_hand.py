"""Gin's arithmetic done the slow and obvious way, and deals played from text."""

from itertools import combinations

import kibitz
from kibitz.games import spec_of


def pips(card):
    return "A23456789TJQK".index(str(card)[0]) + 1


def count(cards):
    return sum(min(pips(card), 10) for card in cards)


def is_meld(cards):
    ranks = sorted(map(pips, cards))
    in_a_row = len({card.suit for card in cards}) == 1 and ranks[-1] - ranks[0] == len(ranks) - 1
    return len(cards) >= 3 and (len(set(ranks)) == 1 or in_a_row)


def least_deadwood(hand, their_melds=()):
    """Tries every meld, and every lay-off of one card at a time."""
    hand, options = frozenset(hand), [count(hand)]
    for place, meld in enumerate(their_melds):
        for card in hand:
            if is_meld(longer := (*meld, card)):
                options.append(least_deadwood(hand - {card}, [*their_melds[:place], longer, *their_melds[place + 1 :]]))
    if their_melds:
        return min(*options, least_deadwood(hand))
    for size in 3, 4, 5:
        options += [least_deadwood(hand - set(meld)) for meld in combinations(hand, size) if is_meld(meld)]
    return min(options)


def played(*moves, seed=0, **settings):
    game = kibitz.new("gin", seed=seed, **settings)
    for move in moves:
        game.play(game.to_move[0], move)
    return game


def knocked(knocker, defender, **settings):
    """Seat 0 knocks at once."""
    return played("knock", hands=[knocker, defender], opening="upcard", knock="instead", **settings)


def typed(preset=None, scores=None, **answers):
    return spec_of("gin").coach.position(preset, {"scores": scores}, answers)
