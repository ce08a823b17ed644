"""`kibitz serve`, which is also what `kibitz` alone does, and `kibitz backup` for its games."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from kibitz.cli.flags import Json
from kibitz.cli.output import out, print_json
from kibitz.core.errors import counted, printable
from kibitz.core.machine import without_collecting
from kibitz.core.storage import expanded

Host = Annotated[str, typer.Option(metavar="H", help="The address to listen on. 0.0.0.0 lets your network in.")]
Port = Annotated[
    int | None,
    typer.Option(metavar="P", min=0, max=65535, help="If not given, 8491 or the next free one. 0 takes any."),
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]
Names = Annotated[
    list[str] | None,
    typer.Option("--allow-host", metavar="NAME", help="Another host name to answer to; may be repeated."),
]
Bots = Annotated[
    list[str] | None,
    typer.Option("--bot", metavar="NAME=BOT", help="Offer your own `file.py:Class` or `cmd:COMMAND`; may be repeated."),
]


def serve(
    host: Host = "127.0.0.1", port: Port = None, no_browser: NoBrowser = False, names: Names = None, bots: Bots = None
) -> None:
    """Open the card table in a browser: all four games, with friends, bots and the coach.

    Example: `kibitz serve --host 0.0.0.0 --port 8000 --no-browser`
    """
    import threading
    import webbrowser

    with without_collecting():
        from kibitz.web.server import Server
        from kibitz.web.store.ownership import AlreadyServed

        gc.freeze()  # the modules last for good

    try:
        server = Server(host, port, names or [], bots or [])
    except AlreadyServed as first:
        out.print(str(first), soft_wrap=True)
        if (host, port, names, bots) != ("127.0.0.1", None, None, None):
            out.print("It keeps its own settings. To change them, close it first.")
        if not no_browser:
            webbrowser.open(first.url)
        return
    out.print(f"The table is at {server.url}  (Ctrl-C closes it, and every game is kept)", soft_wrap=True)
    if server.shared_url:
        out.print(f"Others on your network can open {server.shared_url}", soft_wrap=True)
    if not no_browser:
        # A browser in the terminal would keep this thread until it quit.
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run()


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
