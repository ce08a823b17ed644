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
from kibitz.games.poker.rules.view import PokerResult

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
def _empty_table(options: PokerOptions) -> bytes:
    deal = np.zeros((), DEAL)
    deal["players"], deal["betting"] = options.players, STRUCTURES.index(options.betting)
    deal["first_bet"], deal["second_bet"] = options.bets
    deal["ace_rule"], deal["wild"], deal["ranking"] = options.ace_rule, options.wild_cards, options.ranking_code
    deal["needs_openers"], deal["draws"] = options.openers == "jacks", options.draws
    return deal.tobytes()


def empty_table(options: PokerOptions) -> Array:
    return np.frombuffer(bytearray(_empty_table(options)), DEAL)


def antes_due(standing: Standing[PokerOptions]) -> int:
    """One, and one more for each void deal whose pot this one plays for."""
    if isinstance(last := standing.last_deal, PokerResult):
        return last.antes + 1 if last.void else 1
    return standing.options.void_deals + 1


def opening_state(standing: Standing[PokerOptions]) -> tuple[bytearray, Array]:
    """The table with its antes and blinds posted but no cards: as bytes, and as an array that shares them."""
    options, memory = standing.options, bytearray(_empty_table(standing.options))
    numbers(1).pack_into(memory, OFFSETS["dealer"], standing.dealer)
    numbers(options.players).pack_into(memory, OFFSETS["stacks"], *standing.scores)
    state, (small_blind, big_blind) = np.frombuffer(memory, DEAL), options.blinds or (0, 0)
    kernels.begin(state, options.ante * antes_due(standing), small_blind, big_blind)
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
    deal.paid[deal.players - 1] = deal.dead = dead
    if deal.phase != FIRST_ROUND:
        return
    for seat in range(deal.players):
        deal.blinds[seat] = pay(deal, seat, blinds[seat])
        deal.high = max(deal.high, blinds[seat])
    deal.step, deal.raises, deal.owing = max(deal.step, deal.high), min(deal.high, 1), with_chips(deal)
    if deal.owing:
        deal.turn = next_seat(deal.owing, last_blind)
