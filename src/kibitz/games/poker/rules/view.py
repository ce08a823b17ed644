"""What a poker player knows: their own cards, and all that happens to the chips."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from kibitz.core.cards import Card
from kibitz.engine.view import DealResult, View
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.options import PokerOptions

PHASES = ("first round", "draw", "second round", "over")
ROUNDS = ("first round", "second round", "third round", "fourth round")


def raise_verb(bets: tuple[int, ...]) -> str:
    return "raise" if any(bets) else "bet"


class Pot(NamedTuple):
    """The main pot, or a side pot."""

    chips: int
    seats: tuple[int, ...]  # those that can win it
    winners: tuple[int, ...] = ()


class Shown(NamedTuple):
    """A hand at the showdown."""

    seat: int
    cards: tuple[Card, ...]
    category: str
    name: str


@dataclass(frozen=True, slots=True)
class PokerView(View[PokerOptions]):
    """What a poker player knows."""

    game: ClassVar[str] = "poker"

    phase: str
    hand_name: str  # such as "a pair of kings"; empty for a seat that is out
    wild: tuple[Card, ...]  # the wild cards in this hand
    thrown: tuple[Card, ...]  # by this seat, in all its draws
    status: tuple[str, ...]  # each seat is "in", "all in", "folded" or "out"
    stacks: tuple[int, ...]  # the chips not yet bet
    bets: tuple[int, ...]  # in this round
    paid: tuple[int, ...]  # in this deal, with the ante and those bets
    pot: int  # all that has been paid
    pots: tuple[Pot, ...]  # the main pot, then any side pots, without this round's bets
    drawn: tuple[int | None, ...]  # how many cards each seat took in the latest draw
    to_call: int  # 0 unless this seat is to move
    raise_range: tuple[int, int] | None  # the least and the most that this seat may raise to now
    cut: int  # how many cards were lifted
    stock_size: int
    draws_left: int = 0  # that have not begun

    @property
    def winnable(self) -> int:
        """As much of the pot as this seat could win by calling, without the call itself."""
        most = self.paid[self.seat] + self.to_call
        return sum(
            paid if status == "out" else min(paid, most) for paid, status in zip(self.paid, self.status, strict=True)
        )

    @property
    def opponents(self) -> tuple[int, ...]:
        """The other seats that still hold cards."""
        return tuple(seat for seat, status in enumerate(self.status) if seat != self.seat and status.endswith("in"))

    @property
    def lacks_openers(self) -> bool:
        """Whether this seat would make the first bet, but for want of a pair of jacks."""
        is_first = self.options.openers == "jacks" and self.phase == "first round" and not any(self.bets)
        return is_first and bool(self.moves) and not self.raise_range

    def to_dict(self) -> dict[str, Any]:
        verbs = {"raise": raise_verb(self.bets)}
        menu = [
            {
                "move": str(move),
                "verb": verbs.get(move.verb, move.verb),
                "chips": move.amount or self.to_call * (move == "call"),
            }
            for move in (() if self.phase == "draw" else self.moves)
        ]
        held = [HAND_SIZE * status.endswith("in") for status in self.status]
        return View.to_dict(self) | {"menu": menu, "held": held, "lacks_openers": self.lacks_openers}


@dataclass(frozen=True, slots=True)
class PokerResult(DealResult):
    """How a deal of poker ended."""

    pots: tuple[Pot, ...]
    won: tuple[int, ...]  # what each seat took from the pots
    shown: tuple[Shown, ...]  # best first; empty if all but one folded
    void: bool = False  # nobody opened, so nothing was won, and the next deal is played for these antes too
    antes: int = 1  # that each seat owed
