"""Forced bets as a real table posted them: a small blind may be missing, and a newcomer may post out of turn."""

from dataclasses import dataclass

from kibitz.core.jit import Array, kernel
from kibitz.engine.view import Standing
from kibitz.games.poker.rules.kernels import with_chips
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.pots import pay
from kibitz.games.poker.rules.state import FIRST_ROUND, next_seat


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
