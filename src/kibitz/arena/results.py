"""What a run found, with 95% intervals."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kibitz.ai.stats import clustered_estimate
from kibitz.arena.worker import Played
from kibitz.core.errors import KibitzError
from kibitz.core.hooks import Tabular
from kibitz.engine.view import plain

FIGURES = "mean", "low", "high", "margin", "margin_low", "margin_high", "wins", "wins_low", "wins_high"


class Estimate(NamedTuple):
    """A mean, with its 95% interval."""

    mean: float
    low: float | None  # None from a single duplicate set, which says nothing of the spread
    high: float | None


@dataclass(frozen=True, slots=True)
class Row:
    """One entrant's results."""

    name: str
    mean: float  # the final score
    low: float | None
    high: float | None
    margin: Estimate  # its score less the mean of its opponents'
    wins: Estimate  # a shared win counts in part


@dataclass(frozen=True, slots=True)
class Results(Tabular):
    """What a run of matches found."""

    game: str
    seed: int
    games: int  # matches played
    bots: tuple[Row, ...]  # one for each entrant that has played, in order
    pairings: tuple[tuple[Row, ...], ...]  # in a round robin, each pair's own rows

    def to_dict(self) -> dict[str, Any]:
        """The same as plain JSON."""
        return dict(plain(self))


class BotFailed(KibitzError):
    """A bot crashed, hung or played illegally."""

    def __init__(self, message: str, record: dict[str, Any], seat: int, results: Results) -> None:
        super().__init__(message)
        self.record, self.seat = record, seat  # `kibitz.load(record).view(seat)` is what it was shown
        self.results = results  # of the matches that ended before


def figures(row: Row) -> tuple[float | None, ...]:
    """The numbers that FIGURES names."""
    return row.mean, row.low, row.high, *row.margin, *row.wins


def rows(names: Sequence[str], played: Sequence[Played]) -> tuple[Row, ...]:
    present = sorted({entrant for match in played for entrant in match.fixture.lineup})
    return tuple(
        Row(
            names[entrant],
            *_measure(played, entrant, lambda match, seat: match.scores[seat]),
            margin=_measure(played, entrant, _margin),
            wins=_measure(played, entrant, lambda match, seat: (seat in match.winners) / len(match.winners)),
        )
        for entrant in present
    )


def _margin(match: Played, seat: int) -> float:
    seating = match.fixture.seating
    others = [score for score, entrant in zip(match.scores, seating, strict=True) if entrant != seating[seat]]
    return match.scores[seat] - sum(others) / len(others)


def _measure(played: Sequence[Played], entrant: int, figure: Callable[[Played, int], float]) -> Estimate:
    sets = defaultdict(list)
    for match in played:
        for seat, seated in enumerate(match.fixture.seating):
            if seated == entrant:
                sets[match.fixture.duplicate_set].append(figure(match, seat))
    return estimate(sets.values())


def estimate(sets: Iterable[Sequence[float]]) -> Estimate:
    """Figures within a set share their cards, so only the sets count as independent. Their order does not matter."""
    mean, error = clustered_estimate(sets)
    return Estimate(mean, None, None) if error is None else Estimate(mean, mean - error, mean + error)
