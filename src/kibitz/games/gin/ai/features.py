"""The value network's inputs."""

import math

import numpy as np

from kibitz.core.bits import lowest, size, without_lowest
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.games.gin.ai.belief_features import expected, melds_through
from kibitz.games.gin.ai.belief_sampler import BANDS, middle_of
from kibitz.games.gin.ai.draw_features import DRAW_FEATURES, encode_draws
from kibitz.games.gin.ai.match_equity import is_endgame
from kibitz.games.gin.rules.grid import (
    ACES,
    NO_CARD,
    ROW,
    Grid,
    beside,
    of_same_rank,
    top_card,
    top_worth,
    total,
    worth,
)
from kibitz.games.gin.rules.kernels import DISCARD, DRAW, KNOCK, may_knock_with, unseen_cards
from kibitz.games.gin.rules.melds import completing, open_ends, own_melds
from kibitz.games.gin.rules.options import USUAL_LIMIT

# Marks on a scale, from which the network can make any curve that it needs.
_STOCK_MARKS = (3, 4, 6, 10)
_TO_GO_SCALES = (8.0, 20.0, 50.0)
_DEADWOOD_MARKS = (1, 3, 6, 10, 15, 22, 32)
_THEIR_MARKS = (4, 18, 30)
_KNOCK_MARKS = (0, 4, 9)
_CAUGHT_MARKS = (4, 14, 28)
LARGEST_BONUS = 50  # in training, and so as the network is told
_OFFSET = 100  # inputs may not be negative

FEATURES = np.dtype(
    [
        # The rules and the match.
        ("knocks_instead", "f4"),
        ("limit", "f4", 2),
        ("bonuses", "f4", 2),
        ("closeness", "f4", (2, len(_TO_GO_SCALES))),
        ("knocking_at", "f4", len(_KNOCK_MARKS)),
        ("caught_at", "f4", len(_CAUGHT_MARKS)),
        # The table and the opponent.
        ("stock", "f4"),
        ("stock_below", "f4", len(_STOCK_MARKS)),
        ("freshness", "f4"),
        ("their_takes", "f4"),
        ("their_last_worth", "f4"),
        ("their_loose_cards", "f4"),
        ("their_deadwood", "f4"),
        ("theirs_below", "f4", len(_THEIR_MARKS)),
        ("threat", "f4"),
        # The move.
        ("discards", "f4"),
        ("knocks", "f4"),
        ("draws", "f4"),
        ("thrown_worth", "f4"),
        ("thrown_danger", "f4", 3),
        # The ten cards that it leaves.
        ("deadwood", "f4"),
        ("deadwood_below", "f4", len(_DEADWOOD_MARKS)),
        ("may_knock", "f4"),
        ("knocking", "f4", 2),
        ("caught", "f4", 2),
        ("layoffs", "f4", 2),
        ("loose_cards", "f4", 8),
        ("top_worths", "f4", 3),
        ("lowest_totals", "f4", 4),
        ("cards_by_outs", "f4", 4),
        ("worth_by_outs", "f4", 4),
        ("top_idle_worths", "f4", 2),
        ("promise", "f4", 4),  # the cards and points that one more card may meld, then that two may
        ("loose_danger", "f4", 4),
        ("shown", "f4"),
        ("outs_given_away", "f4"),
        ("outs_baited", "f4"),
        ("next_draws", DRAW_FEATURES),
    ]
)


@inlined
def _lifted(value: float) -> float:
    return _OFFSET + min(max(value, -_OFFSET), _OFFSET)


@kernel
def encode_table(workspace: Struct, deal: Struct) -> None:
    """The part that is the same whatever the move."""
    inputs, equity, other = workspace.net.inputs, workspace.equity, 1 - deal.seat
    inputs.limit[0], inputs.limit[1] = min(deal.knock_limit, USUAL_LIMIT), math.log1p(deal.knock_limit)
    inputs.bonuses[0] = 0 if deal.exchanges else min(deal.gin_bonus, LARGEST_BONUS)
    inputs.bonuses[1] = 0 if deal.exchanges else min(deal.undercut_bonus, LARGEST_BONUS)
    for side, seat in enumerate((deal.seat, other)):
        for place, scale in enumerate(_TO_GO_SCALES):
            inputs.closeness[side, place] = is_endgame(equity) * math.exp(-equity.to_go[seat] / scale)
    for place, mark in enumerate(_KNOCK_MARKS):
        inputs.knocking_at[place] = _lifted(workspace.knock_values.knocking[mark])
    for place, mark in enumerate(_CAUGHT_MARKS):
        inputs.caught_at[place] = _lifted(workspace.knock_values.caught[mark])
    inputs.stock = deal.stock_size
    for place, mark in enumerate(_STOCK_MARKS):
        inputs.stock_below[place] = max(mark + 1 - deal.stock_size, 0)
    inputs.threat = workspace.knock_values.threat
    _encode_opponent(inputs, workspace.beliefs)


@inlined
def _encode_opponent(inputs: Struct, beliefs: Struct) -> None:
    features = beliefs.hand_net.inputs
    inputs.freshness, inputs.their_takes, inputs.their_last_worth = (
        features.freshness,
        features.takes,
        features.last_worths[0],
    )
    inputs.their_loose_cards, inputs.their_deadwood = features.loose_cards, 0
    for band in range(BANDS):
        inputs.their_deadwood += beliefs.bands[band] * middle_of(band)
    for place, mark in enumerate(_THEIR_MARKS):
        inputs.theirs_below[place] = 0
        for band in range(BANDS):
            inputs.theirs_below[place] += beliefs.bands[band] * (middle_of(band) <= mark)


@kernel
def encode_plan(workspace: Struct, deal: Struct, plan: Struct) -> None:
    inputs, beliefs, hand, verb, card = workspace.net.inputs, workspace.beliefs, plan.kept, plan.verb, plan.card
    inputs.discards, inputs.knocks, inputs.draws = verb == DISCARD, verb == KNOCK, verb == DRAW
    inputs.knocks_instead = deal.knocks_instead and verb != KNOCK  # once it is made, a knock is the same either way
    _encode_throw(inputs, beliefs, card if verb == DISCARD else NO_CARD)
    sets, loose = own_melds(hand)
    _encode_deadwood(inputs, workspace.knock_values, deal, total(loose))
    inputs.layoffs[0], inputs.layoffs[1] = expected(beliefs.loose, open_ends(sets, hand & ~sets & ~loose))
    _encode_worths(inputs, loose)
    _encode_loose_cards(inputs, beliefs, unseen_cards(deal), loose)
    encode_draws(inputs.next_draws, workspace, deal, hand, loose)
    outs = completing(loose) & unseen_cards(deal)
    shown = hand & (deal.shown[deal.seat] | ~deal.hands[deal.seat])
    inputs.shown = size(shown)
    inputs.outs_given_away = size(outs & (of_same_rank(shown) | beside(shown, 1)))
    inputs.outs_baited = size(outs & of_same_rank(deal.thrown[deal.seat] | (card != NO_CARD) << card))


@inlined
def _encode_throw(inputs: Struct, beliefs: Struct, card: int) -> None:
    danger = inputs.thrown_danger
    if card == NO_CARD:
        inputs.thrown_worth = danger[0] = danger[1] = danger[2] = 0
        return
    inputs.thrown_worth = worth(card)
    danger[0], danger[1], danger[2] = beliefs.wanted[card], beliefs.relief[card], beliefs.decisive[card]


@inlined
def _encode_deadwood(inputs: Struct, knock_values: Struct, deal: Struct, count: int) -> None:
    inputs.deadwood, inputs.may_knock = count, may_knock_with(deal, count)
    for place, mark in enumerate(_DEADWOOD_MARKS):
        inputs.deadwood_below[place] = max(mark - count, 0)
    knocking = knock_values.knocking[count] if may_knock_with(deal, count) else 0.0
    inputs.knocking[0], inputs.knocking[1] = _lifted(knocking), _lifted(knocking * (1 - knock_values.threat))
    inputs.caught[0], inputs.caught[1] = (
        _lifted(knock_values.caught[count]),
        _lifted(knock_values.caught[count] * knock_values.threat),
    )


@inlined
def _encode_worths(inputs: Struct, loose: Grid) -> None:
    for count in range(len(inputs.loose_cards)):
        inputs.loose_cards[count] = size(loose) > count
    for place in range(len(inputs.top_worths)):
        inputs.top_worths[place] = 0
    for place in range(len(inputs.lowest_totals)):
        inputs.lowest_totals[place] = total(loose)
    for place in range(size(loose)):
        if place < len(inputs.top_worths):
            inputs.top_worths[place] = top_worth(loose)
        if size(loose) <= len(inputs.lowest_totals):
            inputs.lowest_totals[size(loose) - 1] = total(loose)
        loose ^= top_card(loose)


@inlined
def _encode_loose_cards(inputs: Struct, beliefs: Struct, unseen: Grid, loose: Grid) -> None:
    """An out is an unseen card that would meld a loose one. A card that has none is idle."""
    for place in range(len(inputs.cards_by_outs)):
        inputs.cards_by_outs[place] = inputs.worth_by_outs[place] = inputs.promise[place] = 0
    cards, idle = loose, 0
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        near = ACES << card % ROW | beside(1 << card, 1) | beside(1 << card, 2)
        outs = completing(loose & near) & ~completing(loose & near & ~(1 << card)) & unseen
        place = min(size(outs), len(inputs.cards_by_outs) - 1)
        inputs.cards_by_outs[place] += 1
        inputs.worth_by_outs[place] += worth(card)
        idle |= (outs == 0) << card
        _add_promise(inputs.promise[:2], expected(beliefs.coming, outs)[0], card)
        _add_promise(inputs.promise[2:], melds_through(beliefs.coming, card), card)
    inputs.top_idle_worths[0], inputs.top_idle_worths[1] = top_worth(idle), top_worth(idle ^ top_card(idle))
    inputs.loose_danger[0], inputs.loose_danger[1] = expected(beliefs.wanted, idle)
    inputs.loose_danger[2], inputs.loose_danger[3] = expected(beliefs.wanted, loose & ~idle)


@inlined
def _add_promise(promise: Array, chance: float, card: int) -> None:
    promise[0] += chance
    promise[1] += chance * worth(card)
