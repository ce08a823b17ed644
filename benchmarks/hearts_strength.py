"""What the Hearts bots and the folk maxims are worth: python -m benchmarks.hearts_strength [NAME...]"""

import sys
from collections.abc import Mapping

from kibitz import arena
from kibitz.games.hearts.ai.textbook import Textbook

SEED = 2026  # nothing was tuned on it
CYCLE = 4  # deals in a match: one for each direction of the pass

VARIANTS = {
    "omnibus": {"rules": "omnibus"},
    "spot": {"rules": "spot"},
    **{f"{players}-players": {"players": players} for players in (3, 5, 6)},
}

# Each name's bot, the one in all other seats, how many deals they play, and any options.
TRIALS = {
    "textbook": ("textbook", "random", 4000),
    "club": ("club", "textbook", 2400),
    "network": ("expert:effort=0.01", "textbook", 4000),
    "network-club": ("expert:effort=0.01", "club", 4000),
    "expert": ("expert", "textbook", 400),
    **{name: ("expert:effort=0.1", "textbook", 240, options) for name, options in VARIANTS.items()},
    **{maxim: (f"textbook:without={maxim}", "textbook", 16_000) for maxim in Textbook.maxims},
}


def measure(bot: str, others: str, deals: int, options: Mapping[str, object] = {}) -> str:
    table = {**options, "deals": CYCLE, "ends_at": 1000}
    row = arena.match("hearts", [bot, others], deals // CYCLE, seed=SEED, jobs=1, **table).bots[0]
    mean, low, high = (-figure / CYCLE for figure in row.margin)
    return f"{bot} against {others}: {mean:+.2f} ± {abs(high - low) / 2:.2f} points a deal fewer ({deals:,} deals)"


if __name__ == "__main__":
    for name in sys.argv[1:] or TRIALS:
        print(f"{name}:", measure(*TRIALS[name]), flush=True)
