"""What a Hearts player knows: one hand, the cards it passed and received, and every card played."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from kibitz.core.cards import Card, Cards, mask_of
from kibitz.engine.view import DealResult, View, plain
from kibitz.games.hearts.rules.blank import breakers
from kibitz.games.hearts.rules.kernels import PASS_SIZE
from kibitz.games.hearts.rules.options import HeartsOptions


class Trick(NamedTuple):
    """A finished trick."""

    leader: int
    cards: tuple[Card, ...]  # in the order played
    winner: int
    points: int


@dataclass(frozen=True, slots=True)
class HeartsView(View[HeartsOptions]):
    """What a Hearts player knows."""

    game: ClassVar[str] = "hearts"

    passed: tuple[Card, ...]  # by this seat. In a scatter: to the left, across and to the right
    received: tuple[Card, ...]  # empty until all have passed. In a scatter: from the right, across and the left
    leader: int | None  # of the trick in play; None while the seats pass, and after the last trick
    trick: tuple[Card, ...]  # in the order played
    tricks: tuple[Trick, ...]  # those finished
    taken: tuple[int, ...]  # each seat's points so far in this deal

    @property
    def direction(self) -> str:
        """Of this deal's pass: left, right, across, hold or scatter."""
        return self.options.direction(self.standing.deal)

    @property
    def passing(self) -> bool:
        """Whether the seats are still choosing their passes."""
        return self.leader is None and not self.tricks

    @property
    def last_trick(self) -> Trick | None:
        """The trick that was finished last in this deal."""
        return self.tricks[-1] if self.tricks else None

    @property
    def played(self) -> tuple[Card, ...]:
        """Every card of this deal so far, in order."""
        return (*(card for trick in self.tricks for card in trick.cards), *self.trick)

    @property
    def hearts_broken(self) -> bool:
        """Whether hearts may be led freely."""
        return bool(mask_of(self.played) & breakers(self.options))

    @property
    def held(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        dealt, seats = self.options.hand_size, self.players
        if self.passing:
            return tuple(dealt - (0 if seat in self.to_move else PASS_SIZE) for seat in range(seats))
        waits = ((seat - (self.leader or 0)) % seats for seat in range(seats))
        return tuple(dealt - len(self.tricks) - (wait < len(self.trick)) for wait in waits)

    def to_dict(self) -> dict[str, Any]:
        derived = ("direction", "passing", "last_trick", "hearts_broken", "held")
        plays = [event for event in self.history if event.verb == "play"]
        return View.to_dict(self) | {
            **{name: plain(getattr(self, name)) for name in derived},
            "played_by": {str(event.cards[0]): event.seat for event in plays},
            "playable": plain(self.hand if self.passing and self.moves else [move.cards[0] for move in self.moves]),
            "to_pass": PASS_SIZE if self.passing and self.moves else 0,
        }


@dataclass(frozen=True, slots=True)
class RememberedView(HeartsView):
    """For the coach, from a player who has forgotten the order of play. Its `tricks` only list the cards gone."""

    won: tuple[Cards, ...]  # those cards, shared out so as to give each seat its points
    voids: tuple[Cards, ...]  # the suits that each seat has shown to lack


@dataclass(frozen=True, slots=True)
class HeartsResult(DealResult):
    """How a deal of Hearts ended."""

    tricks: tuple[Trick, ...]
    taken: tuple[int, ...]  # the points in each seat's tricks, before a moon turns them round
    penalties: tuple[tuple[Card, ...], ...]  # the cards that those points came from
    moon: int | None  # the seat that shot it
