"""A hand of five-card draw as a history tells it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from kibitz.core.cards import Card
from kibitz.core.errors import KibitzError
from kibitz.core.hooks import Tabular
from kibitz.engine.view import plain

CENTS, CHIPS = "cents", "chips"
REPEATED = "It has been read already, and counts once."
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}


@dataclass(frozen=True, slots=True)
class Player:
    """A player in one hand. The cards are those that the history names: there may be fewer than were held, or none."""

    name: str
    seat: int  # as the table numbers it
    stack: int  # before anything was posted
    ante: int = 0  # with any dead blind. This and the next two are what was due: a short stack paid less
    blind: int = 0
    post: int = 0  # a live blind out of turn
    paid: int = 0  # without an uncalled bet
    won: int = 0  # after the rake
    dealt: tuple[Card, ...] = ()
    drawn: tuple[Card, ...] = ()  # in all the draws
    cards: tuple[Card, ...] = ()  # at the end
    draws: tuple[tuple[Card, ...], ...] = ()  # the same as `drawn`, draw by draw
    cashed_out: int | None = None  # what the room paid instead. It then keeps whatever the player `won`


class Action(NamedTuple):
    """One thing that a player did."""

    player: int  # a place in `Hand.players`
    verb: str  # fold, check, call, raise, draw, show or muck
    amount: int = 0  # what a call adds, what a bet or raise comes to, or how many cards were drawn
    cards: tuple[Card, ...] = ()  # thrown or shown


@dataclass(frozen=True, slots=True, kw_only=True)
class Hand:
    """One hand. Every amount is a whole number of its `unit`."""

    id: str
    betting: str  # limit, pot-limit or no-limit
    bets: tuple[int, int]  # the bet, or smallest bet, of the earlier and later rounds
    ranking: str = "high"  # as the game's option
    draws: int = 1
    unit: str = CHIPS  # chips or cents
    currency: str | None = None
    table: str | None = None
    time: datetime | None = None
    time_zone: str | None = None
    time_zone_abbreviation: str | None = None  # where the history gives no more than that
    day: date | None = None  # where it gives no time
    cap: int | None = None  # the most that a player could bet in the hand
    whole_antes: bool = False  # a player who was short of the ante played for all of the others'
    hero: str | None = None  # whose history this is
    players: tuple[Player, ...]  # clockwise from the button's left
    actions: tuple[Action, ...] = ()
    line: int = 1  # where the hand begins in its file

    @property
    def pot(self) -> int:
        """With the rake, and without an uncalled bet."""
        return sum(player.paid for player in self.players)

    @property
    def rake(self) -> int:
        """What the house kept."""
        return self.pot - sum(player.won for player in self.players)

    @property
    def winners(self) -> tuple[str, ...]:
        """All who took a share of any pot."""
        return tuple(player.name for player in self.players if player.won)

    def to_dict(self) -> dict[str, Any]:
        """The same as plain JSON."""
        totals = {"id": self.id, "pot": self.pot, "rake": self.rake, "winners": list(self.winners)}
        return {**totals, **plain(self), "time": self.time and self.time.isoformat(), "day": self.day and str(self.day)}


class Skipped(NamedTuple):
    """A hand that could not be read or followed, and why."""

    id: str | None  # None if even that cannot be read
    line: int
    reason: str


@dataclass(frozen=True, slots=True)
class History(Tabular):
    """The hands of a file, in its order."""

    hands: tuple[Hand, ...]
    skipped: tuple[Skipped, ...]

    def to_dict(self) -> dict[str, Any]:
        """The same as plain JSON."""
        return {"hands": [hand.to_dict() for hand in self.hands], "skipped": plain(self.skipped)}

    def __repr__(self) -> str:
        return f"<history: {len(self.hands):,} read, {len(self.skipped):,} skipped>"


def counted_once(history: History, seen: set[Hand]) -> History:
    """Without the hands that are in `seen` already, as when exports overlap. The rest are added to it."""
    hands, repeats = [], []
    for hand in history.hands:
        if (anywhere := replace(hand, line=0)) in seen:
            repeats.append(Skipped(hand.id, hand.line, REPEATED))
        else:
            seen.add(anywhere)
            hands.append(hand)
    return History(tuple(hands), tuple(sorted((*history.skipped, *repeats), key=lambda skipped: skipped.line)))


def hands_in(given: Hand | History | Iterable[Hand]) -> tuple[Hand, ...]:
    hands = given.hands if isinstance(given, History) else tuple(given) if isinstance(given, Iterable) else (given,)
    if not all(isinstance(hand, Hand) for hand in hands):
        raise KibitzError("Give what `kibitz.histories.read` returns, or some of its hands.")
    return hands


def face_value(amount: int, unit: str) -> Decimal:
    """The number that a history would write."""
    return Decimal(amount).scaleb(-2 if unit == CENTS else 0)


def money(amount: int, hand: Hand) -> str:
    number = f"{face_value(amount, hand.unit):,}"
    return (
        f"{SYMBOLS[hand.currency]}{number}" if hand.currency in SYMBOLS else f"{number} {hand.currency or ''}".strip()
    )
