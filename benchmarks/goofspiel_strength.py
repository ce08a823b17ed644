"""How Goofspiel's bots fare at 13 cards under `ross`: the figures of docs/goofspiel.md and docs/strategy.md.

python -m benchmarks.goofspiel_strength
"""

import random

from kibitz import arena

SEED = 20261225


class Beginner:
    """A model of a new player: bids the prize's value, give or take a little."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def choose(self, view) -> int:
        wanted = view.upcard + self.random.randint(-1, 2)
        return min(view.hand, key=lambda card: abs(card - wanted))


MATCHES = [
    ("plus-two", "random", 2, 4000),
    ("plus-two", "match", 2, 100),
    ("plus-two", Beginner, 2, 4000),
    ("plus-two", "perfect", 2, 150),
    ("one-higher", "plus-two", 2, 20),
    ("club", "plus-two", 2, 150),
    ("perfect", "club", 2, 150),
    *(("expert", simple, 3, 150) for simple in ("random", "match", "plus-two", "one-higher")),
]


def main() -> None:
    for bot, opponent, players, games in MATCHES:
        ours, theirs = arena.match("goofspiel", [bot, opponent], games, players=players, seed=SEED).bots
        margin, wins = ours.margin, ours.wins
        print(
            f"{ours.name} against {players - 1} × {theirs.name}, {games} games: "
            f"margin {margin.mean:+.1f} ±{margin.high - margin.mean:.1f}, "
            f"wins {wins.mean:.0%} ±{wins.high - wins.mean:.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
