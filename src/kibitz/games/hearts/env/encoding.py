"""Hearts as numbers. An action is a card, and a pass is three of them, chosen one at a time."""

from typing import Any

import numpy as np

from kibitz.core.bits import size
from kibitz.core.cards import DECK, ONE_SUIT, cards_in
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.engine.env import encoding
from kibitz.engine.env.encoding import Encoding, Environments, Kernels, Outcomes, close_deal, deals_left, mark
from kibitz.engine.moves import Move
from kibitz.engine.option_types import Several
from kibitz.games.hearts.rules.deal import new_state
from kibitz.games.hearts.rules.kernels import (
    HAND_SIZE,
    NOBODY,
    PASS_SIZE,
    SEATS,
    begin,
    ends_match,
    is_over,
    lay,
    legal,
    score,
    set_pass_aside,
    worth,
)
from kibitz.games.hearts.rules.moves import PLAYS
from kibitz.games.hearts.rules.options import SHIFTS, HeartsOptions

_CARDS, _SUITS = len(DECK), 4
_MATCH = np.dtype(
    [
        *encoding.MATCH,
        ("ends_at", "i8"),
        ("cycle", "i8"),
        ("chosen", "i8"),  # for the pass that is being made
        ("played", "i8", SEATS),
        ("shifts", "u1", Several.most),
    ],
    align=True,
)
_OBSERVATION = np.dtype(
    [
        ("hand", "f4", _CARDS),
        ("passed", "f4", _CARDS),
        ("received", "f4", _CARDS),
        ("trick", "f4", _CARDS),
        ("played", "f4", (SEATS, _CARDS)),
        ("voids", "f4", (SEATS, _SUITS)),
        ("leader", "f4", SEATS),
        ("pass_to", "f4", SEATS),
        ("passing", "f4"),
        ("hearts_broken", "f4"),
        ("taken", "f4", SEATS),
        ("scores", "f4", SEATS),
        ("deals_left", "f4"),
    ]
)


@kernel
def _deal_out(deals: Array, match: Struct) -> None:
    deal = deals[0]
    for place in range(SEATS * HAND_SIZE):
        deal.hands[(match.dealer + place // HAND_SIZE) % SEATS] |= 1 << match.deck[place]
    for seat in range(SEATS):
        match.played[seat] = 0
    deal.shift = match.shifts[match.finished % match.cycle]
    begin(deal)
    match.turn = 0 if deal.turn == NOBODY else deal.turn


@inlined
def _choose_for_pass(deal: Struct, match: Struct, card: int) -> None:
    match.chosen |= 1 << card
    if size(match.chosen) == PASS_SIZE:
        set_pass_aside(deal, match.turn, match.chosen)
        match.chosen, match.turn = 0, match.turn + 1 if deal.turn == NOBODY else deal.turn


@kernel
def _act(deals: Array, match: Struct, card: int) -> None:
    deal, decided = deals[0], False
    if deal.turn == NOBODY:
        _choose_for_pass(deal, match, card)
        return
    match.played[deal.turn] |= 1 << card
    lay(deal, card)
    match.turn = deal.turn
    if is_over(deal):
        for seat in range(SEATS):
            points = score(deal, seat)
            match.rewards[seat] = -points
            match.scores[seat] += points
            decided |= ends_match(match.scores[seat], match.ends_at)
        close_deal(match, decided)


@kernel
def _observe(deals: Array, match: Struct, seat: int, seen: Struct, mask: Array) -> None:
    deal = deals[0]
    chosen, passing = match.chosen if seat == match.turn else 0, deal.turn == NOBODY
    mark(seen.hand, deal.hands[seat] & ~chosen)
    mark(seen.passed, deal.passes[seat] | chosen)
    mark(seen.received, 0 if passing else deal.passes[(seat - deal.shift) % SEATS])
    mark(seen.trick, deal.trick)
    for steps in range(SEATS):
        other = (seat + steps) % SEATS
        mark(seen.played[steps], match.played[other])
        for suit in range(_SUITS):
            seen.voids[steps, suit] = deal.voids[other] >> 13 * suit & ONE_SUIT != 0
        seen.taken[steps], seen.scores[steps] = worth(deal, deal.taken[other]), match.scores[other]
    if not passing and not is_over(deal):
        seen.leader[(deal.turn - size(deal.trick) - seat) % SEATS] = 1
    seen.pass_to[deal.shift], seen.passing, seen.deals_left = 1, passing, deals_left(match)
    seen.hearts_broken = (deal.gone | deal.trick) & deal.breakers != 0
    if seat == match.turn:
        mark(mask, deal.hands[seat] & ~chosen if passing else legal(deal))


_step_each = encoding.stepping(_deal_out, _act, _observe)


@kernel
def _step(envs: Environments, actions: Array, outcomes: Outcomes) -> None:
    _step_each(envs, actions, outcomes)


class HeartsEncoding(Encoding[HeartsOptions]):
    kernels = Kernels(_deal_out, _act, _observe, _step)
    numbers = ("taken", "scores", "deals_left")

    def observation(self, options: HeartsOptions) -> np.dtype[Any]:
        return _OBSERVATION

    def actions(self, options: HeartsOptions) -> tuple[str, ...]:
        return tuple(map(str, DECK))

    def blanks(self, options: HeartsOptions) -> tuple[Array, Array]:
        match = np.zeros(1, _MATCH)
        match["ends_at"], match["cycle"] = options.ends_at, len(options.passing)
        match["shifts"][0, : len(options.passing)] = [SHIFTS[direction] for direction in options.passing]
        return new_state(options, "hold"), match

    def move(self, deals: Array, match: Struct, action: int) -> Move | None:
        if deals["turn"][0] != NOBODY:
            return PLAYS[action]
        cards = cards_in(int(match["chosen"]) | 1 << action)
        return Move("pass", cards) if len(cards) == PASS_SIZE else None
