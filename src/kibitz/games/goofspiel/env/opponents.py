"""The Goofspiel bots that are compiled into a learner's environment."""

from functools import partial

import numpy as np

from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng
from kibitz.engine.env.encoding import Environments
from kibitz.engine.env.opponents import Learners, Mind, Opponent, Turns, against
from kibitz.engine.view import Standing
from kibitz.games.goofspiel.ai.textbook import Match, PlusTwo, PrizeBidder, nearest
from kibitz.games.goofspiel.env.encoding import GoofspielEncoding
from kibitz.games.goofspiel.rules.options import GoofspielOptions

_act = GoofspielEncoding.kernels.act


def _plan_of(bidder: PrizeBidder, opening: Standing[GoofspielOptions], _games: int) -> Array:
    """For each prize: its worth, and the card that each seat has in mind for it."""
    options, seats = opening.options, range(opening.options.players)
    return np.array([[prize, *(bidder.wanted(options, seat, prize) for seat in seats)] for prize in options.worths])


@borrowing
def _by_the_plan(plan: Array, _row: int, deals: Array, match: Struct, _rng: Rng) -> None:
    deal, place = deals[0], 0
    while plan[place, 0] != deal.prizes[deal.round]:
        place += 1
    _act(deals, match, nearest(deal.hands[match.turn], plan[place, 1 + match.turn]) - 1)


_against_bidder = against(GoofspielEncoding.kernels, _by_the_plan)


@kernel
def _bidder_step(envs: Environments, learners: Learners, mind: Mind, actions: Array, turns: Turns) -> None:
    _against_bidder(envs, learners, mind, actions, turns)


OPPONENTS = {
    name: Opponent(_bidder_step, partial(_plan_of, bidder(seed=0)))
    for name, bidder in {"textbook": PlusTwo, "plus-two": PlusTwo, "match": Match}.items()
}
