"""Solve heads-up limit five-card draw: `python -m training.poker_book` (about two minutes of one core).

The abstraction keeps every bet and every number of cards drawn. It sorts hands into buckets and grades, and ignores
that one player's cards are missing from the other's deck. Discounted CFR (Brown and Sandholm, 2019) then walks the
whole public tree with a vector of hands at each node.
"""

import time
from typing import NamedTuple

import numpy as np

from kibitz.core.jit import Array, kernel
from kibitz.engine.view import Standing
from kibitz.games.poker.ai.abstraction import BUCKETS, DRAW_SIZES
from kibitz.games.poker.ai.book import BOOKS, CERTAIN, VERSION, book_name, rounded
from kibitz.games.poker.ai.draw_transitions import DrawTransitions, draw_transitions
from kibitz.games.poker.ai.ranges import FOLDS, RAISES, STAYS
from kibitz.games.poker.rules import kernels
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.state import DRAWING, OVER
from kibitz.games.poker.rules.state_bytes import opening_state

STAKES = {}, {"ante": 0, "blinds": (1, 2)}, {"blinds": (1, 2)}
HANDS_DEALT = 4_000_000
ITERATIONS = 800
TREMBLE = 0.0005  # every move is made this often in training, so that the book has an answer to bad play too
RARE, COARSE_STEPS = 1e-6, 10  # rounding the rarest nodes coarsely saves two fifths of the file, for 0.001 chips
NOWHERE, BOTH = -1, 2


class Tree(NamedTuple):
    """Parents come before their children. Seat 1 deals."""

    children: Array  # [node, move]
    mover: Array  # NOWHERE once the deal is over
    drawing: Array
    left_in: Array  # at the end: the seat that did not fold, or BOTH
    stake: Array  # and what the loser has paid


def build_tree(options: PokerOptions) -> Tree:
    """Every public history, found by playing the game's own rules."""
    states, rows = [opening_state(Standing(options, 0, 1, (10**6, 10**6)))[1]], []
    for state in states:
        phase, turn, to_call, least, _ = kernels.prospect(state)
        moves = dict.fromkeys(range(DRAW_SIZES - options.ace_rule), (kernels.DRAW, 0))
        if phase != DRAWING:
            moves = {FOLDS: (kernels.FOLD, 0), STAYS: (kernels.CALL, 0)} if to_call else {STAYS: (kernels.CHECK, 0)}
            moves |= {RAISES: (kernels.RAISE, least)} if least else {}
        children = [NOWHERE] * DRAW_SIZES
        for move in () if phase == OVER else moves:
            children[move] = len(states)
            states.append(state.copy())
            kernels.act(states[-1], *moves[move])
        left_in, stake = state["live"].item() - 1, state["paid"][0, :2].min()
        rows.append((children, NOWHERE if phase == OVER else turn, phase == DRAWING, left_in, stake))
    return Tree(*map(np.array, zip(*rows, strict=True)))


@kernel
def spread(tree: Tree, seat: int, policy: Array, becomes: Array, reach: Array) -> None:
    """From `reach[0]`, the chance that the seat holds each hand and plays to each node."""
    for node in range(len(reach)):
        for move in range(DRAW_SIZES):
            child = tree.children[node, move]
            if child == NOWHERE:
                continue
            for hand in range(BUCKETS):
                reach[child, hand] = reach[node, hand] * (policy[node, move, hand] if tree.mover[node] == seat else 1)
            if tree.mover[node] == seat and tree.drawing[node]:
                reach[child] = reach[child] @ becomes[move]


@kernel
def _payoffs(tree: Tree, node: int, seat: int, theirs: Array, values: Array) -> None:
    total, below, stake = theirs.sum(), np.float32(0), tree.stake[node]
    for grade in range(BUCKETS):
        if tree.left_in[node] == BOTH:
            values[grade] = stake * (2 * below + theirs[grade] - total)
            below += theirs[grade]
        else:
            values[grade] = stake * total * (1 if tree.left_in[node] == seat else -1)


@kernel
def gather(
    tree: Tree, seat: int, policy: Array, counted: DrawTransitions, theirs: Array, values: Array, best: bool
) -> None:
    """What each node is worth to each of the seat's hands, weighted by the other's reach, by `policy` or at `best`.

    After the seat's own draw, a child's values are turned from grades back into buckets.
    """
    for node in range(len(values) - 1, -1, -1):
        if tree.mover[node] == NOWHERE:
            _payoffs(tree, node, seat, theirs[node], values[node])
            continue
        mine = tree.mover[node] == seat
        values[node] = -np.inf if mine and best else 0
        for move in range(DRAW_SIZES):
            child = tree.children[node, move]
            if child == NOWHERE:
                continue
            if mine and tree.drawing[node]:
                values[child] = counted.becomes[move] @ values[child]
            for hand in range(BUCKETS):
                if not (mine and best):
                    values[node, hand] += values[child, hand] * (policy[node, move, hand] if mine else 1)
                elif counted.allowed[move, hand] or not tree.drawing[node]:
                    values[node, hand] = max(values[node, hand], values[child, hand])


@kernel
def _learn(tree: Tree, seat: int, step: int, legal: Array, own: Array, values: Array, tables: Array) -> None:
    """Add this walk's regrets and strategy, and match the policy to the regrets."""
    regrets, average, policy = tables[0], tables[1], tables[2]
    kept, weight = np.float32(step**1.5 / (step**1.5 + 1)), np.float32(step**2)
    total = np.empty(BUCKETS, np.float32)
    for node in np.flatnonzero(tree.mover == seat):
        moves = np.flatnonzero(tree.children[node] != NOWHERE)
        total[:] = 0
        for move in moves:
            child = tree.children[node, move]
            for hand in range(BUCKETS):
                regret = regrets[node, move, hand] + values[child, hand] - values[node, hand]
                regrets[node, move, hand] = regret * (kept if regret > 0 else np.float32(0.5))
                average[node, move, hand] += weight * (own[node, hand] + np.float32(1e-20)) * policy[node, move, hand]
                policy[node, move, hand] = legal[node, move, hand] * max(regret, np.float32(1e-25))
                total[hand] += policy[node, move, hand]
        for move in moves:
            for hand in range(BUCKETS):
                matched = policy[node, move, hand] / total[hand] * np.float32(1 - TREMBLE * len(moves))
                policy[node, move, hand] = legal[node, move, hand] * (matched + np.float32(TREMBLE))


def solve(tree: Tree, counted: DrawTransitions) -> Array:
    """The average strategy, as [node, move, hand]."""
    allowed = counted.allowed | ~tree.drawing[:, None, None]
    legal = (allowed & (tree.children != NOWHERE)[:, :, None]).astype(np.float32)
    tables = np.stack([0 * legal, 0 * legal, legal / np.maximum(legal.sum(axis=1, keepdims=True), 1)])
    reaches, values = [reach_of(tree, seat, tables[2], counted) for seat in (0, 1)], np.zeros_like(legal[:, 0])
    for step in range(1, ITERATIONS + 1):
        for seat in 0, 1:
            gather(tree, seat, tables[2], counted, reaches[1 - seat], values, False)
            _learn(tree, seat, step, legal, reaches[seat], values, tables)
            spread(tree, seat, tables[2], counted.becomes, reaches[seat])
    fine = rounded(tables[1])
    first, second = (reach_of(tree, seat, fine / np.float32(CERTAIN), counted).sum(axis=1) for seat in (0, 1))
    return np.where((first * second < RARE)[:, None, None], rounded(tables[1], COARSE_STEPS), fine)


def reach_of(tree: Tree, seat: int, policy: Array, counted: DrawTransitions) -> Array:
    reach = np.tile(counted.dealt, (len(policy), 1))
    spread(tree, seat, policy, counted.becomes, reach)
    return reach


def exploitability(tree: Tree, policy: Array, counted: DrawTransitions) -> float:
    """What a best response within the abstraction wins a deal, over both seats."""
    values, gain = np.zeros_like(policy[:, 0]), 0.0
    for seat in 0, 1:
        gather(tree, seat, policy, counted, reach_of(tree, 1 - seat, policy, counted), values, True)
        gain += float(counted.dealt @ values[0]) / 2
    return gain


def main() -> None:
    books = {}
    for preset in RULES.presets:
        for stakes in STAKES:
            start, options = time.process_time(), RULES.options(preset, {"players": 2, **stakes})
            tree, counted, name = build_tree(options), draw_transitions(options, HANDS_DEALT), book_name(options)
            chances = solve(tree, counted)
            books |= {f"{name} children": tree.children.astype(np.int16), f"{name} chances": chances}
            gain = exploitability(tree, chances / np.float32(CERTAIN), counted)
            print(f"{name}: a best response wins {gain:.4f} chips a deal ({time.process_time() - start:.0f} s)")
    np.savez_compressed(str(BOOKS), version=VERSION, **books)


if __name__ == "__main__":
    main()
