"""Whether the arena's 95% intervals hold, and what `less_luck` gains: python -m benchmarks.intervals [GAME | luck]

Each pairing is first played at length. Runs are then drawn from those duplicate sets, whose mean is the truth.
"""

import random
import sys
from itertools import groupby
from math import inf

from kibitz import arena
from kibitz.arena.run import Run

SEED, MATCHES, RUNS = 20_261_229, 8000, 1000
PAIRINGS = [
    ("goofspiel", ["plus-two", "random"], {}),
    ("gin", ["textbook", "textbook:without=knock-early"], {"rules": "standard", "deals": 1}),
    ("gin", ["textbook", "textbook:without=fourth-card"], {"rules": "standard", "deals": 1}),
    ("hearts", ["textbook", "random"], {"deals": 1}),
    ("poker", ["textbook", "always-call"], {"deals": 1, "players": 2}),
    ("poker", ["textbook", "random"], {"deals": 1, "betting": "no-limit"}),
    ("poker", ["textbook", "always-call"], {"deals": 1, "betting": "no-limit", "players": 2}),
]


def figures(run, played):
    row = run.rows_of(played)[0]
    return (row.mean, row.low, row.high), row.margin, row.wins


def coverage(name, bots, options):
    given = dict(options)
    run = Run(name, bots, given.pop("rules", None), given, SEED, False, None, False)
    run.play(MATCHES, 1, None, inf, None, None)
    sets = [list(matches) for _, matches in groupby(run._played, lambda match: match.fixture.duplicate_set)]
    truths, chance = [figure[0] for figure in figures(run, run._played)], random.Random(SEED)
    for games in 4, 20, 200:
        given_at_all, covered = [0] * 3, [0] * 3
        for _ in range(RUNS):
            drawn = enumerate(chance.choices(sets, k=games // len(sets[0])))
            played = [each._replace(fixture=each.fixture._replace(duplicate_set=n)) for n, one in drawn for each in one]
            for place, (_, low, high) in enumerate(figures(run, played)):
                given_at_all[place] += low is not None
                covered[place] += low is not None and low <= truths[place] <= high
        shares = [
            f"{hits / total:.1%}" if total else "too few" for hits, total in zip(covered, given_at_all, strict=True)
        ]
        print(
            f"{name}, {' against '.join(bots)}, {games} games: score, margin and wins {', '.join(shares)}", flush=True
        )


def luck():
    for bots, table in (["expert", "textbook"], {"players": 2}), (["club", "textbook"], {"betting": "no-limit"}):
        both = [
            arena.match("poker", bots, 1200, deals=1, seed=SEED, jobs=1, less_luck=less, **table)
            for less in (False, True)
        ]
        print(
            *bots,
            table,
            *(f"{row.mean:+.2f} ± {(row.high - row.low) / 2:.2f}" for row in (each.bots[0].margin for each in both)),
        )


if __name__ == "__main__":
    if sys.argv[1:] == ["luck"]:
        luck()
    else:
        for pairing in (pairing for pairing in PAIRINGS if sys.argv[1:] in ([], [pairing[0]])):
            coverage(*pairing)
