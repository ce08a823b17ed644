"""A match's score, which every seat knows."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from kibitz.core.errors import listed
from kibitz.engine.game import Game

_MOST_DEALS_LISTED = 10


def score_sheet(game: Game, names: Sequence[str]) -> Table:
    sheet = Table("", box=None, header_style="dim")
    for name in names:
        sheet.add_column(Text(name), justify="right")
    for number, result in list(enumerate(game.results, 1))[-_MOST_DEALS_LISTED:]:
        sheet.add_row(Text(f"Deal {number}", "dim"), *(f"{round(points, 2):+,}" for points in result.points))
    sheet.add_row("Score", *(f"{round(score, 2):,}" for score in game.scores), style="bold")
    return sheet


def who_won(winners: Sequence[int], names: Sequence[str]) -> Text:
    verdict = "shared the win" if len(winners) > 1 else "won"
    return Text(f"{listed((names[seat] for seat in winners), 'and')} {verdict}.", "bold")
