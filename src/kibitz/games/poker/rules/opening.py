"""The state in which a deal opens, as bytes: Python reads those through `struct` in a fifth of NumPy's time."""

from dataclasses import dataclass
from functools import cache, lru_cache
from struct import Struct

import numpy as np

from kibitz.core.jit import Array, kernel
from kibitz.engine.view import Standing
from kibitz.games.poker.rules import kernels
from kibitz.games.poker.rules.kernels import with_chips
from kibitz.games.poker.rules.options import STRUCTURES, PokerOptions
from kibitz.games.poker.rules.pots import pay
from kibitz.games.poker.rules.state import DEAL, FIRST_ROUND, next_seat

OFFSETS = {name: field[1] for name, field in (DEAL.fields or {}).items()}


@cache
def reader(*names: str, each: int = 1) -> Struct:
    """For these fields, named in the order in which they lie, and the first `each` numbers of every one."""
    layout, end = "=", 0
    for name in names:
        layout, end = f"{layout}{OFFSETS[name] - end}x{each}q", OFFSETS[name] + 8 * each
    return Struct(layout)


@cache
def numbers(count: int) -> Struct:
    return Struct(f"={count}q")


@lru_cache(maxsize=256)
def _empty_table(players: int, dealer: int, betting: str, second_bet: int, ace_rule: bool, wild: int) -> bytes:
    deal = np.zeros((), DEAL)
    deal["players"], deal["dealer"], deal["betting"] = players, dealer, STRUCTURES.index(betting)
    deal["second_bet"], deal["ace_rule"], deal["wild"] = second_bet, ace_rule, wild
    return deal.tobytes()


def opening_state(standing: Standing[PokerOptions]) -> tuple[bytearray, Array]:
    """The table with its antes and blinds posted but no cards: as bytes, and as an array that shares them."""
    options = standing.options
    first_bet, second_bet = options.bets
    table = options.players, standing.dealer, options.betting, second_bet, options.ace_rule, options.wild_cards
    memory = bytearray(_empty_table(*table))
    numbers(options.players).pack_into(memory, OFFSETS["stacks"], *standing.scores)
    state, (small_blind, big_blind) = np.frombuffer(memory, DEAL), options.blinds or (0, 0)
    kernels.begin(state, options.ante, small_blind, big_blind, first_bet)
    if isinstance(standing, Posted):
        post(state, np.array(standing.blinds, np.int64), standing.last_blind, standing.dead)
    return memory, state


@dataclass(frozen=True, slots=True, kw_only=True)
class Posted(Standing[PokerOptions]):
    """A deal whose blinds are these, and not those of its options."""

    blinds: tuple[int, ...]  # what each seat owes as a live bet
    last_blind: int  # the betting opens on this seat's left
    dead: int  # in the pot but part of nobody's bet. It lies at the last seat, which must then be empty


@kernel
def post(deals: Array, blinds: Array, last_blind: int, dead: int) -> None:
    """Add the blinds to a deal that began with antes alone."""
    deal = deals[0]
    deal.paid[deal.players - 1] += dead
    if deal.phase != FIRST_ROUND:
        return
    for seat in range(deal.players):
        deal.blinds[seat] = pay(deal, seat, blinds[seat])
        deal.high = max(deal.high, blinds[seat])
    deal.step, deal.raises, deal.owing = max(deal.step, deal.high), min(deal.high, 1), with_chips(deal)
    if deal.owing:
        deal.turn = next_seat(deal.owing, last_blind)
