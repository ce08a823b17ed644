"""Gin's speed beside OpenSpiel's: python -m benchmarks.gin"""

import random
import time
from functools import partial

import numpy as np
import pyspiel

import kibitz
from benchmarks.timing import race, report
from kibitz.core.rng import new_rng
from kibitz.games.gin.env.bridge import NUMBERS
from kibitz.games.gin.rules.blank import new_state
from kibitz.games.gin.rules.match import RULES
from kibitz.games.gin.rules.random_play import play_random_deals
from kibitz.gin import deadwoods

UNDEALT = pyspiel.load_game("gin_rummy").new_initial_state()  # a clone of this is far cheaper than a new one
UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
HANDS = np.random.default_rng(0).permuted(np.tile(np.arange(52), (200_000, 1)), axis=1)[:, :10].copy()
PEER_HANDS = [[NUMBERS[card] for card in hand] for hand in HANDS[:20_000].tolist()]


def our_deals(count=10_000):
    play_random_deals(new_state(RULES.options("standard")), count, new_rng(1))
    return count


def peer_deals(count=100):
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    for seed in range(count):
        pyspiel.evaluate_bots(UNDEALT.clone(), bots, seed)
    return count


def peer_deadwoods():
    return len([UTILS.min_deadwood(hand) for hand in PEER_HANDS])


def random_match(deals):
    game, chance = kibitz.new("gin", rules="standard", seed=1, deals=deals, target=10**9), random.Random(1)
    while not game.over:
        view = game.view(game.to_move[0])
        game.play(view.seat, chance.choice(view.moves))
    return game


def our_decisions():
    return sum(len(result.history) - 1 for result in random_match(200).results)


def peer_decisions(undealt, deals=40):
    """The peer only lists its moves and plays one: it builds no observation."""
    chance, decisions = random.Random(1), 0
    for _ in range(deals):
        state = undealt()
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(chance.choice(state.legal_actions()))
    return decisions


def seconds_to_play_and_load(deals):
    start = time.perf_counter()
    record = random_match(deals).record()
    middle = time.perf_counter()
    kibitz.load(record)
    return np.array([middle - start, time.perf_counter() - middle])


if __name__ == "__main__":
    report(
        race("Random standard deals", our_deals, "OpenSpiel evaluate_bots", peer_deals),
        race("Deadwood, in batch", lambda: len(deadwoods(HANDS)), "OpenSpiel min_deadwood", peer_deadwoods),
        *(
            race("Decisions through view and play", our_decisions, f"OpenSpiel, {way}", partial(peer_decisions, start))
            for way, start in {"new states": UNDEALT.get_game().new_initial_state, "clones": UNDEALT.clone}.items()
        ),
    )
    playing, loading = np.divide(
        *(np.min([seconds_to_play_and_load(deals) for _ in range(2)], 0) for deals in (4000, 400))
    )
    print(f"A match of ten times the deals takes {playing:.1f}× as long to play, and {loading:.1f}× to load.")
