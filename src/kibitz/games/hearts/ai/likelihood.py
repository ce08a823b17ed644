"""How likely the moves that were seen would be in a given deal, by replaying them through the policy.

This is policy-based inference (Rebstock, Solinas, Buro and Sturtevant, 2019). Nobody plays just as the policy does, so
each move is judged for two kinds of player, a skilled one and a casual one.
"""

import math

from kibitz.core.bits import size
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, Struct, borrowing, copy_into, kernel
from kibitz.games.hearts.ai.policy import choices, consider, list_moves
from kibitz.games.hearts.ai.position import advance
from kibitz.games.hearts.rules.kernels import NOBODY, PASS_SIZE, left_of

KINDS = SKILLED, CASUAL = range(2)
_SHARPNESS = 0.5, 0.15  # of each kind: what the policy's logits are multiplied by
_TREMBLE = 0.03  # the share of moves that are made at random


@kernel
def replay(net: Struct, work: Struct, known: Struct, match: Struct, position: Struct, log_chances: Array) -> None:
    """From an opening with full hands, add to `log_chances[seat, kind]` for each card that another seat played."""
    for number in range(known.plays):
        seat, card = position.deal.turn, known.played[number]
        if seat != known.seat:
            _observe(net, work, position, match, seat, 1 << card, log_chances)
        advance(position, seat, card)


@kernel
def replay_pass(net: Struct, work: Struct, known: Struct, match: Struct, position: Struct, log_chances: Array) -> None:
    """The same for the pass received, if it came in exchange for the seat's own: then the giver's hand follows."""
    deal = position.deal
    giver = left_of(deal, known.seat, deal.seats // 2)
    given, returned = deal.passes[giver], deal.passes[known.seat]
    if 2 * deal.shift == deal.seats and size(given) == size(returned) == PASS_SIZE and not deal.gone:
        deal.hands[giver] ^= given | returned
        deal.passes[giver], deal.turn = 0, NOBODY
        for _ in range(PASS_SIZE):
            position.picked |= _observe(net, work, position, match, giver, given & ~position.picked, log_chances)


@borrowing
def open_with(position: Struct, opening: Struct, guess: Struct) -> None:
    """Go back to the opening, with the hidden cards as in a guess at the present."""
    copy_into(position, opening)
    for seat in range(position.deal.seats):
        position.deal.hands[seat] |= guess.deal.hands[seat]


@kernel
def _observe(
    net: Struct, work: Struct, position: Struct, match: Struct, seat: int, cards: Cards, log_chances: Array
) -> Cards:
    """Add the chance that the seat picks one of these cards. Returns the likeliest of them, as a set."""
    list_moves(work, position, seat)
    if work.count == 1:
        return cards & -cards
    top, offered = work.logits[consider(net, work, position, match, seat)], choices(position, seat)
    likeliest, its_logit = 0, -math.inf
    for kind, sharpness in enumerate(_SHARPNESS):
        total, seen, rest = 0.0, 0.0, offered
        for place in range(work.count):
            equals, logit = rest & (2 << work.moves[place]) - 1, work.logits[place]
            odds, rest = math.exp(sharpness * (logit - top)), rest ^ equals
            total, seen = total + odds, seen + odds * size(equals & cards) / size(equals)
            if equals & cards and logit > its_logit:
                likeliest, its_logit = equals & cards & -(equals & cards), logit
        log_chances[seat, kind] += math.log((1 - _TREMBLE) * seen / total + _TREMBLE * size(cards) / size(offered))
    return likeliest
