"""How far the gin coach's values are from those of deals played out against `textbook`.

    python -m training.gin.coach_errors

It prints the constants for games/gin/coach/advice.py. The noise of the play-outs is measured too, and taken off.
"""

import random

import numpy as np

import kibitz
from kibitz.ai.stats import Z95
from kibitz.core.rng import new_rng
from kibitz.games.gin.ai.search import Search
from kibitz.games.gin.rules.match import RULES
from kibitz.games.gin.rules.options import PRESETS

POSITIONS = 40
DEALS = 400
TO_THE_END = 1000  # rounds


def squared_bias(errors):
    return errors.mean() ** 2 - errors.var(ddof=1) / len(errors)


def playing_on(search):
    return [move for move in search.estimates if move.verb != "knock"]


def some_search(preset, seed):
    """At a random choice of an expert's deal. A knock needs no forecast, so knocks are left out."""
    game = kibitz.new("gin", rules=preset, seed=seed, deals=1)
    searches = []
    while not game.over:
        view = game.view(game.to_move[0])
        searches.append(Search(view, view.scores))
        game.play(view.seat, next(iter(searches[-1].estimates)))
    return random.Random(seed).choice([search for search in searches if len(playing_on(search)) > 1])


def squared_biases(preset, seed):
    """In the best move's value, and in its gap to the second best."""
    search = some_search(preset, seed)
    deals = search.deals(DEALS, new_rng(seed))
    best, second = (
        search.roll_out(move, deals) - search.roll_out(move, deals, TO_THE_END) for move in playing_on(search)[:2]
    )
    return squared_bias(best), squared_bias(best - second)


if __name__ == "__main__":
    for preset in PRESETS:
        value, gap = Z95 * np.sqrt(np.mean([squared_biases(preset, seed) for seed in range(POSITIONS)], axis=0))
        print(f"{RULES.options(preset).scoring}: value {value:.1f}, gap {gap:.1f}", flush=True)
