"""Gin as numbers. The actions are a discard of each card, a knock with each, and then the verbs that need none."""

from typing import Any

import numpy as np

from kibitz.core.bits import holds
from kibitz.core.cards import ONE_SUIT, Cards
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.engine.env import encoding
from kibitz.engine.env.encoding import Encoding, Environments, Kernels, Outcomes, close_deal, deals_left
from kibitz.engine.env.flags import mark
from kibitz.engine.moves import Move
from kibitz.games.gin.rules.blank import new_state
from kibitz.games.gin.rules.grid import ACES, ALL_CARDS, DECK_SLOTS, NO_CARD, ROW, SLOT_OF, SLOTS, Grid
from kibitz.games.gin.rules.kernels import (
    DECK_SIZE,
    DISCARD,
    DISCARDING,
    KNOCK,
    NOBODY,
    OVER,
    PHASES,
    advance,
    begin,
    legal_cards,
)
from kibitz.games.gin.rules.melds import deadwood
from kibitz.games.gin.rules.options import GinOptions
from kibitz.games.gin.rules.score_sheet import closing_bonus, deal_winner, match_is_over
from kibitz.games.gin.rules.state import MOVES, known_state
from kibitz.games.gin.rules.view import GinView, boxes_in

_BARE_VERBS = KNOCK + 1  # draw, take, pass and knock
_MOVE_NUMBERS = np.array(
    [verb * SLOTS + slot for verb in (DISCARD, KNOCK) for slot in SLOT_OF]
    + [verb * SLOTS + NO_CARD for verb in range(_BARE_VERBS)]
)
_MATCH = np.dtype(
    [*encoding.MATCH, ("target", "i8"), ("game_bonus", "i8"), ("box_bonus", "i8"), ("boxes", "i8", 2)], align=True
)


@kernel
def _deal_out(deals: Array, match: Struct) -> None:
    deck = deals[0].stock[:DECK_SIZE]
    for place in range(DECK_SIZE):
        deck[DECK_SIZE - 1 - place] = DECK_SLOTS[match.deck[place]]
    begin(deals[0], match.dealer, deck)
    match.turn = deals[0].seat


@inlined
def _add_points(match: Struct, first: int, second: int) -> None:
    match.scores[0] += first
    match.scores[1] += second
    match.rewards[0] += first - second
    match.rewards[1] += second - first


@inlined
def _bonus(match: Struct, seat: int) -> int:
    own, other = match.scores[seat], match.scores[1 - seat]
    return closing_bonus(own, other, match.boxes[seat], match.target, match.game_bonus, match.box_bonus)


@kernel
def _act(deals: Array, match: Struct, action: int) -> None:
    make_move(deals, match, _MOVE_NUMBERS[action])


@kernel
def make_move(deals: Array, match: Struct, move: int) -> None:
    deal = deals[0]
    advance(deal, move)
    match.turn = deal.seat
    if deal.phase == OVER:
        winner = deal_winner(deals)
        if winner != NOBODY:
            match.boxes[winner] += 1
        _add_points(match, deal.points[0], deal.points[1])
        close_deal(match, match_is_over(match.scores[0], match.scores[1], match.target))
        if match.over:
            _add_points(match, _bonus(match, 0), _bonus(match, 1))


@inlined
def _cards(grid: Grid) -> Cards:
    """The set as the other games number it: aces high, and no gaps between the suits."""
    rows, cards = (grid & ALL_CARDS & ~ACES) >> 1 | (grid & ACES) << 12, 0
    for suit in range(4):
        cards |= (rows >> ROW * suit & ONE_SUIT) << 13 * suit
    return cards


@kernel
def _observe(deals: Array, match: Struct, seat: int, seen: Struct, mask: Array) -> None:
    deal = deals[0]
    mark(seen.hand, _cards(deal.hands[seat]))
    mark(seen.upcard, _cards(1 << deal.upcard))
    mark(seen.first_upcard, _cards(1 << deal.first_upcard))
    mark(seen.pile, _cards(deal.pile))
    for steps in range(2):
        other = seat ^ steps
        mark(seen.shown[steps], _cards(deal.shown[other]))
        mark(seen.thrown[steps], _cards(deal.thrown[other]))
        mark(seen.declined[steps], _cards(deal.passed[other]))
        seen.turn[steps], seen.dealer[steps] = other == match.turn, other == deal.dealer
        seen.boxes[steps], seen.scores[steps] = match.boxes[other], match.scores[other]
    seen.phase[deal.phase], seen.deadwood = 1, deadwood(deal.hands[seat])
    seen.stock_size, seen.takes, seen.deals_left = deal.stock_size, deal.takes, deals_left(match)
    if seat == match.turn and deal.phase == DISCARDING:
        knocks = legal_cards(deal, KNOCK)
        mark(mask[:DECK_SIZE], _cards(legal_cards(deal, DISCARD)))
        mark(mask[DECK_SIZE : 2 * DECK_SIZE], _cards(knocks))
        mask[2 * DECK_SIZE + KNOCK] = holds(knocks, NO_CARD)
    elif seat == match.turn:
        for verb in range(_BARE_VERBS):
            mask[2 * DECK_SIZE + verb] = legal_cards(deal, verb) != 0


_step_each = encoding.stepping(_deal_out, _act, _observe)


@kernel
def _step(envs: Environments, actions: Array, outcomes: Outcomes) -> None:
    _step_each(envs, actions, outcomes)


class GinEncoding(Encoding[GinOptions]):
    kernels = Kernels(_deal_out, _act, _observe, _step)
    numbers = ("deadwood", "stock_size", "takes", "boxes", "scores", "deals_left")

    def observation(self, options: GinOptions) -> np.dtype[Any]:
        return np.dtype(
            [
                ("hand", "f4", DECK_SIZE),
                ("upcard", "f4", DECK_SIZE),
                ("pile", "f4", DECK_SIZE),
                ("shown", "f4", (2, DECK_SIZE)),
                ("thrown", "f4", (2, DECK_SIZE)),
                ("declined", "f4", (2, DECK_SIZE)),
                ("phase", "f4", len(PHASES)),
                ("turn", "f4", 2),
                ("dealer", "f4", 2),
                ("deadwood", "f4"),
                ("stock_size", "f4"),
                ("takes", "f4"),
                ("boxes", "f4", 2),
                ("scores", "f4", 2),
                ("deals_left", "f4"),
                ("first_upcard", "f4", (DECK_SIZE * options.first_upcard_counts,)),
            ]
        )

    def actions(self, options: GinOptions) -> tuple[str, ...]:
        return tuple(str(MOVES[number]) for number in _MOVE_NUMBERS)

    def blanks(self, options: GinOptions) -> tuple[Array, Array]:
        match = np.zeros(1, _MATCH)
        match["target"], match["game_bonus"], match["box_bonus"] = options.target, options.game_bonus, options.box_bonus
        return new_state(options), match

    def move(self, deals: Array, match: Struct, action: int) -> Move:
        return MOVES[_MOVE_NUMBERS[action]]

    def known(self, view: GinView, match: Struct) -> Array:
        match["boxes"] = boxes_in(view.standing)
        return known_state(view)
