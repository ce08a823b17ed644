"""Hearts against OpenSpiel, on one core: python -m benchmarks.hearts"""

import random
from itertools import count

import pyspiel

import kibitz
from benchmarks.random_play import play_at_random
from benchmarks.timing import race, report
from kibitz.core.rng import new_rng
from kibitz.games.hearts.rules.blank import new_state
from kibitz.games.hearts.rules.options import USUAL_CYCLE, HeartsOptions
from kibitz.games.hearts.rules.random_play import random_deals

PEER = pyspiel.load_game("hearts(qs_breaks_hearts=false)")
DEALS = 480  # in a batch that is played from Python; each side deals, lists the moves and plays one at random
chance, rng, seeds = random.Random(1), new_rng(1), count()


def our_deals() -> int:
    states = [new_state(HeartsOptions(), direction) for direction in USUAL_CYCLE]
    return sum(len(random_deals(state, rng, 25_000)) for state in states)


def their_deals(deals: int = 4000) -> int:
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    for _ in range(deals):
        pyspiel.evaluate_bots(PEER.new_initial_state(), bots, next(seeds))
    return deals


def our_decisions() -> int:
    games = (kibitz.new("hearts", seed=next(seeds), deals=12, ends_at=1000) for _ in range(DEALS // 12))
    return sum(play_at_random(game, chance) for game in games)


def their_decisions() -> int:
    """A pass is three decisions there and one here, and the peer is shown no view: both favour the peer."""
    decisions = 0
    for _ in range(DEALS):
        state = PEER.new_initial_state()
        while state.is_chance_node():
            state.apply_action(chance.choice(state.chance_outcomes())[0])
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            decisions += 1
    return decisions


if __name__ == "__main__":
    report(
        race("Random deals, compiled", our_deals, "OpenSpiel evaluate_bots", their_deals),
        race("Decisions through view and play", our_decisions, "OpenSpiel from Python", their_decisions),
    )
