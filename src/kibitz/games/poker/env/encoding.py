"""Five-card draw as numbers. The actions are the bets that a view lists, and then each subset of the hand to throw."""

from typing import Any

import numpy as np

from kibitz.core.bits import holds, lowest, nth, size, without_lowest
from kibitz.core.cards import CARDS, mask_of
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.engine.env import encoding
from kibitz.engine.env.encoding import (
    Encoding,
    Environments,
    Kernels,
    Outcomes,
    close_deal,
    deals_left,
    seat_after,
)
from kibitz.engine.env.flags import mark
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.variants.position import act_as_seen, parts, seen_moves
from kibitz.games.poker.rules import moves
from kibitz.games.poker.rules.hands.high import CATEGORY_SHIFT, FIVE_OF_A_KIND, HAND_SIZE
from kibitz.games.poker.rules.hands.rankings import hand_value, strength_of
from kibitz.games.poker.rules.kernels import (
    CALL,
    CHECK,
    DRAW,
    FOLD,
    RAISE,
    act,
    begin,
    dealer_from,
    legal_throws,
    match_is_over,
    prospect,
    raise_menu,
)
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.opening import empty_table, opening_state
from kibitz.games.poker.rules.options import MOST_DRAWS, MOST_PLAYERS, PokerOptions
from kibitz.games.poker.rules.state import DRAWING, OVER
from kibitz.games.poker.rules.view import PokerView

_BETS = ("fold", "check", "call", "raise least", "raise half pot", "raise pot", "raise most")
_PAT = len(_BETS)  # before it come the kernels' first three verbs, and then the menu of raises
_NOT_YET = -1

_MATCH = np.dtype(
    [
        *encoding.MATCH,
        ("ante", "i8"),
        ("blinds", "i8", 2),
        ("void_deals", "i8"),  # just before this one
        ("thrown", "i8", MOST_PLAYERS),
        ("drawn", "i1", (MOST_PLAYERS, MOST_DRAWS)),
        ("raises", "i4", (MOST_PLAYERS, MOST_DRAWS + 1)),  # in each round
    ],
    align=True,
)


@inlined
def _stack(deal: Struct, match: Struct, start: int, stop: int) -> None:
    for place in range(start, stop):
        deal.stock[deal.bottom] = match.deck[place]
        deal.bottom += 1


@kernel
def _deal_out(deals: Array, match: Struct) -> None:
    deal = deals[0]
    deal.dealer = match.dealer = dealer_from(match.scores, match.dealer)
    _stack(deal, match, HAND_SIZE * match.players, match.deck_size)
    for seat in range(match.players):
        start = HAND_SIZE * ((seat - match.dealer) % match.players)
        if match.scores[seat]:
            for place in range(start, start + HAND_SIZE):
                deal.hands[seat] |= 1 << match.deck[place]
        else:
            _stack(deal, match, start, start + HAND_SIZE)
        deal.stacks[seat], match.thrown[seat] = match.scores[seat], 0
        for number in range(deal.draws):
            match.drawn[seat, number], match.raises[seat, number + 1] = _NOT_YET, 0
        match.raises[seat, 0] = 0
    for place in range(len(deal.reshuffle)):
        deal.reshuffle[place] = match.reshuffle[place]
    begin(deals, match.ante * (match.void_deals + 1), match.blinds[0], match.blinds[1])
    match.turn = deal.turn


@kernel
def verb_and_amount(deals: Array, action: int) -> tuple[int, int]:
    deal = deals[0]
    if action >= _PAT:
        thrown = 0
        for place in range(HAND_SIZE):
            thrown |= holds(action - _PAT, place) << nth(deal.hands[deal.turn], place)
        return DRAW, thrown
    if action < RAISE:
        return action, 0
    return RAISE, raise_menu(deals)[action - RAISE]


@kernel
def _act(deals: Array, match: Struct, action: int) -> None:
    verb, amount = verb_and_amount(deals, action)
    make_move(deals, match, verb, amount)


@inlined
def _count(deal: Struct, match: Struct, verb: int, cards: int) -> None:
    if verb == DRAW:
        match.drawn[deal.turn, deal.round - 1] = cards
    elif verb == RAISE:
        match.raises[deal.turn, deal.round] += 1


@kernel
def make_move(deals: Array, match: Struct, verb: int, amount: int) -> None:
    """Any legal move, even a raise that no action stands for."""
    deal = deals[0]
    match.thrown[deal.turn] |= amount * (verb == DRAW)
    _count(deal, match, verb, size(amount))
    act(deals, verb, amount)
    match.turn = deal.turn
    if deal.phase == OVER:
        for seat in range(match.players):
            match.rewards[seat], match.scores[seat] = deal.stacks[seat] - match.scores[seat], deal.stacks[seat]
            match.out |= (deal.stacks[seat] == 0) << seat
        match.void_deals = (match.void_deals + 1) * deal.void
        close_deal(match, match_is_over(match.scores))


@kernel
def _catch_up(deals: Array, match: Struct, history: Array) -> None:
    for seen in history:
        verb, amount = parts(seen)
        _count(deals[0], match, verb, amount)
        act_as_seen(deals, seen)


@inlined
def _observe_choices(deals: Array, seen: Struct, mask: Array) -> None:
    deal, (phase, turn, to_call, least, most) = deals[0], prospect(deals)
    seen.to_call, seen.raise_range[0], seen.raise_range[1] = to_call, least, most
    if phase == DRAWING:
        mark(mask[_PAT:], legal_throws(deal.hands[turn], deal.wild, deal.ace_rule != 0))
        return
    mask[FOLD] = mask[CALL if to_call else CHECK] = 1
    for place, amount in enumerate(raise_menu(deals)):
        mask[RAISE + place] = amount > 0


@kernel
def _observe(deals: Array, match: Struct, seat: int, seen: Struct, mask: Array) -> None:
    deal, cards = deals[0], deals[0].hands[seat]
    if cards:
        seen.category[strength_of(hand_value(cards, deal.wild, deal.ranking), deal.ranking) >> CATEGORY_SHIFT] = 1
    for place in range(size(cards)):
        seen.hand[place, lowest(cards)], cards = 1, without_lowest(cards)
    if match.thrown[seat]:
        mark(seen.thrown, match.thrown[seat])
    for steps in range(match.players):
        other = seat_after(match, seat, steps)
        seen.turn[steps], seen.dealer[steps] = other == match.turn, other == deal.dealer
        seen.live[steps], seen.stacks[steps] = holds(deal.live, other), deal.stacks[other]
        seen.bets[steps], seen.paid[steps] = deal.bets[other], deal.paid[other]
        for number in range(seen.raises.shape[1]):
            seen.raises[steps, number] = match.raises[other, number]
        if match.drawn[other, 0] != _NOT_YET:
            seen.drawn[steps, match.drawn[other, 0]] = 1
        for later in range(seen.drawn_later.shape[1]):
            if match.drawn[other, later + 1] != _NOT_YET:
                seen.drawn_later[steps, later, match.drawn[other, later + 1]] = 1
    if len(seen.draws_left):
        seen.draws_left[deal.draws - deal.round] = 1
    seen.phase[deal.phase], seen.deals_left = 1, deals_left(match)
    if seat == match.turn:
        _observe_choices(deals, seen, mask)


_step_each = encoding.stepping(_deal_out, _act, _observe)


@kernel
def _step(envs: Environments, actions: Array, outcomes: Outcomes) -> None:
    _step_each(envs, actions, outcomes)


def _draw_name(subset: int) -> str:
    return "draw " + " ".join(f"#{place}" for place in range(HAND_SIZE) if subset >> place & 1)


class PokerEncoding(Encoding[PokerOptions]):
    kernels = Kernels(_deal_out, _act, _observe, _step)
    numbers = ("raises", "stacks", "bets", "paid", "to_call", "raise_range", "deals_left")

    def observation(self, options: PokerOptions) -> np.dtype[Any]:
        draws = options.draws
        return np.dtype(
            [
                ("hand", "f4", (HAND_SIZE, len(CARDS))),
                ("category", "f4", FIVE_OF_A_KIND + 1),
                ("thrown", "f4", len(CARDS)),
                ("phase", "f4", OVER + 1),
                ("turn", "f4", MOST_PLAYERS),
                ("dealer", "f4", MOST_PLAYERS),
                ("live", "f4", MOST_PLAYERS),
                ("drawn", "f4", (MOST_PLAYERS, HAND_SIZE + 1)),
                ("raises", "f4", (MOST_PLAYERS, draws + 1)),
                ("stacks", "f4", MOST_PLAYERS),
                ("bets", "f4", MOST_PLAYERS),
                ("paid", "f4", MOST_PLAYERS),
                ("to_call", "f4"),
                ("raise_range", "f4", 2),
                ("deals_left", "f4"),
                ("drawn_later", "f4", (MOST_PLAYERS, draws - 1, HAND_SIZE + 1)),
                ("draws_left", "f4", (draws + 1 if draws > 1 else 0,)),
            ]
        )

    def actions(self, options: PokerOptions) -> tuple[str, ...]:
        return *_BETS, "pat", *map(_draw_name, range(1, 2**HAND_SIZE))

    def blanks(self, options: PokerOptions) -> tuple[Array, Array]:
        match = np.zeros(1, _MATCH)
        match["ante"], match["blinds"], match["void_deals"] = options.ante, options.blinds or 0, options.void_deals
        match["out"] = mask_of(seat for seat, chips in enumerate(RULES.opening_scores(options)) if not chips)
        return empty_table(options), match

    def move(self, deals: Array, match: Struct, action: int) -> Move:
        verb, amount = verb_and_amount(deals, action)
        if verb == DRAW:
            return moves.throw(amount)
        return moves.raise_to(amount) if verb == RAISE else Move(_BETS[action])

    def known(self, view: PokerView, match: Struct) -> Array:
        deals = opening_state(view.standing)[1]
        match["drawn"], match["thrown"][view.seat] = _NOT_YET, mask_of(view.thrown)
        _catch_up(deals, match, seen_moves(view.history))
        deals["hands"][0, view.seat] = mask_of(view.hand)
        return deals
