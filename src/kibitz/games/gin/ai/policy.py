"""The gin network at work: its choice of a move, and rollouts in which both seats play by it."""

from pathlib import Path

from kibitz.ai.neural.card_network import card_network, move_value, prepare_for_hidden, rate_moves, trained
from kibitz.ai.neural.search import Horizon
from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.gin.ai.features import MOVE_WIDTH, SITUATION_WIDTH, encode_move, encode_situation
from kibitz.games.gin.ai.hidden_features import FORESIGHT_WIDTH, HIDDEN_WIDTH, encode_foresight, encode_hidden
from kibitz.games.gin.ai.match_equity import equity
from kibitz.games.gin.rules.grid import NO_CARD, top_worth, worth
from kibitz.games.gin.rules.kernels import (
    DISCARD,
    DISCARDING,
    DRAW,
    KNOCK,
    OFFERED,
    OVER,
    PASS,
    TAKE,
    advance,
    is_big_gin,
    legal_cards,
    may_knock_with,
    move_of,
    parts,
    unseen_cards,
)
from kibitz.games.gin.rules.melds import completing, deadwood, own_melds
from kibitz.games.gin.rules.options import GinOptions

FILE, VERSION = Path(__file__).parents[1] / "data" / "network.npz", 3
OKLAHOMA_FILE = FILE.with_name("oklahoma.npz")  # the same network, trained on where the first upcard counts
NETWORK = card_network(SITUATION_WIDTH, MOVE_WIDTH, HIDDEN_WIDTH, FORESIGHT_WIDTH)
_PROMISING_OUTS = 2  # an upcard that neither melds nor lowers the count must add this many outs to be considered


def network_for(options: GinOptions) -> Array:
    return trained(NETWORK, OKLAHOMA_FILE if options.first_upcard_counts else FILE, VERSION)


@kernel
def list_moves(work: Struct, deal: Struct) -> None:
    """The sensible moves: gin is never put off, and no meld is broken without need."""
    hand, work.count = deal.hands[deal.seat], 0
    if deal.phase == DISCARDING:
        if deal.big_gin_bonus >= deal.gin_bonus * (not deal.knocks_instead) and is_big_gin(deal, deadwood(hand)):
            _list(work, KNOCK, NO_CARD)
        else:
            _list_throws(work, deal)
        return
    knocks = legal_cards(deal, KNOCK) != 0
    if not (knocks and deadwood(hand) == 0):
        _list(work, PASS if deal.phase == OFFERED else DRAW, NO_CARD)
        if legal_cards(deal, TAKE) and _is_tempting(deal):
            _list(work, TAKE, NO_CARD)
    if knocks:
        _list(work, KNOCK, NO_CARD)


@borrowing
def _is_tempting(deal: Struct) -> bool:
    hand = deal.hands[deal.seat]
    if deal.upcard == NO_CARD:  # a player may not have typed it in
        return False
    loose = own_melds(hand)[1]
    new_outs = completing(loose | 1 << deal.upcard) & ~completing(loose) & unseen_cards(deal)
    lowers = worth(deal.upcard) < top_worth(loose)
    return bool(holds(completing(hand), deal.upcard) or lowers or size(new_outs) >= _PROMISING_OUTS)


@borrowing
def _list_throws(work: Struct, deal: Struct) -> None:
    hand, cards = deal.hands[deal.seat], legal_cards(deal, DISCARD)
    count, spare, gin, untried = deadwood(hand), 0, 0, cards
    while untried:
        card, untried = lowest(untried), without_lowest(untried)
        after = deadwood(hand & ~(1 << card))
        spare |= (after <= count) << card
        gin |= (after == 0) << card
    untried = gin & -gin if gin and not deal.knocks_instead else gin or spare or cards
    while untried:
        card, untried = lowest(untried), without_lowest(untried)
        knocks = not deal.knocks_instead and may_knock_with(deal, deadwood(hand & ~(1 << card)))
        if knocks:
            _list(work, KNOCK, card)
        if not (knocks and gin):
            _list(work, DISCARD, card)


@borrowing
def _list(work: Struct, verb: int, card: int) -> None:
    work.moves[work.count] = move_of(verb, card)
    work.count += 1


@kernel
def consider(net: Struct, work: Struct, deal: Struct, match: Struct) -> int:
    """Rate the listed moves from what the mover knows. Returns the place of the policy's favourite."""
    encode_situation(work.situation, deal, match)
    for place in range(work.count):
        encode_move(work.move_features[place], deal, match, work.moves[place])
    return rate_moves(net, work)


@borrowing
def result(match: Struct, deal: Struct, seat: int) -> float:
    """The seat's equity in a finished deal."""
    return equity(match, seat, deal.points[seat], deal.points[1 - seat])


@kernel
def advance_in_step(deal: Struct, move: int) -> None:
    """A take sends the top of the stock to its bottom, so that rollouts of different moves still share their draws."""
    if parts(move)[0] == TAKE:
        for place in range(deal.stock_size - 1, 0, -1):
            deal.stock[place], deal.stock[place - 1] = deal.stock[place - 1], deal.stock[place]
    advance(deal, move)


@kernel
def roll_out(net: Struct, work: Struct, deal: Struct, match: Struct, seat: int, horizon: Horizon) -> float:
    """The seat's equity when both play on by the policy, each from what it alone knows.

    Depth is counted in the opponent's turns. A knock needs no value head: the rules score it.
    """
    throws, total, weight = deal.throws[1 - seat], 0.0, 1.0
    while deal.phase != OVER:
        list_moves(work, deal)
        turns, share = deal.throws[1 - seat] - throws, 0.0
        if deal.seat == seat and turns:
            share = weight * (1.0 if turns >= horizon.depth else 1 - horizon.trace)
        best = consider(net, work, deal, match) if work.count > 1 or share else 0
        if share and parts(work.moves[best])[0] != KNOCK:
            encode_hidden(work.hidden, deal)
            encode_foresight(work.foresight, deal, match, work.moves[best])
            prepare_for_hidden(net, work)
            total, weight = total + share * move_value(net, work, best), weight - share
            if not weight:
                return total
        advance_in_step(deal, work.moves[best])
    return total + weight * result(match, deal, seat)
