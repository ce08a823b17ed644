"""The value network: what each sensible move is worth by the end of the deal, with no search."""

import numpy as np

from kibitz.ai.network import network, run
from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.jit import Struct, inlined, kernel
from kibitz.games.gin.ai.belief_sampler import HAND_WEIGHTS
from kibitz.games.gin.ai.beliefs import BELIEFS, infer
from kibitz.games.gin.ai.features import FEATURES, encode_plan, encode_table
from kibitz.games.gin.ai.knock_values import KNOCK_VALUES, value_knocks
from kibitz.games.gin.ai.match_equity import MATCH_EQUITY, gain
from kibitz.games.gin.rules.grid import NO_CARD, Grid, top_worth, worth
from kibitz.games.gin.rules.kernels import (
    DISCARD,
    DISCARDING,
    DRAW,
    KNOCK,
    OFFERED,
    PASS,
    TAKE,
    legal_cards,
    may_knock_with,
    move_of,
    unseen_cards,
)
from kibitz.games.gin.rules.melds import completing, deadwood, own_melds
from kibitz.games.gin.rules.options import HAND_SIZE, LAST_CARDS

MOST_MOVES = 2 * (HAND_SIZE + 1)
_PROMISING_OUTS = 2  # an upcard that neither melds nor lowers the count must add this many outs to be considered

PLAN = np.dtype(
    [
        ("move", "i8"),  # to make now
        ("verb", "i8"),  # of the move to be valued: the same one, or the throw that follows a take
        ("card", "i8"),
        ("kept", "i8"),  # the ten cards that it leaves
        ("value", "f8"),
    ]
)
WORKSPACE = np.dtype(
    [
        ("equity", MATCH_EQUITY),
        ("count", "i8"),  # of the moves worth considering
        ("plans", PLAN, MOST_MOVES),
        ("beliefs", BELIEFS),
        ("knock_values", KNOCK_VALUES),
        ("hand_weights", HAND_WEIGHTS),
        ("net", network(FEATURES, 128, 32, 1)),
    ]
)


@kernel
def evaluate(workspace: Struct, deal: Struct) -> int:
    """List the sensible moves with their values. Returns the place of the best.

    A take is listed once for each throw that might follow it, and carries that throw's value.
    """
    _list_moves(workspace, deal)
    infer(workspace.beliefs, deal)
    value_knocks(workspace.knock_values, workspace.beliefs, workspace.equity, deal)
    encode_table(workspace, deal)
    best = 0
    for place in range(workspace.count):
        plan = workspace.plans[place]
        if plan.verb == DISCARD and deal.stock_size <= LAST_CARDS:
            plan.value = 0.0
        elif plan.verb == KNOCK and deal.exchanges:  # nothing is laid off, so their deadwood is all that counts
            plan.value = workspace.knock_values.knocking[deadwood(plan.kept)]
        else:
            encode_plan(workspace, deal, plan)
            plan.value = run(workspace.net)[0]
        if plan.value > workspace.plans[best].value:
            best = place
    return best


@inlined
def _list_moves(workspace: Struct, deal: Struct) -> None:
    """Gin is never put off."""
    hand, workspace.count = deal.hands[deal.seat], 0
    if deal.phase == DISCARDING:
        _list_throws(workspace, deal, hand, legal_cards(deal, DISCARD))
        return
    knocks = legal_cards(deal, KNOCK) != 0
    if not (knocks and deadwood(hand) == 0):
        if legal_cards(deal, TAKE) and _is_tempting(deal, hand):
            _list_throws(workspace, deal, hand | 1 << deal.upcard, hand)
        _list(workspace, deal, hand, PASS if deal.phase == OFFERED else DRAW, NO_CARD)
    if knocks:
        _list(workspace, deal, hand, KNOCK, NO_CARD)


@inlined
def _is_tempting(deal: Struct, hand: Grid) -> bool:
    loose = own_melds(hand)[1]
    new_outs = completing(loose | 1 << deal.upcard) & ~completing(loose) & unseen_cards(deal)
    lowers = worth(deal.upcard) < top_worth(loose)
    return bool(holds(completing(hand), deal.upcard) or lowers or size(new_outs) >= _PROMISING_OUTS)


@inlined
def _list_throws(workspace: Struct, deal: Struct, hand: Grid, cards: Grid) -> None:
    """The ways to throw one of the `cards` from eleven. No meld is broken without need."""
    count, spare, gin, untried = deadwood(hand), 0, 0, cards
    while untried:
        card, untried = lowest(untried), without_lowest(untried)
        after = deadwood(hand & ~(1 << card))
        spare |= (after <= count) << card
        gin |= (after == 0) << card
    untried = gin if gin else spare if spare else cards
    while untried:
        card, untried = lowest(untried), without_lowest(untried)
        kept = hand & ~(1 << card)
        knocks = not deal.knocks_instead and may_knock_with(deal, deadwood(kept))
        if knocks:
            _list(workspace, deal, kept, KNOCK, card)
        if not (knocks and gin):
            _list(workspace, deal, kept, DISCARD, card)


@inlined
def _list(workspace: Struct, deal: Struct, kept: Grid, verb: int, card: int) -> None:
    plan = workspace.plans[workspace.count]
    plan.kept, plan.verb, plan.card = kept, verb, card
    plan.move = move_of(TAKE, NO_CARD) if card != NO_CARD and deal.phase != DISCARDING else move_of(verb, card)
    workspace.count += 1


@inlined
def result(workspace: Struct, deal: Struct, seat: int) -> float:
    """What a finished deal came to for the seat: the quantity that the values forecast."""
    return gain(workspace.equity, seat, deal.points[seat], deal.points[1 - seat])
