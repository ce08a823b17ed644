"""Decisions a second of the Hearts and gin networks, without search, in a compiled loop: python -m benchmarks.networks

It times self-play, so the rules, the features and the writing of examples are included. Only decisions with a choice of
sensible moves are counted.
"""

import time

from kibitz.ai.weights import load_weights
from training.examples import DECISIONS
from training.games import gin, hearts

if __name__ == "__main__":
    for game in hearts, gin:
        weights = load_weights(game.FILE, game.VERSION)
        game.self_play(weights, weights, 1.0, 0)  # to compile
        start = time.process_time()
        decisions = sum(game.self_play(weights, weights, 1.0, seed)[0].counts[DECISIONS] for seed in range(100))
        print(f"{game.__name__}: {decisions / (time.process_time() - start):,.0f} decisions a second")
