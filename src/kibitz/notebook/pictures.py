"""What each kind of object shows in a notebook."""

from collections.abc import Iterator
from functools import singledispatch
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from kibitz.analysis.review import Review
from kibitz.arena.results import Results
from kibitz.core.errors import listed
from kibitz.engine.advice import Advice
from kibitz.engine.game import Game
from kibitz.engine.view import View
from kibitz.games import spec_of
from kibitz.goofspiel import Analysis, Solution, Strategy
from kibitz.habits.insights import Insights
from kibitz.histories import History, HistoryReview
from kibitz.notebook.markup import framed
from kibitz.reports.advice import advice_table
from kibitz.reports.arena import standings
from kibitz.reports.hands import history_lines, skipped_lines
from kibitz.reports.insights import insight_lines
from kibitz.reports.match import score_sheet, who_won
from kibitz.reports.review import luck_and_skill, mistake, mistakes_in, tally
from kibitz.reports.solver import assurance, matrix_game, openings

_MOST_MISTAKES, _MOST_ACCOUNTS = 5, 12
_WHOLE_LIST = "to_dict()"

Parts = Iterator[RenderableType]


def html_of(thing: object) -> str:
    return framed(_parts(thing))


@singledispatch
def _parts(thing: object) -> Parts:
    raise TypeError(f"{type(thing).__name__} has no picture.")


@_parts.register(View)
def _view(view: View[Any]) -> Parts:
    spec, names = spec_of(view.game), _names(view.players)
    yield Text(f"{spec.rules.title}, as seat {view.seat} sees it", "dim")
    if view.to_move:
        yield spec.screen.table(view, names)
        yield Text(f"To move: {spec.screen.prompt(view)}", "dim") if view.moves else _waiting(view.to_move)
    else:
        yield spec.screen.summary(view.standing.last_deal, names)
    if view.over:
        yield who_won(view.winners, names)


@_parts.register
def _game(game: Game) -> Parts:
    """A game knows every card, but shows only what the whole table has seen."""
    spec, names = spec_of(game.name), _names(game.players)
    yield Text(f"{spec.rules.title}, deal {game.deal + 1}", "dim")
    if game.over:
        yield spec.screen.summary(game.results[-1], names)
    yield score_sheet(game, names)
    yield who_won(game.winners, names) if game.over else _waiting(game.to_move)


@_parts.register
def _advice(advice: Advice) -> Parts:
    yield advice_table(advice)


@_parts.register
def _review(review: Review) -> Parts:
    mistakes = mistakes_in(review)
    yield tally(review)
    yield from map(mistake, mistakes[:_MOST_MISTAKES])
    if review.accounts:
        yield from ("", luck_and_skill(review.accounts[:_MOST_ACCOUNTS]))
    if mistakes[_MOST_MISTAKES:] or review.accounts[_MOST_ACCOUNTS:]:
        yield Text("The rest are in .moves and .accounts.", "dim")
    if isinstance(review, HistoryReview):
        yield from skipped_lines(review.skipped, "Stopped early in", _WHOLE_LIST)


@_parts.register
def _insights(insights: Insights) -> Parts:
    return insight_lines(insights, _MOST_MISTAKES)


@_parts.register
def _solution(solution: Solution) -> Parts:
    yield openings(solution)
    yield Text(f"{assurance(solution)}.", "dim")


@_parts.register
def _strategy(strategy: Strategy) -> Parts:
    yield Text(f"A strategy for {len(strategy.rows):,} positions. .to_dataframe() lists them.")


@_parts.register
def _analysis(analysis: Analysis) -> Parts:
    yield matrix_game(analysis)


@_parts.register
def _results(results: Results) -> Parts:
    yield standings(results)


@_parts.register
def _history(history: History) -> Parts:
    return history_lines(history, _WHOLE_LIST)


def _names(players: int) -> list[str]:
    return [f"Seat {seat}" for seat in range(players)]


def _waiting(seats: tuple[int, ...]) -> Text:
    return Text(f"Waiting for seat{'s' * (len(seats) > 1)} {listed(seats, 'and')}.", "dim")
