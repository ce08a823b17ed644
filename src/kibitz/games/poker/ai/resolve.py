"""Re-solving: when two players reach the last round, CFR solves it over their ranges.

A bet whose size is not in the tree is added to it, and the round is solved again from its start, as in Pluribus (Brown
and Sandholm, 2019).
"""

from copy import copy
from functools import cached_property
from typing import Self

import numpy as np

from kibitz.ai import cfr
from kibitz.ai.cfr import NONE, SHOWDOWN
from kibitz.core.bits import highest, lowest, size
from kibitz.core.jit import Array, borrowing, copy_into, kernel
from kibitz.games.poker.ai.abstraction import BUCKETS, GRADES
from kibitz.games.poker.ai.actions import ACTIONS, HALF_POT, LEAST, NOT_OFFERED, OVERBET, list_actions, take_action
from kibitz.games.poker.ai.draw_transitions import DrawTransitions
from kibitz.games.poker.ai.ranges import BEATEN, HOLDS
from kibitz.games.poker.rules.pots import whole_pot
from kibitz.games.poker.rules.state import DEAL, OVER

_UNREAD = 0.02  # the share of each range that is taken to be a random hand
_STRONG, _HOPELESS = (0.6, 0.9), (0.35, 0.1)  # the equities over which a hand becomes so
_WEAKEST = 0.48  # of random hands: those that are added as bluffs
_MARGIN = 1.15  # on the bluffs that a range is given. Too few cost a whole pot, and too many next to nothing
_TREMBLE = 0.0005
_MOST_NODES = 1024
_LONGEST_LINE = 8  # moves. A war of small raises that outlasts this is left to the blueprint
_WIDTH = GRADES + GRADES % 2
_ADDED = ACTIONS  # the place for a size that was really bet
_NODE = np.dtype([("children", "i8", ACTIONS + 1), ("amounts", "i8", ACTIONS + 1), ("depth", "i8"), ("played", "?")])


@borrowing
def _prune(raises: int, amounts: Array) -> None:
    """A raise has fewer sizes than a bet, and any later one has the largest alone."""
    largest = ACTIONS - 1
    while amounts[largest] == NOT_OFFERED:
        largest -= 1
    for action in range(LEAST, largest):
        if raises > 1 or (raises and action in (HALF_POT, OVERBET)):
            amounts[action] = NOT_OFFERED


@kernel
def _grow(deals: Array, line: Array, nodes: Array, ends: Array) -> int:
    """The tree below `deals[0]`, which has every move of the `line`. Returns its size.

    `ends` gets each node's mover, winner and stake. What the folded seats paid counts half to each of the two.
    """
    count, first, second = 1, lowest(deals[0].live), highest(deals[0].live)
    nodes[0].depth, nodes[0].played = 0, True
    for place in range(len(nodes)):
        if place == count:
            break
        deal, node = deals[place], nodes[place]
        node.children[:], node.amounts[:] = NONE, NOT_OFFERED
        ends[0, place] = NONE if deal.phase == OVER else deal.turn == second
        ends[1, place] = SHOWDOWN if size(deal.live) == 2 else deal.live == 1 << second
        ends[2, place] = (whole_pot(deal) - abs(deal.paid[first] - deal.paid[second])) / 2
        if deal.phase == OVER:
            continue
        list_actions(deals[place:], node.amounts[:ACTIONS])
        _prune(deal.raises, node.amounts)
        made, raised_to = line[node.depth] if node.played and node.depth < len(line) else np.full(2, NONE)
        if raised_to > 0 and not (node.amounts == raised_to).any():
            node.amounts[_ADDED] = raised_to
        for action in np.flatnonzero(node.amounts != NOT_OFFERED):
            node.children[action], nodes[count].depth = count, node.depth + 1
            copy_into(deals[count], deal)
            nodes[count].played = node.amounts[action] == raised_to and min(action, LEAST) == made
            take_action(deals[count:], int(action), node.amounts[action])
            count += 1
    return count


@kernel
def _find_ranges(deals: Array, ranges: Array, unread: Array, dealt: Array, snows: Array) -> None:
    """`snows` gets the hopeless hands that each range lacks, of as many as its strong ones could cover.

    Without them, all its bets would be believed, and a player who came this way with nothing would win the pot.
    """
    deal, amounts = deals[0], np.empty(ACTIONS, np.int64)
    list_actions(deals, amounts)
    largest, weak_grades, weakest = max(0, amounts.max()), 0, 0.0
    while weakest < _WEAKEST:
        weak_grades, weakest = weak_grades + 1, weakest + unread[weak_grades]
    bluffs = _MARGIN * largest / (whole_pot(deal) + largest)  # for each bet with a strong hand
    for place, seat in enumerate((lowest(deal.live), highest(deal.live))):
        held, equities, lacking = ranges[seat, HOLDS], ranges[lowest(deal.live ^ 1 << seat), BEATEN], 0.0
        for grade in range(GRADES):
            lacking += held[grade] * (bluffs * _ramp(equities[grade], _STRONG) - _ramp(equities[grade], _HOPELESS))
        for grade in range(GRADES):
            dealt[place, grade] = held[grade] + _UNREAD * unread[grade] + 1e-9
            snows[place, grade] = max(0.0, lacking) * unread[grade] / weakest * (grade < weak_grades)


@borrowing
def _ramp(figure: float, ends: tuple[float, float]) -> float:
    return min(1.0, max(0.0, (figure - ends[0]) / (ends[1] - ends[0])))


class Subgame:
    """A last round. It is solved when its strategy is first asked for."""

    iterations = 120

    def __init__(self, state: Array, ranges: Array, transitions: DrawTransitions) -> None:
        self._state = state
        self._dealt, self._snows = np.zeros((2, 2, _WIDTH), np.float32)
        _find_ranges(state, ranges, transitions.grades[0], self._dealt, self._snows)
        self._build([])

    def _build(self, line: list[tuple[int, int]]) -> None:
        deals, nodes, ends = np.empty(_MOST_NODES, DEAL), np.empty(_MOST_NODES, _NODE), np.empty((3, _MOST_NODES))
        deals[0] = self._state[0]
        count = _grow(deals, np.array(line, np.int64).reshape(-1, 2), nodes, ends)
        self._nodes, (mover, winner, stake) = nodes[:count].copy(), ends[:, :count]
        public = self._nodes["children"].copy(), mover.astype(int), winner.astype(int), stake.astype(np.float32)
        every_hand = np.zeros((count, 2), int), np.ones((count, _WIDTH), np.float32), self._dealt
        no_draws = np.zeros((1, 0, 0), np.float32), np.zeros((1, 1), int), np.zeros((2, 1, _WIDTH, 0), np.float32)
        self.tree = cfr.Tree(*public, *every_hand, *no_draws)

    @cached_property
    def _strategy(self) -> Array:
        """Each seat allows for the other's snows, but knows what it holds itself."""
        strategy = np.zeros((len(self.tree.mover), BUCKETS), np.float32)
        for seat in range(self.solves):
            dealt = self._dealt + self._snows * (np.arange(2) != seat)[:, None]
            moves = self.tree.children[(self.tree.mover == seat) | (self.solves == 1)]
            solved = cfr.solve(self.tree._replace(dealt=dealt), self.iterations, _TREMBLE)
            strategy[moves[moves != NONE], :_WIDTH] = solved[moves[moves != NONE]]
        return strategy

    @property
    def solves(self) -> int:
        return 2 if self._snows.any() else 1

    def chances(self, nodes: int | Array) -> Array:
        """Each grade's chance of making the move that leads there."""
        return np.asarray(self._strategy[nodes])

    def after(self, node: int, action: int, raise_to: int) -> tuple[Self | None, int]:
        """The subgame that has this move, and the node that it leads to."""
        amounts = self._nodes["amounts"][node].tolist()
        if not raise_to or raise_to in amounts:
            return self, int(self.tree.children[node, amounts.index(raise_to) if raise_to else action])
        line = [(action, raise_to)]
        while node:
            (node, place), *_ = np.argwhere(self.tree.children == node).tolist()
            line.insert(0, (min(place, LEAST), int(self._nodes["amounts"][node, place])))
        if len(line) > _LONGEST_LINE:
            return None, 0
        larger = copy(self)
        vars(larger).pop("_strategy", None)
        larger._build(line)
        return larger, int(np.flatnonzero(larger._nodes["played"])[-1])
