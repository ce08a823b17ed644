"""What the gin bots and the folk maxims are worth: python -m benchmarks.gin_strength [NAME...]"""

import sys
import time

import kibitz
from benchmarks.gin_openspiel import Mirror
from kibitz import arena
from kibitz.arena.results import estimate
from kibitz.games.gin.options import PRESETS
from kibitz.games.gin.textbook import MAXIMS

SEED = 2026  # nothing was tuned on it


def percent(wins):
    return f"{wins.mean:.1%} ± {100 * (wins.high - wins.low) / 2:.1f}"


def duel(bot, other, matches):
    for preset in PRESETS:
        row = arena.match("gin", [bot, other], matches, rules=preset, seed=SEED, jobs=1).bots[0]
        print(f"{bot} against {other}, {preset}: wins {percent(row.wins)} of {matches:,} matches", flush=True)


def share_against_simple_bot(name, seed, seat):
    game, bot = kibitz.new("gin", rules="standard", seed=seed), kibitz.bot(name, seed=seed)
    while not game.over:
        deal, mirror = game.deal, Mirror(game)
        while True:
            view = game.view(game.to_move[0])
            move = bot.choose(view) if view.seat == seat else mirror.simple_move(view)
            game.play(view.seat, move)
            if game.over or game.deal > deal:
                break
            mirror.play(move)
    return (seat in game.winners) / len(game.winners)


def against_simple_bot(name, matches):
    seeds = range(SEED, SEED + matches // 2)
    wins = estimate([share_against_simple_bot(name, seed, seat) for seat in range(2)] for seed in seeds)
    print(f"{name} against OpenSpiel's simple bot, standard: wins {percent(wins)} of {matches:,} matches", flush=True)


def time_a_move(matches=4):
    for preset in PRESETS:
        bot, seconds = kibitz.bot("expert", seed=SEED), []
        for seed in range(matches):
            game = kibitz.new("gin", rules=preset, seed=seed)
            while not game.over:
                view, start = game.view(game.to_move[0]), time.perf_counter()
                game.play(view.seat, bot.choose(view))
                seconds += [time.perf_counter() - start] * (seed > 0)  # the first match loads the kernels
        print(f"expert, {preset}: {1000 * sum(seconds) / len(seconds):.2f} ms a move")


TRIALS = {
    "time": time_a_move,
    "expert": lambda: duel("expert", "textbook", 500),
    "openspiel": lambda: against_simple_bot("expert", 300),
    "instinct": lambda: duel("expert:effort=0.01", "textbook", 2000),
    "club": lambda: duel("club", "textbook", 1000),
    "maxims": lambda: [duel(f"textbook:without={maxim}", "textbook", 1000) for maxim in MAXIMS],
}

if __name__ == "__main__":
    for name in sys.argv[1:] or TRIALS:
        TRIALS[name]()
