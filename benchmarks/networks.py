"""Decisions a second of the Hearts and gin networks, without search, in a compiled loop: python -m benchmarks.networks

It times self-play, so the rules, the features and the writing of examples are included. Only decisions with a choice of
sensible moves are counted.
"""

import time

from kibitz.ai.weights import load_weights
from training.selfplay import training_of

MIDWAY = 0.5  # through a run. Later, most of the time goes on searching close calls

if __name__ == "__main__":
    for game in map(training_of, ("hearts", "gin")):
        weights = load_weights(game.file, game.version)
        game.self_play(weights, weights, MIDWAY, 0)  # to compile
        start = time.process_time()
        decisions = sum(len(game.self_play(weights, weights, MIDWAY, seed)[0].chosen) for seed in range(100))
        print(f"{game.name}: {decisions / (time.process_time() - start):,.0f} decisions a second")
