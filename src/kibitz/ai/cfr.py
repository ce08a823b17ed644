"""Regret matching, and counterfactual regret minimisation for two players over a public tree.

Each node holds a vector with an entry for every private hand, so one walk serves them all. The variant is discounted
CFR with alternating updates (Brown and Sandholm, 2019).
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kibitz.ai.stats import expectation
from kibitz.core.jit import Array, borrowing, kernel

NONE, SHOWDOWN = -1, 2
_ZERO, _ONE = np.float32(0), np.float32(1)


class Tree(NamedTuple):
    """A zero-sum game of stakes and showdowns. Parents come before their children, and all figures are float32.

    A strategy is [node, hand]: the chance of the move that leads to the node. A seat starts with a hand of kind 0, and
    may change it once for one of another kind, as in a draw.
    """

    children: Array  # [node, move]: the next node, or NONE
    mover: Array  # [node]: 0 or 1, or NONE at the end
    winner: Array  # [node]: at the end, the seat that did not fold, or SHOWDOWN
    stake: Array  # [node]: what the loser then pays
    kind: Array  # [node, seat]
    legal: Array  # [node, hand]: 1 where that hand may make the move that leads here
    dealt: Array  # [seat, hand]: the chance of starting with it
    transitions: Array  # [kind, hand of kind 0, hand of that kind]: its chance. Kind 0 may have fewer hands
    strength: Array  # [kind, hand]: a small whole number, of which the greater wins
    blockers: Array  # [seat, kind, hand, feature]. Card removal: two hands meet in proportion to their dot product
    # With no features there is no removal, and each hand's strength is its number.


@borrowing
def match_regrets(regrets: Array, strategy: Array) -> None:
    """Mix the moves in proportion to their positive regrets (Hart and Mas-Colell, 2000)."""
    total = 0.0
    for regret in regrets:
        total += max(regret, 0.0)
    for move in range(len(strategy)):
        strategy[move] = max(regrets[move], 0.0) / total if total > 0 else 1 / len(strategy)


@borrowing
def weigh_rows(weights: Array, rows: Array, total: Array) -> None:
    """`total = weights @ rows`, in an order that vectorises. Four rows at a time saves most of the stores."""
    whole = len(weights) // 4 * 4
    for column in range(len(total)):
        total[column] = 0
    for row in range(0, whole, 4):
        a, b, c, d = weights[row], weights[row + 1], weights[row + 2], weights[row + 3]
        if a or b or c or d:
            first, second, third, fourth = rows[row], rows[row + 1], rows[row + 2], rows[row + 3]
            for column in range(len(total)):
                total[column] += (a * first[column] + b * second[column]) + (c * third[column] + d * fourth[column])
    for row in range(whole, len(weights)):
        for column in range(len(total)):
            total[column] += weights[row] * rows[row, column]


@kernel
def _find_reach(tree: Tree, seat: int, strategy: Array, reach: Array) -> None:
    """Fill in [node, hand]: the chance that the seat holds the hand and makes its own moves to the node."""
    _follow_moves(tree, seat, strategy, reach, np.empty_like(reach[0]))


@borrowing
def _follow_moves(tree: Tree, seat: int, strategy: Array, reach: Array, spare: Array) -> None:
    for hand in range(len(spare)):
        reach[0, hand] = tree.dealt[seat, hand]
    for node in range(len(reach)):
        for child in tree.children[node]:
            if child == NONE:
                continue
            changing, mine = tree.kind[child, seat] != tree.kind[node, seat], tree.mover[node] == seat
            above, below, chances = reach[node], spare if changing else reach[child], strategy[child]
            for hand in range(len(spare)):
                below[hand] = above[hand] * (chances[hand] if mine else _ONE)
            if changing:
                weigh_rows(spare[: tree.transitions.shape[1]], tree.transitions[tree.kind[child, seat]], reach[child])


@borrowing
def _settle_plainly(tree: Tree, node: int, seat: int, their_reach: Array, values: Array) -> None:
    total, stake = _ZERO, tree.stake[node]
    for hand in range(0, len(values), 2):  # in pairs, since each addition must wait for the last
        first, both = their_reach[hand], their_reach[hand] + their_reach[hand + 1]
        values[hand], values[hand + 1], total = total + total + first, total + total + first + both, total + both
    showdown, sign = np.float32(tree.winner[node] == SHOWDOWN), _ONE if tree.winner[node] == seat else -_ONE
    for hand in range(len(values)):
        values[hand] = stake * (showdown * values[hand] + sign * total)


@borrowing
def _settle(tree: Tree, node: int, seat: int, their_reach: Array, sums: Array, values: Array) -> None:
    """The values at an end, in linear time: `sums[s]` adds up the blockers of their hands that are weaker than `s`."""
    own, other, features = tree.kind[node, seat], tree.kind[node, 1 - seat], sums.shape[1]
    sums[:] = 0
    for hand in range(len(values)):
        row, blockers = sums[tree.strength[other, hand] + 1], tree.blockers[1 - seat, other, hand]
        for feature in range(features):
            row[feature] += their_reach[hand] * blockers[feature]
    for strength in range(1, len(sums)):
        for feature in range(features):
            sums[strength, feature] += sums[strength - 1, feature]
    showdown, sign = np.float32(tree.winner[node] == SHOWDOWN), _ONE if tree.winner[node] == seat else -_ONE
    for strength in range(len(sums) - 1):  # now those that it beats, less those that beat it
        for feature in range(features):
            beaten = sums[strength, feature] + sums[strength + 1, feature]
            sums[strength, feature] = tree.stake[node] * (showdown * beaten + sign * sums[-1, feature])
    for hand in range(len(values)):
        row, blockers, value = sums[tree.strength[own, hand]], tree.blockers[seat, own, hand], _ZERO
        for feature in range(features):
            value += row[feature] * blockers[feature]
        values[hand] = value


@kernel
def _find_values(
    tree: Tree, sources: Array, seat: int, strategy: Array, their_reach: Array, best: bool, values: Array
) -> None:
    """Fill in [node, hand]: counterfactual values if the seat follows the strategy, or makes the `best` response.

    A child's values are by the hand as it was at its parent. `sources` are the transitions, transposed.
    """
    sums, spare = np.empty((tree.strength.max() + 2, tree.blockers.shape[3]), np.float32), np.empty_like(values[0])
    for node in range(len(values) - 1, -1, -1):
        if tree.mover[node] != NONE:
            _back_up(tree, sources, node, seat, strategy, best, values, spare)
        elif sums.size:
            _settle(tree, node, seat, their_reach[node], sums, values[node])
        else:
            _settle_plainly(tree, node, seat, their_reach[node], values[node])


@borrowing
def _back_up(
    tree: Tree, sources: Array, node: int, seat: int, strategy: Array, best: bool, values: Array, spare: Array
) -> None:
    mine, own = tree.mover[node] == seat, values[node]
    own[:] = -np.inf if mine and best else 0
    for child in tree.children[node]:
        if child == NONE:
            continue
        below, chances, legal = values[child], strategy[child], tree.legal[child]
        if tree.kind[child, seat] != tree.kind[node, seat]:
            weigh_rows(below, sources[tree.kind[child, seat]], spare[: sources.shape[2]])
            for hand in range(len(own)):
                below[hand] = spare[hand] if hand < sources.shape[2] else 0
        if mine and best:
            for hand in range(len(own)):
                own[hand] = max(own[hand], below[hand]) if legal[hand] else own[hand]
        else:
            for hand in range(len(own)):
                own[hand] += below[hand] * (chances[hand] if mine else _ONE)


@borrowing
def _update(
    tree: Tree, node: int, step: int, tremble: float, reach: Array, values: Array, tables: Array, total: Array
) -> None:
    """Add this walk's regrets and strategy, and match the strategy to the regrets, for all hands at once."""
    kept, weight, moves = np.float32(1 - 1 / (step * math.sqrt(step) + 1)), np.float32(step**2), 0
    total[:] = 0
    for child in tree.children[node]:
        if child != NONE:
            regrets, average, strategy, moves = tables[0, child], tables[1, child], tables[2, child], moves + 1
            for hand in range(len(total)):
                average[hand] += weight * (reach[hand] + np.float32(1e-20)) * strategy[hand]
            for hand in range(len(total)):
                regret = regrets[hand] + values[child, hand] - values[node, hand]
                regrets[hand] = regret * (kept if regret > 0 else np.float32(0.5))
            for hand in range(len(total)):
                strategy[hand] = tree.legal[child, hand] * max(regrets[hand], np.float32(1e-25))
                total[hand] += strategy[hand]
    for hand in range(len(total)):
        total[hand] = np.float32(1 - tremble * moves) / total[hand]
    for child in tree.children[node]:
        if child != NONE:
            for hand in range(len(total)):
                matched = tables[2, child, hand] * total[hand]
                tables[2, child, hand] = tree.legal[child, hand] * (matched + np.float32(tremble))


@kernel
def _iterate(tree: Tree, sources: Array, iterations: int, tremble: float, tables: Array, reaches: Array) -> None:
    values, spare = np.empty_like(tree.legal), np.empty_like(tree.legal[0])
    for step in range(1, iterations + 1):
        for seat in range(2):
            _find_reach(tree, 1 - seat, tables[2], reaches[1 - seat])
            _find_values(tree, sources, seat, tables[2], reaches[1 - seat], False, values)
            for node in np.flatnonzero(tree.mover == seat):
                _update(tree, int(node), step, tremble, reaches[seat, node], values, tables, spare)


def solve(tree: Tree, iterations: int, tremble: float = 0.0) -> Array:
    """The average strategy. Each move is made with at least the chance `tremble`."""
    tables = np.zeros((5, *tree.legal.shape), np.float32)  # regrets, the average, the strategy, and each seat's reach
    tables[2] = _normalised(tree.children, tree.legal)
    _iterate(tree, _sources(tree), iterations, tremble, tables, tables[3:])
    return _normalised(tree.children, tables[1])


@kernel
def _normalised(children: Array, weights: Array) -> Array:
    """The strategy that is in proportion to these weights."""
    strategy, total = np.ones_like(weights), np.empty_like(weights[0])
    for node in range(len(children)):
        total[:] = 1e-37
        for child in children[node]:
            for hand in range(len(total) * (child != NONE)):
                total[hand] += weights[child, hand]
        for child in children[node]:
            for hand in range(len(total) * (child != NONE)):
                strategy[child, hand] = weights[child, hand] / total[hand]
    return strategy


def _sources(tree: Tree) -> Array:
    return np.ascontiguousarray(tree.transitions.transpose(0, 2, 1))


def decisions(tree: Tree) -> Iterator[tuple[int, Array]]:
    """Each node at which a seat moves, and its children."""
    return ((node, row[row != NONE]) for node, row in enumerate(tree.children) if tree.mover[node] != NONE)


def reach_of(tree: Tree, seat: int, strategy: Array) -> Array:
    _find_reach(tree, seat, strategy, reach := np.empty_like(strategy))
    return reach


def values_of(tree: Tree, seat: int, strategy: Array, best: bool = False) -> Array:
    values = np.empty_like(strategy)
    _find_values(tree, _sources(tree), seat, strategy, reach_of(tree, 1 - seat, strategy), best, values)
    return values


def game_value(tree: Tree, seat: int, strategy: Array, best: bool = False) -> float:
    """What the seat expects when both follow the strategy, or when it makes the `best` response."""
    return float(expectation(tree.dealt[seat], values_of(tree, seat, strategy, best)[0]))


def exploitability(tree: Tree, strategy: Array) -> float:
    """What a best response wins, averaged over the seats."""
    return sum(game_value(tree, seat, strategy, best=True) for seat in (0, 1)) / 2
