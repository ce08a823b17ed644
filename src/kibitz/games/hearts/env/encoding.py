"""Hearts as numbers. An action is a card, and a pass is three of them, chosen one at a time."""

from typing import Any

import numpy as np

from kibitz.core.bits import size
from kibitz.core.cards import DECK, ONE_SUIT, cards_in, mask_of
from kibitz.core.jit import Array, Struct, kernel
from kibitz.engine.env import encoding
from kibitz.engine.env.encoding import Encoding, Environments, Kernels, Outcomes, close_deal, deals_left
from kibitz.engine.env.flags import mark
from kibitz.engine.moves import Move
from kibitz.engine.option_types import Several
from kibitz.games.hearts.rules.blank import new_state
from kibitz.games.hearts.rules.kernels import (
    NOBODY,
    PASS_SIZE,
    add_to_pass,
    begin,
    ends_match,
    hand_size,
    is_over,
    lay,
    left_of,
    legal,
    received,
    score_deal,
    worth,
)
from kibitz.games.hearts.rules.known import known_state
from kibitz.games.hearts.rules.moves import PLAYS
from kibitz.games.hearts.rules.options import MOST_SEATS, SCATTER, HeartsOptions
from kibitz.games.hearts.rules.view import HeartsView

_CARDS, _SUITS = len(DECK), 4
_MATCH = np.dtype(
    [
        *encoding.MATCH,
        ("ends_at", "i8"),
        ("cycle", "i8"),
        ("chosen", "i8"),  # for the pass that is being made
        ("played", "i8", MOST_SEATS),
        ("points", "i8", MOST_SEATS),
        ("shifts", "i1", Several.most),
    ],
    align=True,
)


@kernel
def _deal_out(deals: Array, match: Struct) -> None:
    deal, each = deals[0], hand_size(deals[0])
    for steps in range(deal.seats):
        seat = left_of(deal, match.dealer, steps)
        for place in range(steps * each, (steps + 1) * each):
            deal.hands[seat] |= 1 << match.deck[place]
        match.played[seat] = 0
    deal.shift = match.shifts[(match.lot + match.finished) % match.cycle]
    begin(deal)
    match.turn = 0 if deal.turn == NOBODY else deal.turn


@kernel
def _act(deals: Array, match: Struct, card: int) -> None:
    deal, decided = deals[0], False
    if deal.turn == NOBODY:
        match.chosen = add_to_pass(deal, match.turn, match.chosen, card)
        if not match.chosen:
            match.turn = match.turn + 1 if deal.turn == NOBODY else deal.turn
        return
    match.played[deal.turn] |= 1 << card
    lay(deal, card)
    match.turn = deal.turn
    if is_over(deal):
        score_deal(deal, match.scores, match.ends_at, match.points)
        for seat in range(deal.seats):
            match.rewards[seat] = -match.points[seat]
            match.scores[seat] += match.points[seat]
            decided |= ends_match(match.scores[seat], match.ends_at)
        close_deal(match, decided)


@kernel
def _observe(deals: Array, match: Struct, seat: int, seen: Struct, mask: Array) -> None:
    deal, seats = deals[0], len(seen.leader)
    chosen, passing = match.chosen if seat == match.turn else 0, deal.turn == NOBODY
    passed, arrived = deal.passes[seat] | chosen, 0 if passing else received(deal, seat)
    mark(seen.hand, deal.hands[seat] & ~chosen)
    mark(seen.passed, passed)
    mark(seen.received, arrived)
    mark(seen.trick, deal.trick)
    for steps in range(seats):
        other = left_of(deal, seat, steps)
        mark(seen.played[steps], match.played[other])
        for suit in range(_SUITS):
            seen.voids[steps, suit] = deal.voids[other] >> 13 * suit & ONE_SUIT != 0
        seen.taken[steps], seen.scores[steps] = worth(deal, deal.taken[other]), match.scores[other]
        seen.leader[steps] = not is_over(deal) and left_of(deal, other, size(deal.trick)) == deal.turn
        seen.pass_to[steps] = steps > 0 if deal.shift == SCATTER else steps == deal.shift
    for place in range(len(seen.scattered) if deal.shift == SCATTER else 0):
        mark(seen.scattered[place], deal.named[place] & (passed | arrived))
    seen.passing, seen.deals_left = passing, deals_left(match)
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
        seats = options.players
        return np.dtype(
            [
                ("hand", "f4", _CARDS),
                ("passed", "f4", _CARDS),
                ("received", "f4", _CARDS),
                ("trick", "f4", _CARDS),
                ("played", "f4", (seats, _CARDS)),
                ("voids", "f4", (seats, _SUITS)),
                ("leader", "f4", seats),
                ("pass_to", "f4", seats),
                ("passing", "f4"),
                ("hearts_broken", "f4"),
                ("taken", "f4", seats),
                ("scores", "f4", seats),
                ("deals_left", "f4"),
                ("scattered", "f4", (PASS_SIZE * ("scatter" in options.passing), _CARDS)),
            ]
        )

    def actions(self, options: HeartsOptions) -> tuple[str, ...]:
        return tuple(map(str, DECK))

    def blanks(self, options: HeartsOptions) -> tuple[Array, Array]:
        match = np.zeros(1, _MATCH)
        match["ends_at"], match["cycle"] = options.ends_at, len(options.cycle)
        match["lots"] = len(options.cycle) * (options.first_pass == "random")
        match["shifts"][0, : len(options.cycle)] = [options.shift(direction) for direction in options.cycle]
        return new_state(options, "hold"), match

    def move(self, deals: Array, match: Struct, action: int) -> Move | None:
        if deals["turn"][0] != NOBODY:
            return PLAYS[action]
        cards = (
            *(card for named in deals["named"][0].tolist() for card in cards_in(named & int(match["chosen"]))),
            DECK[action],
        )
        if len(cards) < PASS_SIZE:
            return None
        return Move("pass", cards if deals["shift"][0] == SCATTER else tuple(sorted(cards)))

    def known(self, view: HeartsView, match: Struct) -> Array:
        deals = known_state(view)
        deal, steps = deals[0], view.options.steps(view.direction)
        deal["passes"][view.seat] = mask_of(view.passed)
        for place, card in (*enumerate(view.passed), *enumerate(view.received)):
            deal["named"][place] |= 1 << card
        for place, card in enumerate(view.received):
            deal["passes"][(view.seat - steps[place]) % view.players] |= 1 << card
        for leader, cards in (*(trick[:2] for trick in view.tricks), (view.leader or 0, view.trick)):
            for place, card in enumerate(cards):
                match["played"][(leader + place) % view.players] |= 1 << card
        return deals
