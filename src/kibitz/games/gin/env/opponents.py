"""The gin bots that are compiled into a learner's environment."""

from typing import NamedTuple

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE
from kibitz.ai.neural.match_equity import follow_scores
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng
from kibitz.engine.env.encoding import NO_ACTION, Environments, deals_left
from kibitz.engine.env.opponents import Learners, Mind, Opponent, Turns, against
from kibitz.engine.view import Standing
from kibitz.games.gin.ai.match_equity import match_of, weigh_match
from kibitz.games.gin.ai.policy import consider, list_moves, network_for
from kibitz.games.gin.ai.textbook import ALL_MAXIMS, textbook_move
from kibitz.games.gin.env.encoding import GinEncoding, make_move
from kibitz.games.gin.rules.options import GinOptions


@borrowing
def _by_the_book(_mind: Mind, _row: int, deals: Array, match: Struct, _rng: Rng) -> None:
    make_move(deals, match, textbook_move(deals[0], ALL_MAXIMS))


class _Network(NamedTuple):
    nets: Array
    works: Array
    equities: Array


def _network(opening: Standing[GinOptions], games: int) -> _Network:
    return _Network(network_for(opening.options), np.zeros(1, WORKSPACE), match_of(opening).repeat(games))


@borrowing
def _watch(mind: _Network, row: int, deals: Array, match: Struct, action: int) -> None:
    if action == NO_ACTION:
        mind.equities[row].unit = deals[0].multiplier
        follow_scores(mind.equities[row], match.scores, deals_left(match))
        weigh_match(mind.equities[row])


@borrowing
def _by_the_network(mind: _Network, row: int, deals: Array, match: Struct, _rng: Rng) -> None:
    work = mind.works[0]
    list_moves(work, deals[0])
    best = consider(mind.nets[0], work, deals[0], mind.equities[row]) if work.count > 1 else 0
    make_move(deals, match, work.moves[best])


_against_textbook = against(GinEncoding.kernels, _by_the_book)
_against_network = against(GinEncoding.kernels, _by_the_network, _watch)


@kernel
def _textbook_step(envs: Environments, learners: Learners, mind: Mind, actions: Array, turns: Turns) -> None:
    _against_textbook(envs, learners, mind, actions, turns)


@kernel
def _network_step(envs: Environments, learners: Learners, mind: Mind, actions: Array, turns: Turns) -> None:
    _against_network(envs, learners, mind, actions, turns)


OPPONENTS = {"textbook": Opponent(_textbook_step, lambda *_: None), "expert": Opponent(_network_step, _network)}
