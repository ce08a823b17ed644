"""A run of the arena."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kibitz.ai.sequential_test import Verdict
from kibitz.arena.results import Estimate, Results, Row
from kibitz.core.errors import printable


def standings(results: Results) -> RenderableType:
    measured = any(row.high is not None for row in results.bots)
    intervals = "Under each figure is its 95% interval." if measured else "That is too few for an interval."
    heading = f"Matches of {results.game}: {results.games:,}, from seed {results.seed}. {intervals}"
    tables = (Group("", _table(rows)) for rows in (results.bots, *results.pairings))
    return Group(Text(heading), *tables, *([] if results.verdict is None else ["", _verdict(results.verdict)]))


def _verdict(verdict: Verdict) -> str:
    if not verdict.decided:
        return "The sequential test is undecided. Allow it more games."
    if verdict.passed:
        return "The sequential test passes: the first bot is better."
    return "The sequential test fails: the first bot is not better by so much."


def _table(rows: Sequence[Row]) -> Table:
    table = Table("Bot", box=None, header_style="dim")
    for heading in "Score", "Margin", "Wins, %":
        table.add_column(heading, justify="right")
    for row in rows:
        score = Estimate(row.mean, row.low, row.high)
        table.add_row(Text(printable(row.name), "bold"), _figure(score), _figure(row.margin), _figure(row.wins, 100, 1))
    return table


def _figure(estimate: Estimate, scale: int = 1, places: int = 2) -> Text:
    mean, low, high = (f"{(figure or 0) * scale:z.{places}f}" for figure in estimate)
    return Text.assemble(mean, ("" if estimate.low is None else f"\n{low} to {high}", "dim"))
