"""What a Goofspiel player knows: everything but the sealed bids and the order of shuffled prizes."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from kibitz.engine.moves import Move
from kibitz.engine.view import DealResult, View
from kibitz.games.goofspiel.rules.options import MOST_CARDS, GoofspielOptions

BIDS = {card: Move("bid", amount=card, spoken=False) for card in range(1, MOST_CARDS + 1)}


class Round(NamedTuple):
    """A finished round, with each seat's bid and points."""

    prize: int
    pot: int  # carried into this round by ties
    bids: tuple[int, ...]
    points: tuple[float, ...]

    @property
    def highest(self) -> tuple[int, ...]:
        """The seats that bid highest, which the points show even when the bids are hidden."""
        seats = range(len(self.points))
        return tuple(seat for seat in seats if self.points[seat]) or tuple(seats)


@dataclass(frozen=True, slots=True)
class GoofspielView(View[GoofspielOptions]):
    """What a Goofspiel player knows."""

    game: ClassVar[str] = "goofspiel"

    hands: tuple[tuple[int, ...], ...]  # every seat's cards as the round began
    bid: int | None  # this seat's own sealed bid
    upcard: int | None  # the prize on offer
    prizes: tuple[int, ...]  # those face down: in the order to come if that is known, or else ascending
    pot: int
    totals: tuple[float, ...]
    rounds: tuple[Round, ...]

    @property
    def scores(self) -> tuple[float, ...]:
        return self.totals

    @property
    def plays_to_win(self) -> bool:
        """Until a match's last game, even a player for the win plays for the margin."""
        return self.options.goal == "win" and self.standing.deal + 1 == self.options.deals


@dataclass(frozen=True, slots=True)
class HiddenBidsView(GoofspielView):
    """Until a game with hidden bids ends: the other seats' `hands` are empty, and their `bids` in `rounds` are 0."""


@dataclass(frozen=True, slots=True)
class GoofspielResult(DealResult):
    """How a game of Goofspiel went."""

    rounds: tuple[Round, ...]
