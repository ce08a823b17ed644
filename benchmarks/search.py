"""What search adds to the Hearts and gin networks, by effort: python -m benchmarks.search GAME [DEALS [EFFORT...]]

One seat searches, and the others play the network alone. Wherever search departs from the network's move, both moves
are played to the end many times. Those gaps add up to what search gains in the deal (the performance difference lemma:
Kakade and Langford, 2002), with far less noise than the deal's own result has.

In gin they are played against the real hidden hand, with the stock shuffled, so the figure has no bias. In Hearts no
chance is left once the cards are dealt, so they are played in fresh deals from the belief head.
"""

import sys
import time

import numpy as np

import kibitz
from kibitz.ai.neural.search import TO_THE_END
from kibitz.ai.stats import estimate
from kibitz.core.rng import new_rng
from kibitz.games import spec_of

SEED = 20_261_227  # not used in training or tuning
TABLES = {
    "gin": [{"rules": "standard"}, {"rules": "house"}],
    "hearts": [{"passing": way, "deals": 1} for way in ("left", "right", "across", "hold")],
}
REPLAYS = 200
NO_SEARCH = 0.01


def replays(game, search, seed: int):
    if game.name == "hearts":
        return search.deals(REPLAYS, new_rng(seed))
    deals, left = game._deal.state.repeat(REPLAYS), game.view(0).stock_size
    deals["stock"][:, :left] = np.random.default_rng(seed).permuted(deals["stock"][:, :left], axis=1)
    return deals


def gain_in_a_deal(name: str, seed: int, effort: float, seconds: list[float]) -> float:
    game, gain = kibitz.new(name, seed=seed, **TABLES[name][seed // 4 % len(TABLES[name])]), 0.0
    network, searcher = (kibitz.bot("expert", seed=seed, effort=each) for each in (NO_SEARCH, effort))
    while not game.results:
        view = game.view(game.to_move[0])
        move = unaided = network.choose(view)
        if view.seat == seed % game.players:
            start = time.process_time()
            move = searcher.choose(view)
            seconds.append(time.process_time() - start)
        if move != unaided:
            search = spec_of(name).coach.search(view)
            values, _ = search.roll_out([move, unaided], replays(game, search, seed), TO_THE_END)
            gain += float((values[0] - values[1]).mean())
        game.play(view.seat, move)
    return gain


if __name__ == "__main__":
    name, deals = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 200
    gain_in_a_deal(name, 0, 1, [])  # to compile
    for effort in sys.argv[3:] or (0.1, 0.3, 1, 3):
        seconds: list[float] = []
        gains = np.array([gain_in_a_deal(name, SEED + number, float(effort), seconds) for number in range(deals)])
        figures = "{:+.2f} ± {:.2f}".format(*estimate(gains))
        print(f"Effort {effort}: {figures} points a deal, at {1000 * np.mean(seconds):.1f} ms a move", flush=True)
