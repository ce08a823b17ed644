"""The poker bots that are compiled into a learner's environment."""

from typing import NamedTuple

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE, sample_move, trained
from kibitz.core.bits import size
from kibitz.core.jit import Array, Struct, borrowing, copy_into, kernel
from kibitz.core.rng import Rng
from kibitz.engine.env.encoding import NO_ACTION, Environments
from kibitz.engine.env.opponents import Learners, Mind, Opponent, Turns, against
from kibitz.engine.view import Standing
from kibitz.games.poker.ai.textbook import book_raise, book_throw, other_hands, textbook_verb
from kibitz.games.poker.ai.variants.policy import FILE, NETWORK, VERSION, consider
from kibitz.games.poker.ai.variants.position import note, opening, parts
from kibitz.games.poker.env.encoding import PokerEncoding, make_move, verb_and_amount
from kibitz.games.poker.rules.kernels import CALL, CHECK, DRAW, FOLD, RAISE, prospect
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.pots import whole_pot
from kibitz.games.poker.rules.state import DRAWING


@borrowing
def _by_the_book(others: Array, _row: int, deals: Array, match: Struct, _rng: Rng) -> None:
    deal, (phase, turn, to_call, least, most) = deals[0], prospect(deals)
    holding = deal.hands[turn], deal.wild, deal.ranking, deal.draws - deal.round
    if phase == DRAWING:
        make_move(deals, match, DRAW, book_throw(holding, deal.ace_rule != 0))
        return
    bets = winnable = 0
    for seat in range(deal.players):
        bets += match.raises[seat, deal.round]
        winnable += min(deal.paid[seat], deal.paid[turn] + to_call)
    verb = textbook_verb(holding, others, bets, size(deal.live) - 1, to_call, winnable)
    if verb == RAISE and most:
        make_move(deals, match, RAISE, book_raise(deal.high, whole_pot(deal) + to_call, least, most))
    else:
        make_move(deals, match, FOLD if verb == FOLD else CALL if to_call else CHECK, 0)


class _Network(NamedTuple):
    nets: Array
    works: Array
    tables: Array
    blank: Array
    logs: Array


def _network(standing: Standing[PokerOptions], games: int) -> _Network:
    _, blank, tables = opening(standing)
    return _Network(trained(NETWORK, FILE, VERSION), np.zeros(1, WORKSPACE), tables, blank, blank.repeat(games))


@borrowing
def _watch(mind: _Network, row: int, deals: Array, _match: Struct, action: int) -> None:
    if action == NO_ACTION:
        copy_into(mind.logs[row], mind.blank[0])
    else:
        verb, amount = verb_and_amount(deals, action)
        note(deals[0], mind.logs[row], verb, size(amount) if verb == DRAW else amount)


@borrowing
def _by_the_network(mind: _Network, row: int, deals: Array, match: Struct, rng: Rng) -> None:
    work, log = mind.works[0], mind.logs[row]
    verb, amount = parts(work.moves[sample_move(work, consider(mind.nets[0], work, deals, log, mind.tables[0]), rng)])
    note(deals[0], log, verb, size(amount) if verb == DRAW else amount)
    make_move(deals, match, verb, amount)


_against_textbook = against(PokerEncoding.kernels, _by_the_book)
_against_network = against(PokerEncoding.kernels, _by_the_network, _watch)


@kernel
def _textbook_step(envs: Environments, learners: Learners, mind: Mind, actions: Array, turns: Turns) -> None:
    _against_textbook(envs, learners, mind, actions, turns)


@kernel
def _network_step(envs: Environments, learners: Learners, mind: Mind, actions: Array, turns: Turns) -> None:
    _against_network(envs, learners, mind, actions, turns)


OPPONENTS = {
    "textbook": Opponent(_textbook_step, lambda standing, _: other_hands(standing.options)),
    "expert": Opponent(_network_step, _network),
}
