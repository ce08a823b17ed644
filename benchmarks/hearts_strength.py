"""What the Hearts bots and the folk maxims are worth: python -m benchmarks.hearts_strength [NAME...]"""

import sys

from kibitz import arena
from kibitz.games.hearts.ai.textbook import Textbook

SEED = 2026  # nothing was tuned on it
CYCLE = 4  # deals in a match: one for each direction of the pass

# Each name's bot, the three that it faces, and how many deals they play.
TRIALS = {
    "textbook": ("textbook", "random", 4000),
    "club": ("club", "textbook", 8000),
    "expert": ("expert", "textbook", 1200),
    **{maxim: (f"textbook:without={maxim}", "textbook", 16_000) for maxim in Textbook.maxims},
}


def measure(bot: str, others: str, deals: int) -> str:
    row = arena.match("hearts", [bot, others], deals // CYCLE, seed=SEED, jobs=1, deals=CYCLE, ends_at=1000).bots[0]
    mean, low, high = (-figure / CYCLE for figure in row.margin)
    return (
        f"{bot} against three {others}: {mean:+.2f} ± {abs(high - low) / 2:.2f} points a deal fewer ({deals:,} deals)"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or TRIALS:
        print(measure(*TRIALS[name]), flush=True)
