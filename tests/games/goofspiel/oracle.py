"""Plain backward induction over HiGHS, with none of the solver's reductions."""

from functools import cache

import numpy as np
from scipy.optimize import linprog


def matrix_value(payoffs):
    rows, columns = payoffs.shape
    if payoffs.min(axis=1).max() == payoffs.max(axis=0).min():
        return payoffs.min(axis=1).max()
    found = linprog(
        [*[0] * rows, -1],
        A_ub=np.c_[-payoffs.T, np.ones(columns)],
        b_ub=np.zeros(columns),
        A_eq=[[*[1] * rows, 0]],
        b_eq=[1],
        bounds=[*[(0, None)] * rows, (None, None)],
        method="highs",
    )
    return -found.fun


def without(cards, card):
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def payoffs(mine, theirs, upcard, prizes, pot, lead, rules):
    ties, _, goal = rules

    def entry(my_bid, their_bid):
        gain = (pot + upcard) * int(np.sign(my_bid - their_bid))
        carried = pot + upcard if my_bid == their_bid and ties == "carry" else 0
        hands = without(mine, my_bid), without(theirs, their_bid)
        if goal == "win":
            return value(*hands, prizes, carried, lead + gain, rules)
        return gain + value(*hands, prizes, carried, 0, rules)

    return np.array([[entry(my_bid, their_bid) for their_bid in theirs] for my_bid in mine], float)


@cache
def value(mine, theirs, prizes, pot, lead, rules):
    _, order, goal = rules
    if not mine:
        return (np.sign(lead) + 1) / 2 if goal == "win" else 0
    upcards = prizes if order == "random" else prizes[:1]
    return np.mean([matrix_value(payoffs(mine, theirs, up, without(prizes, up), pot, lead, rules)) for up in upcards])
