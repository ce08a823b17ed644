"""A run of the arena."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kibitz.arena.results import Results, Row
from kibitz.core.errors import printable


def standings(results: Results) -> RenderableType:
    measured = any(row.high is not None for row in results.bots)
    intervals = "Each ± is a 95% interval." if measured else "That is too few for an interval."
    heading = f"Matches of {results.game}: {results.games:,}, from seed {results.seed}. {intervals}"
    return Group(Text(heading), *(Group("", _table(rows)) for rows in (results.bots, *results.pairings)))


def _table(rows: Sequence[Row]) -> Table:
    table = Table("Bot", box=None, header_style="dim")
    for heading in "Score", "Margin", "Wins, %":
        table.add_column(heading, justify="right")
    for row in rows:
        score, margin = _figure(row.mean, row.high), _figure(row.margin.mean, row.margin.high)
        table.add_row(Text(printable(row.name), "bold"), score, margin, _figure(row.wins.mean, row.wins.high, 100))
    return table


def _figure(mean: float, high: float | None, scale: int = 1) -> Text:
    return Text.assemble(f"{mean * scale:z.2f}", ("" if high is None else f" ±{(high - mean) * scale:.2f}", "dim"))
