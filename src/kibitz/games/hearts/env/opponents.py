"""The Hearts bots that are compiled into a learner's environment."""

from typing import NamedTuple

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE
from kibitz.ai.neural.match_equity import follow_scores
from kibitz.core.jit import Array, Struct, borrowing, copy_into, kernel
from kibitz.core.rng import Rng
from kibitz.engine.env.encoding import NO_ACTION, Environments, deals_left
from kibitz.engine.env.opponents import Learners, Mind, Opponent, Turns, against
from kibitz.engine.view import Standing
from kibitz.games.hearts.ai.match_equity import match_of, weigh_match
from kibitz.games.hearts.ai.policy import consider, list_moves, network_for
from kibitz.games.hearts.ai.position import POSITION, advance
from kibitz.games.hearts.ai.textbook import textbook_card
from kibitz.games.hearts.env.encoding import HeartsEncoding
from kibitz.games.hearts.rules.options import HeartsOptions

_act = HeartsEncoding.kernels.act


@borrowing
def _by_the_book(_mind: Mind, _row: int, deals: Array, match: Struct, _rng: Rng) -> None:
    _act(deals, match, textbook_card(deals[0], match.turn, match.chosen))


class _Network(NamedTuple):
    nets: Array
    works: Array
    blank: Array
    positions: Array
    equities: Array


def _network(opening: Standing[HeartsOptions], games: int) -> _Network:
    nets, blank = network_for(opening.options, "scatter" in opening.options.passing), np.zeros(1, POSITION)
    return _Network(nets, np.zeros(1, WORKSPACE), blank, blank.repeat(games), match_of(opening).repeat(games))


@borrowing
def _watch(mind: _Network, row: int, deals: Array, match: Struct, card: int) -> None:
    if card != NO_ACTION:
        advance(mind.positions[row], match.turn, card)
        return
    copy_into(mind.positions[row], mind.blank[0])
    copy_into(mind.positions[row].deal, deals[0])
    follow_scores(mind.equities[row], match.scores, deals_left(match))
    weigh_match(mind.equities[row])


@borrowing
def _by_the_network(mind: _Network, row: int, deals: Array, match: Struct, _rng: Rng) -> None:
    work, position = mind.works[0], mind.positions[row]
    list_moves(work, position, match.turn)
    card = work.moves[consider(mind.nets[0], work, position, mind.equities[row], match.turn) if work.count > 1 else 0]
    advance(position, match.turn, card)
    _act(deals, match, card)


_against_textbook = against(HeartsEncoding.kernels, _by_the_book)
_against_network = against(HeartsEncoding.kernels, _by_the_network, _watch)


@kernel
def _textbook_step(envs: Environments, learners: Learners, mind: Mind, actions: Array, turns: Turns) -> None:
    _against_textbook(envs, learners, mind, actions, turns)


@kernel
def _network_step(envs: Environments, learners: Learners, mind: Mind, actions: Array, turns: Turns) -> None:
    _against_network(envs, learners, mind, actions, turns)


OPPONENTS = {"textbook": Opponent(_textbook_step, lambda *_: None), "expert": Opponent(_network_step, _network)}
