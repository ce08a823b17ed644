"""A tournament's standings: in the terminal, as rows, and as each entrant's log."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from kibitz.core.errors import printable
from kibitz.tournament.pairings import Conditions, Pairing
from kibitz.tournament.standings import Standing, Table

_WIDEST_CROSS_TABLE = 12  # entrants, in a terminal


def summary(conditions: Conditions, table: Table) -> str:
    return (
        f"{len(table.standings)} entrants played {conditions.games} games of {conditions.game} a pairing, from seed "
        f"{conditions.seed}. Ratings are on Elo's scale, with 95% intervals."
    )


def standings(conditions: Conditions, table: Table) -> RenderableType:
    grid = Grid("", "Entrant", box=None, header_style="dim")
    for heading in "Rating", "", "Points", "Games", "Forfeits":
        grid.add_column(heading, justify="right")
    for place, row in enumerate(table.standings, 1):
        figures = f"{row.rating:.0f}", Text(f"±{row.high - row.rating:.0f}", "dim"), f"{row.points:g}", str(row.games)
        grid.add_row(str(place), Text(printable(row.name), "bold"), *figures, Text(str(row.forfeits or ""), "red"))
    crossed: list[RenderableType] = ["", _cross_table(table)] if len(table.standings) <= _WIDEST_CROSS_TABLE else []
    return Group(Text(summary(conditions, table)), "", grid, *crossed)


def _cross_table(table: Table) -> Grid:
    grid = Grid("Points against", box=None, header_style="dim")
    for place in range(len(table.points)):
        grid.add_column(str(place + 1), justify="right")
    for place, (name, taken) in enumerate(table.points.items(), 1):
        grid.add_row(
            Text(f"{place} {printable(name)}"), *(f"{taken[each]:g}" if each in taken else "·" for each in table.points)
        )
    return grid


def standing_rows(table: Table) -> list[Sequence[object]]:
    return [Standing._fields, *table.standings]


def cross_rows(table: Table) -> list[Sequence[object]]:
    names = list(table.points)
    return [["name", *names], *([name, *map(table.points[name].get, names)] for name in names)]


def log_entries(name: str, pairings: Sequence[Pairing]) -> Iterator[str]:
    """Each of its forfeits. What it printed is shown unless the entry before has the same."""
    shown = ""
    for names, bouts in (pairing for pairing in pairings if name in pairing.names):
        for number, bout in enumerate(bouts, 1):
            for side, problem, printed in (forfeit for forfeit in bout.forfeits if names[forfeit.side] == name):
                moves = sum(len(deal["moves"]) for deal in bout.record["deals"])
                yield printable(f"Game {number} against {names[1 - side]}, after {moves} moves: {problem}")
                if printed != shown:
                    yield from (f"    {printable(line)}" for line in printed.splitlines())
                shown = printed
