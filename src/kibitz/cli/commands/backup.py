"""`kibitz backup`."""

from pathlib import Path
from typing import Annotated

import typer

from kibitz.cli.flags import Json
from kibitz.cli.output import out, print_json
from kibitz.core.errors import counted, printable
from kibitz.core.storage import expanded


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to put the copy.", show_default=False)],
    as_json: Json = False,
) -> None:
    """Copy the table's games, profiles and progress to one file, even while the server runs.

    Example: `kibitz backup games.sqlite`
    """
    from kibitz.web.store.database import database_file
    from kibitz.web.store.safekeeping import back_up

    database = database_file()
    games = back_up(database, expanded(file))
    if as_json:
        print_json({"games": games, "file": str(file)})
    else:
        way_back = f"To restore it, close Kibitz, remove {database} with any -wal and -shm files, and put it there."
        out.print(printable(f"Saved {counted(games, 'game')} to {file}. {way_back}"), soft_wrap=True)
