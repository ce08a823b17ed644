"""A player's recurring mistakes."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kibitz.core.errors import counted, printable
from kibitz.games import spec_of
from kibitz.habits.insights import Example, Insights, Theme

_EXPLAINED, _MOST_SKIPS_LISTED = 3, 10


def insight_lines(found: Insights, top: int) -> Iterator[RenderableType]:
    yield Text(
        f"{counted(found.games, 'game')}, {counted(found.deals, 'deal')}: accuracy {found.accuracy:.0f}.", "bold"
    )
    for game, periods in found.trend.items():
        if len(periods) > 1 or len(found.trend) > 1:
            figures = ", ".join(f"{accuracy:.0f}" for accuracy in periods)
            yield Text(f"{spec_of(game).rules.title}{', from first to last' * (len(periods) > 1)}: {figures}")
    yield ""
    yield _table(found.themes[:top]) if found.themes else Text("The coach finds no mistake.")
    for theme in found.themes[: min(top, _EXPLAINED)]:
        yield from ("", Text(theme.name, "bold"))
        yield from (Padding(_example(example, theme.unit), (0, 2), expand=False) for example in theme.examples[:2])
    for file, reason in found.skipped[:_MOST_SKIPS_LISTED]:
        yield Text(printable(f"Skipped {file}: {reason}"), "yellow")
    if more := found.skipped[_MOST_SKIPS_LISTED:]:
        yield Text(f"... and {len(more):,} more. --json lists them all.", "dim")


def _table(themes: tuple[Theme, ...]) -> Table:
    table = Table("Habit", "Game", "Times", "Costs a deal", "", box=None, header_style="dim", pad_edge=False)
    if len({theme.unit + theme.game for theme in themes}) > 1:
        table.caption, table.caption_justify = "Different games are compared by the size of their blunders.", "left"
    table.columns[2].justify = table.columns[3].justify = "right"
    for theme in themes:
        table.add_row(theme.name, theme.game, f"{theme.count:,}", f"{theme.loss_a_deal:.2f}", theme.unit)
    return table


def _example(example: Example, unit: str) -> Text:
    where = ", ".join(filter(None, [example.file, f"deal {example.deal + 1}", f"move {example.turn + 1}"]))
    return Text.assemble(
        (f"{example.loss:.2f} {unit}", "red"),
        f": {example.played} instead of {example.best} ",
        (printable(f"({where})"), "dim"),
        f"\n{example.reason}",
    )
