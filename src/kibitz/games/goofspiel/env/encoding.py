"""Goofspiel as numbers. Action n bids the card n + 1."""

from typing import Any

import numpy as np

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
from kibitz.games.goofspiel.rules.deal import new_state
from kibitz.games.goofspiel.rules.kernels import DEAL, NO_BID, SEALED, SHARES, bid
from kibitz.games.goofspiel.rules.options import MOST_CARDS, GoofspielOptions
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielView

(_SEATS,) = DEAL["hands"].shape
_MATCH = np.dtype(
    [
        *encoding.MATCH,
        ("shuffled", "i8"),
        ("to_win", "i8"),
        ("worths", "i8", MOST_CARDS),
        ("own_bids", "i1", (_SEATS, MOST_CARDS)),  # in this game
        ("highest", "i1", (_SEATS, MOST_CARDS)),
        ("shares", "i8", _SEATS),  # won since the match began, on top of the opening `scores`
    ],
    align=True,
)
_FEWEST_ROWS = 3  # for seats


@kernel
def _deal_out(deals: Array, match: Struct) -> None:
    for place in range(match.deck_size * match.shuffled):
        deals[0].prizes[place] = match.worths[match.deck[place] - 1]
    match.turn = 0


@inlined
def _score(match: Struct, seat: int) -> float:
    return float(match.scores[seat] + match.shares[seat] / SHARES)


@inlined
def _reward_winners(match: Struct) -> None:
    best, winners = -np.inf, 0
    for seat in range(match.players):
        best = max(best, _score(match, seat))
    for seat in range(match.players):
        winners += _score(match, seat) == best
    for seat in range(match.players):
        match.rewards[seat] = (_score(match, seat) == best) / winners


@inlined
def _less_the_others_mean(match: Struct) -> None:
    total = 0.0
    for seat in range(match.players):
        total += match.rewards[seat]
    for seat in range(match.players):
        match.rewards[seat] -= (total - match.rewards[seat]) / (match.players - 1)


@kernel
def _act(deals: Array, match: Struct, action: int) -> None:
    deal, now = deals[0], deals[0].round
    match.own_bids[match.turn, now] = action + 1
    if bid(deals, match.turn, action + 1) == SEALED:
        match.turn += 1
        return
    match.turn = 0
    for seat in range(match.players):  # the round's takings move to the table
        match.rewards[seat] = 0 if match.to_win else deal.shares[seat] / SHARES
        match.shares[seat] += deal.shares[seat]
        match.highest[seat, now] = deal.shares[seat] > 0
        deal.shares[seat] = 0
    if deal.round == deal.rounds:
        close_deal(match, False)
    if match.over and match.to_win:
        _reward_winners(match)
    _less_the_others_mean(match)


@inlined
def _observe_worths(deal: Struct, worths: Array) -> None:
    """The upcard's, and then those face down from the least."""
    for later in range(deal.round, deal.rounds):
        place = later - deal.round
        while place > 1 and worths[place - 1] > deal.prizes[later]:
            worths[place], place = worths[place - 1], place - 1
        worths[place] = deal.prizes[later]


@kernel
def _observe(deals: Array, match: Struct, seat: int, seen: Struct, mask: Array) -> None:
    deal, face_down = deals[0], 0
    for steps in range(match.players):
        other = seat_after(match, seat, steps)
        mark(seen.hands[steps], deal.hands[other] >> 1 if not steps or not len(seen.own_bids) else 0)
        for past in range(min(deal.round, len(seen.own_bids))):
            seen.own_bids[past], seen.took[steps, past] = match.own_bids[seat, past], match.highest[other, past]
        seen.scores[steps] = _score(match, other)
    if deal.bids[seat] == NO_BID:
        mark(mask, deal.hands[seat] >> 1)
    else:
        seen.bid[deal.bids[seat] - 1] = 1
    for later in range(deal.round + 1, deal.rounds):
        face_down |= 1 << (deal.prizes[later] & 63)
        if not match.shuffled:
            seen.order[later - deal.round - 1] = deal.prizes[later]
    if len(seen.worths):
        _observe_worths(deal, seen.worths)
    elif deal.round < deal.rounds:
        seen.upcard[deal.prizes[deal.round] - 1] = 1
        mark(seen.prizes, face_down >> 1)
    seen.pot, seen.deals_left = deal.pot, deals_left(match)


_step_each = encoding.stepping(_deal_out, _act, _observe)


@kernel
def _step(envs: Environments, actions: Array, outcomes: Outcomes) -> None:
    _step_each(envs, actions, outcomes)


class GoofspielEncoding(Encoding[GoofspielOptions]):
    kernels = Kernels(_deal_out, _act, _observe, _step)
    numbers = ("order", "pot", "scores", "deals_left", "worths", "own_bids")
    simultaneous = True

    def observation(self, options: GoofspielOptions) -> np.dtype[Any]:
        seats, hidden = max(options.players, _FEWEST_ROWS), MOST_CARDS * (options.bids == "hidden")
        return np.dtype(
            [
                ("hands", "f4", (seats, MOST_CARDS)),
                ("bid", "f4", MOST_CARDS),
                ("upcard", "f4", MOST_CARDS),
                ("prizes", "f4", MOST_CARDS),
                ("order", "f4", MOST_CARDS - 1),
                ("pot", "f4"),
                ("scores", "f4", seats),
                ("deals_left", "f4"),
                ("worths", "f4", (MOST_CARDS * isinstance(options.values, tuple),)),
                ("own_bids", "f4", (hidden,)),
                ("took", "f4", (seats, hidden)),
            ]
        )

    def actions(self, options: GoofspielOptions) -> tuple[str, ...]:
        return tuple(map(str, range(1, max(map(max, options.hands)) + 1)))

    def blanks(self, options: GoofspielOptions) -> tuple[Array, Array]:
        match = np.zeros(1, _MATCH)
        match["shuffled"], match["to_win"] = options.is_shuffled, options.goal == "win"
        match["worths"][0, : options.cards] = [options.worth(prize + 1) for prize in range(options.cards)]
        return new_state(options.ties, options.hands, options.worths), match

    def move(self, deals: Array, match: Struct, action: int) -> Move:
        return BIDS[action + 1]

    def known(self, view: GoofspielView, match: Struct) -> Array:
        prizes = *(each.prize for each in view.rounds), view.upcard or 0, *view.prizes
        deals = new_state(view.options.ties, view.hands, prizes, view.pot)
        deals["round"], deals["bids"][0, view.seat] = len(view.rounds), view.bid or NO_BID
        match["scores"], match["shares"][: view.players] = 0, [round(score * SHARES) for score in view.scores]
        for number, played in enumerate(view.rounds):
            match["own_bids"][view.seat, number] = played.bids[view.seat]
            match["highest"][: view.players, number] = [points > 0 for points in played.points]
        return deals
