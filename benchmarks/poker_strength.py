"""Chips a deal that one bot wins at a table of another: `python -m benchmarks.poker_strength`.

Each match is one deal from stacks of 100, played from every seat with the same cards.
"""

import time

import kibitz
from kibitz.arena import match

SEED = 20_261_225  # not used in training
STACK = 100
TABLES = [
    *(("expert", "textbook", players, 18_000) for players in (2, 4, 6)),
    *(("expert", foe, players, 2_400) for foe in ("always-call", "always-raise") for players in (2, 4, 6)),
    ("club", "textbook", 4, 12_000),
    ("expert", "club", 4, 12_000),
]


def milliseconds_a_move(players: int) -> float:
    game, expert = (
        kibitz.new("poker", players=players, seed=SEED, deals=200, stacks=10**6),
        kibitz.bot("expert", seed=0),
    )
    views = []
    while not game.over:
        views.append(game.view(game.to_move[0]))
        game.play(views[-1].seat, expert.choose(views[-1]))
    start = time.process_time()
    for view in views:
        expert.choose(view)
    return 1000 * (time.process_time() - start) / len(views)


if __name__ == "__main__":
    for hero, foe, players, deals in TABLES:
        row = match("poker", [hero, foe], deals, seed=SEED, jobs=1, players=players, deals=1).bots[0]
        result = f"{row.mean - STACK:+.3f} ± {row.high - row.mean:.3f}"
        print(f"{hero} against {foe}, {players} players: {result} over {deals:,} deals", flush=True)
    for players in 2, 4, 8:
        print(f"expert, {players} players: {milliseconds_a_move(players):.2f} ms a move")
