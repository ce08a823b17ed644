"""Solve heads-up limit five-card draw: `python -m training.poker_book`.

The abstraction keeps every bet and every number of cards drawn. It sorts hands into buckets and grades, and ignores
that one player's cards are missing from the other's deck.
"""

import time

import numpy as np

from kibitz.ai import cfr
from kibitz.ai.cfr import NONE
from kibitz.ai.weights import save_weights
from kibitz.core.jit import Array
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
BOTH = 2  # the ending at a showdown. Otherwise it is the seat that did not fold


def build_tree(options: PokerOptions, counted: DrawTransitions) -> cfr.Tree:
    """Every public history, found by playing the game's own rules. Seat 1 deals."""
    states, rows = [opening_state(Standing(options, 0, 1, (10**6, 10**6)))[1]], []
    for state in states:
        phase, turn, to_call, least, _ = kernels.prospect(state)
        moves = dict.fromkeys(range(DRAW_SIZES - options.ace_rule), (kernels.DRAW, 0))
        if phase != DRAWING:
            moves = {FOLDS: (kernels.FOLD, 0), STAYS: (kernels.CALL, 0)} if to_call else {STAYS: (kernels.CHECK, 0)}
            moves |= {RAISES: (kernels.RAISE, least)} if least else {}
        children = np.full(DRAW_SIZES, NONE)
        for move in () if phase == OVER else moves:
            children[move] = len(states)
            states.append(state.copy())
            kernels.act(states[-1], *moves[move])
        legal = np.float32((counted.allowed | (phase != DRAWING)) & (children != NONE)[:, None])
        transition = np.arange(DRAW_SIZES) if phase == DRAWING else np.full(DRAW_SIZES, NONE)
        left_in, stake = state["live"].item() - 1, np.float32(state["paid"][0, :2].min())
        rows.append((children, NONE if phase == OVER else turn, legal, transition, left_in, stake))
    wins, beats = np.ones((BUCKETS, BUCKETS)), np.sign(np.arange(BUCKETS) - np.arange(BUCKETS)[:, None])
    payoffs = np.float32([[wins, -wins], [-wins, wins], [beats, beats]])
    return cfr.Tree(*map(np.array, zip(*rows, strict=True)), np.array([counted.dealt] * 2), counted.becomes, payoffs)


def solve(tree: cfr.Tree, iterations: int = ITERATIONS) -> Array:
    """The book's chances, as [node, move, hand]."""
    strategy = cfr.solve(tree, iterations, TREMBLE)
    first, second = (cfr.reach_of(tree, seat, strategy).sum(axis=1) for seat in (0, 1))
    return np.where((first * second < RARE)[:, None, None], rounded(strategy, COARSE_STEPS), rounded(strategy))


def main() -> None:
    books = {}
    for preset in RULES.presets:
        for stakes in STAKES:
            start, options = time.process_time(), RULES.options(preset, {"players": 2, **stakes})
            tree, name = build_tree(options, draw_transitions(options, HANDS_DEALT)), book_name(options)
            chances = solve(tree)
            books |= {f"{name} children": tree.children.astype(np.int16), f"{name} chances": chances}
            gain = cfr.exploitability(tree, chances / np.float32(CERTAIN))
            print(f"{name}: a best response wins {gain:.4f} chips a deal ({time.process_time() - start:.0f} s)")
    save_weights(BOOKS, VERSION, books)


if __name__ == "__main__":
    main()
