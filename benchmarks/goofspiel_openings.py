"""Draw the shipped books' first rounds, for docs/results.md.

python -m benchmarks.goofspiel_openings
"""

from itertools import product
from pathlib import Path

import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

from kibitz import goofspiel

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "openings.png"
RANKS = ["A", *range(2, 11), *"JQK"]
TIES = {"discard": "Ties discarded", "carry": "Ties carried"}


def draw(axes, ties, goal):
    chances = 100 * np.array([[*mix.values()] for mix in goofspiel.solve(ties=ties, goal=goal).openings.values()])
    axes.imshow(chances, cmap="Greens", norm=PowerNorm(0.7, 0, 80))
    for (upcard, bid), chance in np.ndenumerate(chances):
        if chance >= 0.5:
            axes.text(bid, upcard, f"{chance:.0f}", ha="center", va="center", color="white" if chance > 42 else "black")
    axes.set(title=f"{TIES[ties]}, for the {goal}", xlabel="Bid", ylabel="First upcard")
    axes.set_xticks(range(len(RANKS)), RANKS)
    axes.set_yticks(range(len(RANKS)), RANKS)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


if __name__ == "__main__":
    figure = Figure((10, 10.4), layout="constrained")
    figure.suptitle("How often to open with each bid at 13 cards, in %", fontweight="bold")
    for axes, rules in zip(figure.subplots(2, 2).flat, product(TIES, ("margin", "win")), strict=True):
        draw(axes, *rules)
    figure.savefig(PICTURE, dpi=110)
