"""Goofspiel from Python, against OpenSpiel, on one core: python -m benchmarks.goofspiel_steps"""

import random
from itertools import count

import pyspiel

import kibitz
from benchmarks.random_play import play_at_random
from benchmarks.timing import race, report

PEER = pyspiel.load_game("goofspiel")
GAMES = 1000
chance, seeds = random.Random(1), count()


def our_decisions() -> int:
    return sum(play_at_random(kibitz.new("goofspiel", seed=next(seeds)), chance) for _ in range(GAMES))


def their_decisions() -> int:
    """The peer takes both bids in one call, and is shown no view."""
    decisions = 0
    for _ in range(GAMES):
        state = PEER.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.chance_outcomes())[0])
            state.apply_actions([chance.choice(state.legal_actions(seat)) for seat in (0, 1)])
            decisions += 2
    return decisions


if __name__ == "__main__":
    report(race("Decisions through view and play", our_decisions, "OpenSpiel from Python", their_decisions))
