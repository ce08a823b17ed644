"""The network at work: its moves, and its chance of each."""

from pathlib import Path

from kibitz.ai.neural.card_network import card_network, rate_moves
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.poker.ai.actions import FOLDS, NOT_OFFERED, list_actions
from kibitz.games.poker.ai.variants.features import (
    FORESIGHT_WIDTH,
    HIDDEN_WIDTH,
    MOVE_WIDTH,
    SITUATION_WIDTH,
    encode_move,
    encode_situation,
)
from kibitz.games.poker.ai.variants.position import move_of
from kibitz.games.poker.ai.variants.throws import throw_of
from kibitz.games.poker.rules.kernels import ALLOWED, CALL, CHECK, DRAW, FOLD, RAISE, bar_to_throwing, to_call
from kibitz.games.poker.rules.state import DRAWING

FILE, VERSION = Path(__file__).parents[2] / "data" / "variants.npz", 1
NETWORK = card_network(SITUATION_WIDTH, MOVE_WIDTH, HIDDEN_WIDTH, FORESIGHT_WIDTH)


@borrowing
def _list(work: Struct, verb: int, amount: int) -> None:
    work.moves[work.count] = move_of(verb, amount)
    work.count += 1


@kernel
def consider(net: Struct, work: Struct, deals: Array, log: Struct, table: Struct) -> int:
    """List the blueprint's actions, and rate them from what the mover knows. Returns the place of the favourite."""
    deal, work.count = deals[0], 0
    hand = deal.hands[deal.turn]
    list_actions(deals, log.amounts)
    for action, amount in enumerate(log.amounts):
        if amount == NOT_OFFERED:
            continue
        if deal.phase != DRAWING:
            _list(work, FOLD if action == FOLDS else RAISE if amount else CALL if to_call(deal) else CHECK, amount)
            continue
        thrown = throw_of(hand, deal.wild, deal.ranking, action, deal.ace_rule != 0)
        if bar_to_throwing(hand, thrown, deal.wild, deal.ace_rule != 0) == ALLOWED:
            _list(work, DRAW, thrown)
    encode_situation(work.situation, deal, log, table)
    for place in range(work.count):
        encode_move(work.move_features[place], deal, work.moves[place])
    return rate_moves(net, work)
