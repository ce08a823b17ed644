"""A player's recurring mistakes by theme, what each costs, and the trend."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any

from kibitz.api.bots import read_effort
from kibitz.api.matches import Record
from kibitz.core.errors import KibitzError
from kibitz.core.hooks import Tabular
from kibitz.engine.game import Game
from kibitz.engine.view import plain
from kibitz.habits.findings import Findings, findings_in
from kibitz.habits.sources import PlayedGame, Unread, played_games

_EXAMPLES = 3
_MOST_PERIODS, _FEWEST_DEALS = 6, 3  # of the trend, and in each of its periods


@dataclass(frozen=True, slots=True)
class Example:
    """One move that shows a theme."""

    file: str | None  # None for a match or record that came from no file
    deal: int  # counted from 0, as in a review
    turn: int
    played: str
    best: str
    loss: float
    reason: str


@dataclass(frozen=True, slots=True)
class Theme:
    """One kind of mistake."""

    name: str
    game: str
    count: int
    loss: float  # in all
    loss_a_deal: float  # over all the deals of that game
    unit: str
    examples: tuple[Example, ...]  # the costliest


@dataclass(frozen=True, slots=True)
class Insights(Tabular):
    """What the coach finds across a player's games."""

    games: int  # matches, and files of hands
    deals: int
    accuracy: float  # from 0 to 100: the mean over all moves that were not forced
    themes: tuple[Theme, ...]  # the costliest first. Games are compared by the size of their blunders
    trend: dict[str, tuple[float, ...]]  # for each game, the accuracy in equal runs of deals, the earliest first
    skipped: tuple[Unread, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The same as plain JSON."""
        return dict(plain(self))


def insights(
    games: Game | Record | Iterable[Game | Record],
    *,
    seat: int | None = None,
    player: str | None = None,
    effort: float = 1.0,
    progress: Callable[[float], None] | None = None,
) -> Insights:
    """The mistakes that recur in matches, records, hand histories, and folders of them.

    The player is in `seat`: by default the one that a record names, or else 0. In a history, `player` or the hero.
    """
    return studied(*played_games(games, seat, player), effort, progress)


def studied(
    games: Sequence[PlayedGame], unread: Sequence[Unread], effort: float, progress: Callable[[float], None] | None
) -> Insights:
    deals, effort = [deal for game in games for deal in game], read_effort(effort)
    if not deals:
        why = f" {unread[0].file}: {unread[0].reason}" if unread else " Give saved games or hand histories."
        raise KibitzError(f"There is no move of the player's to study.{why}")
    found = []
    for deal in deals:
        found.append(findings_in(deal, effort))
        if progress:
            progress(len(found) / len(deals))
    return summarised(len(games), found, unread)


def summarised(games: int, deals: Sequence[Findings], unread: Iterable[Unread] = ()) -> Insights:
    """`deals` are in the order played."""
    names = dict.fromkeys(deal.game for deal in deals)
    trend = {name: _trend([deal for deal in deals if deal.game == name]) for name in names}
    return Insights(games, len(deals), _accuracy(deals), _themes(deals), trend, tuple(unread))


def _accuracy(deals: Iterable[Findings]) -> float:
    return fmean(figure for deal in deals for figure in deal.accuracies)


def _trend(deals: Sequence[Findings]) -> tuple[float, ...]:
    periods = min(max(len(deals) // _FEWEST_DEALS, 1), _MOST_PERIODS)
    edges = (len(deals) * period // periods for period in range(periods + 1))
    return tuple(_accuracy(deals[first:last]) for first, last in pairwise(edges))


def _themes(deals: Sequence[Findings]) -> tuple[Theme, ...]:
    played, blunders = Counter(deal.game for deal in deals), {}
    examples = defaultdict(list)
    for deal in deals:
        for fault in deal.faults:
            example = Example(deal.file, deal.deal, fault.turn, fault.played, fault.best, fault.loss, fault.reason)
            examples[deal.game, fault.unit, fault.theme].append(example)
            blunders[deal.game, fault.unit] = fault.blunder
    themes = []
    for (game, unit, name), moves in examples.items():
        loss, worst = sum(move.loss for move in moves), sorted(moves, key=lambda move: -move.loss)
        themes.append(Theme(name, game, len(moves), loss, loss / played[game], unit, tuple(worst[:_EXAMPLES])))
    return tuple(sorted(themes, key=lambda theme: -theme.loss / blunders[theme.game, theme.unit]))
