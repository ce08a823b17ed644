"""`kibitz bench`."""

from typing import Annotated

import typer
from rich.table import Column, Table

from kibitz.cli.flags import Json
from kibitz.cli.output import out, print_json
from kibitz.cli.progress import progress_bar
from kibitz.games import GAMES, spec_of

OneGame = Annotated[str | None, typer.Argument(metavar="[GAME]", help="Only this game.", show_default=False)]


def bench(game: OneGame = None, as_json: Json = False) -> None:
    """Print a signature of each bot's play from fixed seeds, and its speed. The same signature means the same moves.

    Example: `kibitz bench hearts`
    """
    from kibitz.arena.bench import bench as run

    due, rows = [(spec, bot) for spec in map(spec_of, GAMES if game is None else [game]) for bot in spec.bots], []
    with progress_bar("Playing") as progress:
        for spec, bot in due:
            rows.append(run(spec, bot))
            progress(len(rows) / len(due))
    if as_json:
        print_json({"rows": [row._asdict() for row in rows]})
        return
    table = Table("Game", "Bot", "Signature", Column("Moves a second", justify="right"), box=None, header_style="dim")
    for *names, speed in rows:
        table.add_row(*map(str, names), f"{speed:,.{int(speed < 100)}f}")
    out.print(table)
