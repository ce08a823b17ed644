"""Chips a deal that one bot wins at a table of another: `python -m benchmarks.poker_strength [OPPONENT | variants]`.

Each deal starts from stacks of 100, and is played from every seat with the same cards and the same luck in the bots'
mixes. Where two bots play alike, the deal then counts for nothing, which cuts the noise.
"""

import random
import sys

import numpy as np

import kibitz
from kibitz.ai.stats import estimate

SEED = 20_261_227  # not used in training or tuning
TABLES = {
    "heads-up limit": {"players": 2},
    "four at limit": {"players": 4},
    "six at limit": {"players": 6},
    "heads-up no-limit": {"players": 2, "betting": "no-limit"},
    "four at no-limit": {"players": 4, "betting": "no-limit"},
}
VARIANTS = {rules: {"rules": rules, "players": 4} for rules in ("jackpots", "single-draw", "triple-draw")}
PAIRINGS = [  # with the deals at each table
    ("expert", "textbook", 48_000),
    ("expert", "always-call", 2_400),
    ("expert", "always-raise", 2_400),
    ("club", "textbook", 36_000),
    ("expert", "club", 18_000),
]


def won(dealt: kibitz.Game, hero, foe, seat: int, seed: int) -> float:
    game, luck = dealt.copy(), random.Random(seed)
    while not game.over:
        view = game.view(game.to_move[0])
        bot = hero if view.seat == seat else foe
        mix = bot.probabilities(view) if hasattr(bot, "probabilities") else {bot.choose(view): 1}
        game.play(view.seat, luck.choices(list(mix), list(mix.values()))[0])
    return game.results[0].points[seat]


def duel(hero, foe, table: dict, deals: int) -> tuple[float, float]:
    seats, rounds = range(table["players"]), []
    for seed in range(SEED, SEED + deals // len(seats)):
        dealt = kibitz.new("poker", seed=seed, deals=1, **table)
        rounds.append(np.mean([won(dealt, hero, foe, seat, seed) for seat in seats]))
    return estimate(np.array(rounds))


if __name__ == "__main__":
    tables, pairings = TABLES, [pairing for pairing in PAIRINGS if sys.argv[1:] in ([], [pairing[1]])]
    if sys.argv[1:] == ["variants"]:
        tables, pairings = VARIANTS, [("expert", "textbook", 16_000), ("club", "textbook", 8_000)]
    for hero, foe, deals in pairings:
        bots = [kibitz.bot(name).player("poker") for name in (hero, foe)]
        for name, table in tables.items():
            mean, error = duel(*bots, table, deals)
            print(f"{hero} against {foe}, {name}: {mean:+.3f} ± {error:.3f} over {deals:,} deals", flush=True)
