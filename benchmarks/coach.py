"""Whether the Hearts and gin coaches' errors hold: python -m benchmarks.coach [POSITIONS]

Networks play whole matches, and the coach advises at one position of each deal. Its value is set against the deal's
result. Its gap from the best move to the second is set against one from deals that are played to the end, with no value
head, and that are so many that their own error is small. That error is allowed for in the coverage.
"""

import random
import sys
from collections.abc import Iterator
from itertools import count, islice
from math import hypot

import numpy as np

import kibitz
from kibitz.ai.neural.search import TO_THE_END
from kibitz.ai.stats import Z95, estimate, gap
from kibitz.core.rng import new_rng
from kibitz.games import spec_of

SEED = 20_261_227  # not used in training
TABLES = [("hearts", "house"), ("gin", "house"), ("gin", "standard")]
LONG_SEARCH = 1500  # deals


def positions(name: str, preset: str) -> Iterator[tuple[kibitz.View, float]]:
    """A view with a choice to make, and what its deal came to."""
    bot, chance = kibitz.bot("expert", effort=0.01), random.Random(SEED)
    for seed in count(SEED):
        game, views = kibitz.new(name, rules=preset, seed=seed), []
        while not game.over:
            view, finished = game.view(game.to_move[0]), len(game.results)
            views += [view] * (len(view.moves) > 1)
            game.play(view.seat, bot.choose(view))
            if len(game.results) > finished:
                view, views = chance.choice(views), []
                yield view, spec_of(name).coach.outcome(game.view(0).standing, view.seat)


def misses(view: kibitz.View, outcome: float) -> tuple[float, ...]:
    advice, search = kibitz.advise(view), spec_of(view.game).coach.search(view)
    best, second = advice.choices[:2]
    values, _ = search.roll_out([best.move, second.move], search.deals(LONG_SEARCH, new_rng(1)), TO_THE_END)
    lead, error = gap(*values)
    return advice.value - outcome, second.loss - lead, second.error, error


if __name__ == "__main__":
    for name, preset in TABLES:
        chosen = islice(positions(name, preset), int(sys.argv[1]) if sys.argv[1:] else 2000)
        values, gaps, claimed, noise = np.array([misses(*position) for position in chosen]).T
        covered = np.mean(
            [abs(miss) <= hypot(*errors) + 1e-9 for miss, *errors in zip(gaps, claimed, noise, strict=True)]
        )
        true_error = max(0.0, float(np.mean((Z95 * gaps) ** 2 - noise**2))) ** 0.5
        print(
            "{}, {}: values are off by {:+.2f} ± {:.2f};".format(name, preset, *estimate(values)),
            f"gaps by ±{true_error:.2f}, where ±{np.sqrt(np.mean(claimed**2)):.2f} is claimed;",
            f"{covered:.0%} of {len(gaps):,} are covered",
            flush=True,
        )
