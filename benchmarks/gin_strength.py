"""What the gin bots and the folk maxims are worth: python -m benchmarks.gin_strength [NAME...]"""

import sys
import time
from functools import partial

import pyspiel

import kibitz
from kibitz import arena
from kibitz.arena.results import estimate
from kibitz.core.jit import kernel
from kibitz.core.rng import new_rng, shuffle
from kibitz.games.gin.ai.textbook import ALL_MAXIMS, MAXIMS, textbook_move
from kibitz.games.gin.rules.blank import new_state
from kibitz.games.gin.rules.grid import DECK_SLOTS
from kibitz.games.gin.rules.kernels import OVER, advance, begin
from kibitz.games.gin.rules.match import RULES
from kibitz.games.gin.rules.options import PRESETS
from kibitz.interop import openspiel

SEED = 2026  # nothing was tuned on it


def percent(wins):
    return f"{wins.mean:.1%} ± {100 * (wins.high - wins.low) / 2:.1f}"


def duel(bot, other, **matches_by_preset):
    for preset, matches in matches_by_preset.items():
        row = arena.match("gin", [bot, other], matches, rules=preset, seed=SEED, jobs=1).bots[0]
        print(f"{bot} against {other}, {preset}: wins {percent(row.wins)} of {matches:,} matches", flush=True)


def simple_bot(game, player):
    return pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), player)


def share_against_simple_bot(name, seed, seat):
    game = kibitz.new("gin", rules="standard", seed=seed)
    bots = {seat: kibitz.bot(name, seed=seed), 1 - seat: openspiel.bot(simple_bot, seed=seed)}
    while not game.over:
        mover = game.to_move[0]
        game.play(mover, bots[mover].choose(game.view(mover)))
    return (seat in game.winners) / len(game.winners)


def against_simple_bot(name, matches):
    seeds = range(SEED, SEED + matches // 2)
    wins = estimate([share_against_simple_bot(name, seed, seat) for seat in range(2)] for seed in seeds)
    print(f"{name} against OpenSpiel's simple bot, standard: wins {percent(wins)} of {matches:,} matches", flush=True)


@kernel
def _share_of_match(deals, seats_maxims, target, rng):
    """Seat 0's share of the win, between two textbook players."""
    deal, deck, dealer, first, second = deals[0], DECK_SLOTS.copy(), 1, 0, 0
    while max(first, second) < target:
        shuffle(rng, deck)
        begin(deals[0], dealer, deck)
        while deal.phase != OVER:
            advance(deal, textbook_move(deal, seats_maxims[deal.seat]))
        dealer, first, second = 1 - dealer, first + deal.points[0], second + deal.points[1]
    return (first > second) + (first == second) / 2


def maxims(matches=10_000):
    """In kernels, not the arena, as most of the differences are small enough to need many matches."""
    for place, maxim in enumerate(MAXIMS):
        fewer = ALL_MAXIMS ^ 1 << place
        for preset in "house", "standard":
            options = RULES.options(preset)
            share = partial(_share_of_match, new_state(options))
            wins = estimate(
                (
                    share((fewer, ALL_MAXIMS), options.target, new_rng(seed)),
                    1 - share((ALL_MAXIMS, fewer), options.target, new_rng(seed)),
                )
                for seed in range(SEED, SEED + matches // 2)
            )
            print(f"textbook without {maxim}, {preset}: wins {percent(wins)} of {matches:,} matches", flush=True)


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
    "expert": lambda: duel("expert", "textbook", house=100, standard=100),
    "oklahoma": lambda: duel("expert:effort=0.3", "textbook", oklahoma=100),
    "openspiel": lambda: against_simple_bot("expert", 100),
    "no-search": lambda: duel("expert:effort=0.01", "textbook", house=1000, standard=600, oklahoma=400),
    "club": lambda: duel("club", "textbook", house=1000, standard=400),
    "maxims": maxims,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or TRIALS:
        TRIALS[name]()
