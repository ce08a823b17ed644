"""How likely the moves that were seen would be in a given deal, by replaying them through the policy.

This is policy-based inference (Rebstock, Solinas, Buro and Sturtevant, 2019). Nobody plays just as the policy does, so
each move is judged for two kinds of player, a skilled one and a casual one. The policy does not choose among equal
cards, and most players do so by habit, so that choice is judged for each of four habits.
"""

import math

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE
from kibitz.core.bits import highest, lowest, size
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, Struct, borrowing, copy_into, kernel
from kibitz.games.hearts.ai.policy import choices, consider, equal_cards, list_moves
from kibitz.games.hearts.ai.position import POSITION, advance
from kibitz.games.hearts.rules.kernels import NOBODY, PASS_SIZE, heads_trick, legal

SKILLED, CASUAL = range(2)
HABITS = HIGHEST, LOWEST, LOWEST_AHEAD, ANY = range(2, 6)  # the third: the highest, unless it would head an open trick
_KINDS = ANY + 1
_SHARPNESS = 0.5, 0.15  # of each kind: what the policy's logits are multiplied by
_TREMBLE = 0.03  # the share of moves that are made at random
_LAPSE = 0.1  # the share of choices among equals that pay no heed to the habit


def log_likelihoods(nets: Array, knowns: Array, matches: Array, guesses: Array) -> Array:
    """[guess, seat, skill or habit]. A seat's moves hang on its own hand alone, so each hand is replayed once."""
    seats, works, positions = int(matches["seats"][0]), np.zeros(1, WORKSPACE), np.zeros(2, POSITION)
    positions["deal"][0], found = knowns["opening"][0], np.zeros((len(guesses), seats, _KINDS))
    for seat in {*range(seats)} - {int(knowns["seat"][0])}:
        hands, places = np.unique(guesses["deal"]["hands"][:, seat], return_inverse=True)
        found[:, seat] = _replay_each(nets, works, knowns, matches, positions, seat, hands)[places]
    return found


@kernel
def _replay_each(
    nets: Array, works: Array, knowns: Array, matches: Array, positions: Array, seat: int, hands: Array
) -> Array:
    net, work, known, match, opening, position = nets[0], works[0], knowns[0], matches[0], positions[0], positions[1]
    found = np.zeros((len(hands), _KINDS))
    for number in range(len(hands)):
        if _have_exchanged(known.opening, known.seat, seat):
            copy_into(position, opening)
            position.deal.hands[seat] |= hands[number]
            _replay_pass(net, work, position, match, seat, known.seat, found[number])
        copy_into(position, opening)
        position.deal.hands[seat] |= hands[number]
        for card in known.played[: known.plays]:
            if position.deal.turn == seat:
                equals = equal_cards(position.deal, legal(position.deal), card)
                _observe(net, work, position, match, seat, equals, found[number])
                _observe_habits(position.deal, equals, card, found[number])
            advance(position, position.deal.turn, card)
    return found


@borrowing
def _have_exchanged(opening: Struct, seat: int, other: int) -> bool:
    """Whether each passed to the other, so that the hand that either was dealt follows from the one it has now."""
    are_known = size(opening.passes[seat]) == size(opening.passes[other]) == PASS_SIZE and not opening.gone
    return bool(are_known and 2 * opening.shift == opening.seats)


@borrowing
def _replay_pass(
    net: Struct, work: Struct, position: Struct, match: Struct, giver: int, receiver: int, log_chances: Array
) -> None:
    deal, given = position.deal, position.deal.passes[giver]
    deal.hands[giver] ^= given | deal.passes[receiver]
    deal.passes[giver], deal.turn = 0, NOBODY
    for _ in range(PASS_SIZE):
        position.picked |= _observe(net, work, position, match, giver, given & ~position.picked, log_chances)


@borrowing
def _observe_habits(deal: Struct, equals: Cards, card: int, log_chances: Array) -> None:
    """Add the chance that the seat picks this one of the equal cards."""
    is_ahead = size(deal.trick) < deal.seats - 1 and heads_trick(deal, card)
    high, low, even = highest(equals), lowest(equals), 1 / size(equals)
    for habit, usual in (HIGHEST, high), (LOWEST, low), (LOWEST_AHEAD, low if is_ahead else high):
        log_chances[habit] += math.log((1 - _LAPSE) * (card == usual) + _LAPSE * even)
    log_chances[ANY] += math.log(even)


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
        log_chances[kind] += math.log((1 - _TREMBLE) * seen / total + _TREMBLE * size(cards) / size(offered))
    return likeliest
