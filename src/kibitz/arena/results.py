"""What a run found, with 95% intervals."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kibitz.ai.sequential_test import Verdict
from kibitz.ai.stats import clustered_estimate
from kibitz.arena.worker import Played
from kibitz.core.errors import KibitzError
from kibitz.core.hooks import Tabular
from kibitz.engine.view import plain

FIGURES = "mean", "low", "high", "margin", "margin_low", "margin_high", "wins", "wins_low", "wins_high"
FEWEST_SETS = 5  # for an interval

Figure = Callable[[Played, int], float]  # of a seat


class Estimate(NamedTuple):
    """A mean, with its 95% interval."""

    mean: float
    low: float | None  # None if the matches are too few to tell their spread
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
    verdict: Verdict | None = None  # of a sequential test, if one was asked for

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


def rows(names: Sequence[str], played: Sequence[Played], upsets: Sequence[tuple[float, ...]]) -> tuple[Row, ...]:
    present = sorted({entrant for match in played for entrant in match.fixture.lineup})
    possible = [*played, *(match._replace(scores=scores, luck=()) for match in played[:1] for scores in upsets)]

    def measured(figure: Figure, bounds: Sequence[float] = ()) -> dict[int, Estimate]:
        seen = bounds or [figure(match, seat) for match in possible for seat in range(len(match.scores))]
        return {entrant: estimate(_sets(played, entrant, figure), (min(seen), max(seen))) for entrant in present}

    scores, margins = measured(_score), measured(margin_of)
    wins = measured(lambda match, seat: (seat in match.winners) / len(match.winners), (0, 1))
    return tuple(Row(names[each], *scores[each], margin=margins[each], wins=wins[each]) for each in present)


def _score(match: Played, seat: int) -> float:
    return match.scores[seat] - (match.luck[seat] if match.luck else 0)


def margin_of(match: Played, seat: int) -> float:
    seating = match.fixture.seating
    others = [_score(match, other) for other, entrant in enumerate(seating) if entrant != seating[seat]]
    return _score(match, seat) - sum(others) / len(others)


def _sets(played: Sequence[Played], entrant: int, figure: Figure) -> Iterable[list[float]]:
    sets = defaultdict(list)
    for match in played:
        for seat, seated in enumerate(match.fixture.seating):
            if seated == entrant:
                sets[match.fixture.duplicate_set].append(figure(match, seat))
    return sets.values()


def estimate(sets: Iterable[Sequence[float]], extremes: tuple[float, float] = (0, 1)) -> Estimate:
    """Figures within a set share their cards, so only the sets count as independent. Their order does not matter.

    Student's interval is too narrow when a few sets happen to agree, or miss a rare result. So each end is found with
    one more set, at that extreme, as Clopper and Pearson's interval in effect is.
    """
    sets, (least, most) = list(sets), extremes
    mean, size = clustered_estimate(sets)[0], max(map(len, sets))
    if len(sets) < FEWEST_SETS or least == most:
        return Estimate(mean, None, None)
    (low, under), (high, over) = (clustered_estimate([*sets, [extreme] * size]) for extreme in extremes)
    return Estimate(mean, max(least, low - (under or 0)), min(most, high + (over or 0)))
