"""Goofspiel as numbers. Action n bids the card n + 1."""

import numpy as np

from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.engine.env import encoding
from kibitz.engine.env.encoding import Encoding, Kernels, Matches, Outcomes, close_deal, deals_left, mark, seat_after
from kibitz.engine.moves import Move
from kibitz.games.goofspiel.rules.deal import new_state
from kibitz.games.goofspiel.rules.kernels import DEAL, NO_BID, SEALED, SHARES, bid
from kibitz.games.goofspiel.rules.options import MOST_CARDS, GoofspielOptions
from kibitz.games.goofspiel.rules.view import BIDS

(_SEATS,) = DEAL["hands"].shape
_TABLE = np.dtype(
    [
        *encoding.TABLE,
        ("shuffled", "i8"),
        ("to_win", "i8"),
        ("shares", "i8", _SEATS),  # won since the match began, on top of the opening `scores`
    ],
    align=True,
)
_OBSERVATION = np.dtype(
    [
        ("hands", "f4", (_SEATS, MOST_CARDS)),
        ("bid", "f4", MOST_CARDS),
        ("upcard", "f4", MOST_CARDS),
        ("prizes", "f4", MOST_CARDS),
        ("order", "f4", MOST_CARDS - 1),
        ("pot", "f4"),
        ("scores", "f4", _SEATS),
        ("deals_left", "f4"),
    ]
)


@kernel
def _deal_out(deals: Array, table: Struct) -> None:
    for place in range(table.deck_size * table.shuffled):
        deals[0].prizes[place] = table.deck[place]
    table.turn = 0


@inlined
def _score(table: Struct, seat: int) -> float:
    return float(table.scores[seat] + table.shares[seat] / SHARES)


@inlined
def _reward_winners(table: Struct) -> None:
    best, winners = -np.inf, 0
    for seat in range(table.players):
        best = max(best, _score(table, seat))
    for seat in range(table.players):
        winners += _score(table, seat) == best
    for seat in range(table.players):
        table.rewards[seat] = (_score(table, seat) == best) / winners


@inlined
def _less_the_others_mean(table: Struct) -> None:
    total = 0.0
    for seat in range(table.players):
        total += table.rewards[seat]
    for seat in range(table.players):
        table.rewards[seat] -= (total - table.rewards[seat]) / (table.players - 1)


@kernel
def _act(deals: Array, table: Struct, action: int) -> None:
    deal = deals[0]
    if bid(deals, table.turn, action + 1) == SEALED:
        table.turn += 1
        return
    table.turn = 0
    for seat in range(table.players):  # the round's takings move to the table
        table.rewards[seat] = 0 if table.to_win else deal.shares[seat] / SHARES
        table.shares[seat] += deal.shares[seat]
        deal.shares[seat] = 0
    if deal.round == deal.rounds:
        close_deal(table, False)
    if table.over and table.to_win:
        _reward_winners(table)
    _less_the_others_mean(table)


@kernel
def _observe(deals: Array, table: Struct, seat: int, seen: Struct, mask: Array) -> None:
    deal, face_down = deals[0], 0
    for steps in range(table.players):
        other = seat_after(table, seat, steps)
        mark(seen.hands[steps], deal.hands[other] >> 1)
        seen.scores[steps] = _score(table, other)
    if deal.bids[seat] == NO_BID:
        mark(mask, deal.hands[seat] >> 1)
    else:
        seen.bid[deal.bids[seat] - 1] = 1
    if deal.round < deal.rounds:
        seen.upcard[deal.prizes[deal.round] - 1] = 1
    for later in range(deal.round + 1, deal.rounds):
        face_down |= 1 << deal.prizes[later]
        if not table.shuffled:
            seen.order[later - deal.round - 1] = deal.prizes[later]
    mark(seen.prizes, face_down >> 1)
    seen.pot, seen.deals_left = deal.pot, deals_left(table)


_step_each = encoding.stepping(_deal_out, _act, _observe)


@kernel
def _step(matches: Matches, actions: Array, outcomes: Outcomes) -> None:
    _step_each(matches, actions, outcomes)


class GoofspielEncoding(Encoding[GoofspielOptions]):
    kernels = Kernels(_deal_out, _act, _observe, _step)
    observation = _OBSERVATION
    numbers = ("order", "pot", "scores", "deals_left")
    simultaneous = True

    def actions(self, options: GoofspielOptions) -> tuple[str, ...]:
        return tuple(map(str, range(1, options.cards + 1)))

    def blanks(self, options: GoofspielOptions) -> tuple[Array, Array]:
        ranks, table = range(1, options.cards + 1), np.zeros(1, _TABLE)
        table["shuffled"] = options.known_order is None and options.values == "ranked"
        table["to_win"] = options.goal == "win"
        prizes = [options.worth(prize) for prize in options.known_order or ranks]
        return new_state(options.ties, [ranks] * options.players, prizes), table

    def move(self, deals: Array, table: Struct, action: int) -> Move:
        return BIDS[action + 1]
