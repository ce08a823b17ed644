"""Games of one's own, hidden bids and the learning expert: python -m benchmarks.goofspiel_lab [TRIAL...]"""

import sys
import time

import numpy as np
import pyspiel
from open_spiel.python.algorithms.exploitability import exploitability

import kibitz
from kibitz import goofspiel
from kibitz.ai.stats import estimate
from kibitz.games.goofspiel.solver import hidden
from kibitz.interop import openspiel

SEED = 20_261_229
HIDDEN = {"bids": "hidden", "order": "descending", "goal": "win"}
PRIMES = 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41


def custom(cards: int = 13) -> None:
    usual, own = (goofspiel.solve(cards, values=values, fresh=True) for values in ("ranked", PRIMES[:cards]))
    print(f"{cards} primes: {own.seconds:.1f} s, {own.seconds / usual.seconds:.2f} times the usual prizes' time")


def hidden_bids() -> None:
    goofspiel.solve(3, **HIDDEN)  # to compile
    for cards in range(4, 8):
        hidden._recent.clear()
        start, ours = time.process_time(), goofspiel.solve(cards, **HIDDEN)
        seconds = time.process_time() - start
        print(f"{cards} cards: {ours.exploitability:.5f} in {seconds:.3f} s", flush=True)
        if cards > 5:
            continue
        game, theirs, iterations = openspiel.game("goofspiel", cards=cards, **HIDDEN), 0.0, 0
        print(f"  by OpenSpiel's measure: {exploitability(game, openspiel.policy(game)):.5f}")
        solver = pyspiel.CFRPlusSolver(game)
        while not iterations or pyspiel.exploitability(game, solver.average_policy()) > 0.001:
            start, iterations = time.process_time(), iterations + 25
            for _ in range(25):
                solver.evaluate_and_update_policy()
            theirs += time.process_time() - start
        print(f"  its CFR+ reaches 0.001 in {theirs:.1f} s, {theirs / seconds:.0f} times as long", flush=True)


class Teacher:
    """Plays a habit for so many games, and then always the best reply to the expert's own mix."""

    def __init__(self, expert, lessons: int) -> None:
        self.expert, self.lessons, self.game = expert, lessons, None

    def choose(self, view):
        if self.lessons > 0:
            return kibitz.bot("plus-two").choose(view)
        theirs = self.game.view(0)
        analysis = goofspiel.analyse(*theirs.hands, theirs.upcard, theirs.prizes, cards=view.options.cards)
        mix = self.expert.probabilities(theirs)
        return view.hand[np.argmin(np.array([mix.get(move, 0) for move in theirs.moves]) @ analysis.payoffs)]


def margins(expert, opponent, games: int, seed: int, cards: int) -> list[float]:
    found = []
    for number in range(games):
        game = opponent.game = kibitz.new("goofspiel", seed=seed + number, cards=cards)
        while not game.over:
            seat = game.to_move[-1]
            game.play(seat, (opponent if seat else expert).choose(game.view(seat)))
        expert.observe(game.view(0))
        opponent.lessons = getattr(opponent, "lessons", 0) - 1
        found.append(game.scores[0] - game.scores[1])
    return found


def learning() -> None:
    for habit in "plus-two", "match":
        found = margins(kibitz.bot("expert", seed=SEED), kibitz.bot(habit), 30, SEED, 13)
        print(f"{habit}: {np.mean(found[10:]):+.1f} in games 11 to 30, after {found[:10]}", flush=True)
    for lessons in 1, 3, 8:
        experts = ((kibitz.bot("expert", seed=seed), seed) for seed in range(SEED, SEED + 3000, 100))
        means = [np.mean(margins(expert, Teacher(expert, lessons), 20, seed, 7)) for expert, seed in experts]
        print(f"Taught for {lessons} of 20 games at 7 cards: " + "{:+.2f} ± {:.2f}".format(*estimate(np.array(means))))


TRIALS = {"custom": custom, "hidden": hidden_bids, "learning": learning}

if __name__ == "__main__":
    for name in sys.argv[1:] or TRIALS:
        TRIALS[name]()
