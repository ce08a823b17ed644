"""Regret matching, and counterfactual regret minimisation for two players over a public tree.

Each node holds a vector with an entry for every private hand, so one walk serves them all. The variant is discounted
CFR with alternating updates (Brown and Sandholm, 2019).
"""

from typing import NamedTuple

import numpy as np

from kibitz.ai.stats import expectation
from kibitz.core.jit import Array, borrowing, kernel

NONE = -1


class Tree(NamedTuple):
    """A zero-sum game. Parents come before their children, and all chances and values are float32."""

    children: Array  # [node, move]: the next node, or NONE
    mover: Array  # [node]: 0 or 1, or NONE at the end
    legal: Array  # [node, move, hand]: 1 where that hand may make the move
    transition: Array  # [node, move]: which of `transitions` then changes the mover's hand, or NONE
    ending: Array  # [node]: which of `payoffs` applies at the end,
    stake: Array  # [node]: and what it is multiplied by
    dealt: Array  # [seat, hand]: the chance of starting with it
    transitions: Array  # [kind, hand, later hand]: its chance
    payoffs: Array  # [kind, seat, the other's hand, own hand]. Hands that share a card are weighed down, or are 0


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
    """`total = weights @ rows`, in the order that vectorises."""
    for column in range(len(total)):
        total[column] = 0
    for row in range(len(weights)):
        weight = weights[row]
        if weight > 0:
            for column in range(len(total)):
                total[column] += weight * rows[row, column]


@kernel
def find_reach(tree: Tree, seat: int, strategy: Array, reach: Array) -> None:
    """Fill in [node, hand]: the chance that the seat holds the hand and makes its own moves to the node."""
    hands, before = reach.shape[1], np.empty(reach.shape[1], np.float32)
    for hand in range(hands):
        reach[0, hand] = tree.dealt[seat, hand]
    for node in range(len(reach)):
        for move in range(tree.children.shape[1]):
            child, mine = tree.children[node, move], tree.mover[node] == seat
            if child == NONE:
                continue
            for hand in range(hands):
                before[hand] = reach[child, hand] = reach[node, hand] * (strategy[node, move, hand] if mine else 1)
            if mine and tree.transition[node, move] != NONE:
                weigh_rows(before, tree.transitions[tree.transition[node, move]], reach[child])


@borrowing
def _before_transition(transition: Array, values: Array, later: Array) -> None:
    for hand in range(len(values)):
        later[hand], values[hand] = values[hand], 0
    for reached in range(len(values)):
        for hand in range(len(values)):
            values[hand] += transition[hand, reached] * later[reached]


@kernel
def find_values(tree: Tree, seat: int, strategy: Array, their_reach: Array, best: bool, values: Array) -> None:
    """Fill in [node, hand]: counterfactual values if the seat follows the strategy, or makes the `best` response.

    A child's values are by the hand as it was at its parent.
    """
    hands, spare = values.shape[1], np.empty(values.shape[1], np.float32)
    for node in range(len(values) - 1, -1, -1):
        mine, own = tree.mover[node] == seat, values[node]
        if tree.mover[node] == NONE:
            weigh_rows(their_reach[node], tree.payoffs[tree.ending[node], seat], own)
            for hand in range(hands):
                own[hand] *= tree.stake[node]
            continue
        own[:] = -np.inf if mine and best else 0
        for move in range(tree.children.shape[1]):
            child = tree.children[node, move]
            if child == NONE:
                continue
            if mine and tree.transition[node, move] != NONE:
                _before_transition(tree.transitions[tree.transition[node, move]], values[child], spare)
            for hand in range(hands):
                if not (mine and best):
                    own[hand] += values[child, hand] * (strategy[node, move, hand] if mine else 1)
                elif tree.legal[node, move, hand]:
                    own[hand] = max(own[hand], values[child, hand])


@kernel
def _update(tree: Tree, seat: int, step: int, tremble: float, reach: Array, values: Array, tables: Array) -> None:
    """Add this walk's regrets and strategy, and match the strategy to the regrets, for all hands at once."""
    regrets, average, strategy = tables[0], tables[1], tables[2]
    kept, weight = np.float32(step**1.5 / (step**1.5 + 1)), np.float32(step**2)
    hands, total = reach.shape[1], np.empty(reach.shape[1], np.float32)
    for node in np.flatnonzero(tree.mover == seat):
        moves = np.flatnonzero(tree.children[node] != NONE)
        total[:] = 0
        for move in moves:
            child = tree.children[node, move]
            for hand in range(hands):
                regret = regrets[node, move, hand] + values[child, hand] - values[node, hand]
                regrets[node, move, hand] = regret * (kept if regret > 0 else np.float32(0.5))
                average[node, move, hand] += (
                    weight * (reach[node, hand] + np.float32(1e-20)) * strategy[node, move, hand]
                )
                strategy[node, move, hand] = tree.legal[node, move, hand] * max(regret, np.float32(1e-25))
                total[hand] += strategy[node, move, hand]
        for move in moves:
            for hand in range(hands):
                matched = strategy[node, move, hand] / total[hand] * np.float32(1 - tremble * len(moves))
                strategy[node, move, hand] = tree.legal[node, move, hand] * (matched + np.float32(tremble))


def solve(tree: Tree, iterations: int, tremble: float = 0.0) -> Array:
    """The average strategy, as [node, move, hand]. Each move is made with at least the chance `tremble`."""
    tables = np.stack([0 * tree.legal, 0 * tree.legal, _normalised(tree.legal)])
    reaches = [reach_of(tree, seat, tables[2]) for seat in (0, 1)]
    values = np.empty_like(reaches[0])
    for step in range(1, iterations + 1):
        for seat in 0, 1:
            find_values(tree, seat, tables[2], reaches[1 - seat], False, values)
            _update(tree, seat, step, tremble, reaches[seat], values, tables)
            find_reach(tree, seat, tables[2], reaches[seat])
    return _normalised(tables[1])


def _normalised(weights: Array) -> Array:
    return np.asarray(weights / np.maximum(weights.sum(axis=1, keepdims=True), np.float32(1e-37)))


def reach_of(tree: Tree, seat: int, strategy: Array) -> Array:
    reach = np.empty_like(strategy[:, 0], order="C")
    find_reach(tree, seat, strategy, reach)
    return reach


def values_of(tree: Tree, seat: int, strategy: Array, best: bool = False) -> Array:
    values = np.empty_like(strategy[:, 0], order="C")
    find_values(tree, seat, strategy, reach_of(tree, 1 - seat, strategy), best, values)
    return values


def game_value(tree: Tree, seat: int, strategy: Array, best: bool = False) -> float:
    """What the seat expects when both follow the strategy, or when it makes the `best` response."""
    return float(expectation(tree.dealt[seat], values_of(tree, seat, strategy, best)[0]))


def exploitability(tree: Tree, strategy: Array) -> float:
    """What a best response wins, averaged over the seats."""
    return sum(game_value(tree, seat, strategy, best=True) for seat in (0, 1)) / 2
