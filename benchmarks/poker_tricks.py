"""What old tricks win from a table of experts: `python -m benchmarks.poker_tricks [DEALS]`.

The trickster plays as the expert does, until it holds no pair in the trick's spot. Then it raises, draws as if it held
a made hand, and bets again. Each deal is played honestly first, and the trick's gain is measured from that.
"""

import random
import sys
from typing import NamedTuple

import numpy as np

import kibitz
from kibitz.ai.stats import estimate
from kibitz.games.poker.ai.expert import usual_draw

SEED = 20_261_227  # not used in training
TABLES = {"players": 4}, {"players": 2, "betting": "no-limit"}, {"players": 4, "betting": "no-limit"}


class Trick(NamedTuple):
    spot: str = "first in"  # or "first in, last seat", or "check-raise"
    draws: int = 0
    pots: float = 1.0  # the size of each bet, where that is free

    def applies(self, view) -> bool:
        if view.phase != "first round" or not view.raise_range or not view.hand_name.endswith("high"):
            return False
        verbs = [event.verb for event in view.history if event.verb != "cut"]
        if self.spot == "check-raise":
            return "raise" not in verbs and any(event[:2] == (view.seat, "check") for event in view.history)
        return not view.to_call and (self.spot == "first in" or view.seat == view.standing.dealer)

    def move(self, view, first: bool):
        """None once it meets resistance, and leaves the hand to the expert."""
        if view.phase == "draw":
            return usual_draw(view, self.draws)
        if view.raise_range and (first or not view.to_call):
            size = max(view.bets) + round(self.pots * (view.pot + view.to_call))
            return f"raise {np.clip(size, *view.raise_range)}"
        return None


def tricks_for(table: dict) -> list[Trick]:
    sizes = (0.3, 0.5, 0.75, 1.6, 4, 25) if "betting" in table else ()
    spots = "first in", "first in, last seat", "check-raise"
    return [*(Trick(spot, draws) for spot in spots for draws in (0, 1, 2)), *(Trick(pots=pots) for pots in sizes)]


def finish(game, bot, luck: random.Random, trick: Trick, seat: int) -> float:
    first = True
    while not game.over:
        view = game.view(game.to_move[0])
        move = trick.move(view, first) if trick and view.seat == seat else None
        if move is None:
            trick, mix = trick if view.seat != seat else None, bot.probabilities(view)
            move = luck.choices(list(mix), list(mix.values()))[0]
        game.play(view.seat, move)
        first = False
    return game.results[0].points[seat]


def gains(bot, table: dict, tricks: list[Trick], seed: int) -> list[float]:
    """Each trick's chips a deal, over the seats."""
    honest, luck, tried = kibitz.new("poker", seed=seed, deals=1, **table), random.Random(seed), {}
    while not honest.over:
        view = honest.view(honest.to_move[0])
        for trick in tricks:
            if trick.applies(view) and (trick, view.seat) not in tried:
                tried[trick, view.seat] = finish(honest.copy(), bot, random.Random(~seed), trick, view.seat)
        mix = bot.probabilities(view)
        honest.play(view.seat, luck.choices(list(mix), list(mix.values()))[0])
    points, seats = honest.results[0].points, range(honest.players)
    return [np.mean([tried.get((trick, seat), points[seat]) - points[seat] for seat in seats]) for trick in tricks]


def report(bot, deals: int) -> None:
    for table in TABLES:
        tricks = tricks_for(table)
        samples = np.array([gains(bot, table, tricks, SEED + number) for number in range(deals)])
        for trick, won in zip(tricks, samples.T, strict=True):
            print(table, trick, "{:+.3f} ± {:.3f}".format(*estimate(won)), flush=True)


if __name__ == "__main__":
    report(kibitz.bot("expert"), int(sys.argv[1]) if sys.argv[1:] else 10_000)
