"""What a gin player knows: their own hand, the top discard, the size of the stock, and what they saw happen."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, NamedTuple

from kibitz.core.cards import Card
from kibitz.core.jit import kernel
from kibitz.engine.view import DealResult, Standing, View, plain
from kibitz.games.gin.rules.blank import terms
from kibitz.games.gin.rules.grid import CARD_AT, ROW, SLOT_OF, Grid, cards_on, grid_of, total
from kibitz.games.gin.rules.melds import in_runs, own_melds
from kibitz.games.gin.rules.options import GinOptions

Pile = tuple[Card, ...]


class Spread(NamedTuple):
    """A hand as it would be laid on the table."""

    melds: tuple[Pile, ...]
    layoffs: Pile  # added to the knocker's melds
    loose: Pile  # the rest, from the lowest up
    deadwood: int  # what the loose cards count


@kernel
def _runs_and_count(unset: Grid, loose: Grid) -> tuple[Grid, int]:
    return in_runs(unset & ~loose), total(loose)


def _rank(card: Card) -> int:
    return SLOT_OF[card] % ROW


def spread(hand: Grid, sets: Grid, loose: Grid) -> Spread:
    runs, count = _runs_and_count(hand & ~sets, loose)
    melds = [tuple(same) for _, same in groupby(sorted(cards_on(sets), key=_rank), _rank)]
    slots = enumerate(SLOT_OF[card] for card in cards_on(runs))
    melds += [tuple(CARD_AT[slot] for _, slot in run) for _, run in groupby(slots, lambda pair: pair[1] - pair[0])]
    layoffs = cards_on(hand & ~(sets | runs | loose))
    return Spread(tuple(melds), layoffs, tuple(sorted(cards_on(loose), key=_rank)), count)


def best_spread(cards: Pile) -> Spread:
    hand = grid_of(cards)
    return spread(hand, *own_melds(hand))


@dataclass(frozen=True, slots=True)
class GinView(View[GinOptions]):
    """What a gin player knows."""

    game: ClassVar[str] = "gin"

    phase: str  # offer, refused (both passed the first upcard), turn, discard or over
    upcard: Card | None  # the top of the discard pile
    taken: Card | None  # from the pile in this turn, so not to be thrown back
    drawn: Card | None  # from the stock in this turn, by this seat
    stock_size: int
    hand_sizes: tuple[int, int]

    @property
    def knock_limit(self) -> int | None:
        """The most deadwood that a knocker may hold in this deal; None if any will do."""
        limit = self.options.knock_limit
        return terms(self.options, self.history[0].cards[0])[0] if isinstance(limit, str) else limit

    @property
    def multiplier(self) -> int:
        """2 if this deal scores double, and otherwise 1."""
        return terms(self.options, self.history[0].cards[0])[1] if self.options.spades_double else 1

    @property
    def spread(self) -> Spread:
        """The whole hand at its best: all eleven cards, if it has yet to discard."""
        return best_spread(self.hand)

    @property
    def melds(self) -> tuple[Pile, ...]:
        """The melds of `spread`."""
        return self.spread.melds

    @property
    def deadwood(self) -> int:
        """The deadwood of `spread`."""
        return self.spread.deadwood

    def to_dict(self) -> dict[str, Any]:
        own = plain(self.spread)
        hand = {name: own[name] for name in ("melds", "loose", "deadwood")}
        return View.to_dict(self) | hand | {"knock_limit": self.knock_limit, "multiplier": self.multiplier}


@dataclass(frozen=True, slots=True)
class GinResult(DealResult):
    """How a deal of gin ended."""

    ending: str  # knock, gin, big gin or undercut; or for a void deal, stock or takes
    knocker: int | None
    winner: int | None  # nobody wins a void deal, or a level one under exchange scoring
    bonus: int  # the part of the winner's points that was for gin or an undercut
    spreads: tuple[Spread, ...]  # each seat's; a void deal shows none
    multiplier: int = 1  # 2 if the points, and that bonus, have been doubled
    boxes: tuple[int, ...] = (0, 0)  # the deals that each seat has won in this match, this one included


def boxes_in(standing: Standing[GinOptions]) -> tuple[int, ...]:
    return standing.last_deal.boxes if isinstance(standing.last_deal, GinResult) else (0, 0)
