"""`kibitz tables`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from kibitz.cli.flags import Json
from kibitz.cli.output import complain, out, print_json
from kibitz.cli.progress import progress_bar
from kibitz.core.errors import KibitzError, counted, printable
from kibitz.core.sizes import readable_size
from kibitz.reports.solver import upper_bound

if TYPE_CHECKING:
    from kibitz.games.goofspiel.solver.tables.catalogue import Entry

DAMAGE_FOUND = 1

Names = Annotated[
    list[str] | None,
    typer.Argument(metavar="[NAME]...", help="As listed. `endings` stands for all of those.", show_default=False),
]

app = typer.Typer()


@app.callback(invoke_without_command=True)
def tables(context: typer.Context, as_json: Json = False) -> None:
    """List, verify and remove the solved Goofspiel tables.

    Example: `kibitz tables verify discard-win-random-13`
    """
    if context.invoked_subcommand is None:
        list_tables(as_json)
    elif as_json:
        raise KibitzError(f"Put --json last, as in `kibitz tables {context.invoked_subcommand} --json`.")


@app.command("list")
def list_tables(as_json: Json = False) -> None:
    """List the shipped books and the tables that were solved here.

    Example: `kibitz tables list --json`
    """
    from kibitz.games.goofspiel.solver.tables.catalogue import entries

    _show(entries(), as_json)


@app.command()
def verify(names: Names = None, as_json: Json = False) -> None:
    """Check every value against its checksum, in the tables named or in all. Exits 1 if any is damaged.

    Example: `kibitz tables verify`
    """
    from kibitz.games.goofspiel.solver.tables.catalogue import entries, verified

    checked = []
    for entry in entries(names or ()):
        with progress_bar("Verifying") as progress:
            checked.append(verified(entry, progress))
    _show(checked, as_json, sound="verified")
    if any(entry.problem for entry in checked):
        raise typer.Exit(DAMAGE_FOUND)


@app.command()
def remove(
    names: Names = None,
    everything: Annotated[bool, typer.Option("--all", help="Every table that was solved here.")] = False,
    as_json: Json = False,
) -> None:
    """Delete tables, finished or not.

    Example: `kibitz tables remove carry-margin-random-12 endings`
    """
    from kibitz.games.goofspiel.solver.tables import catalogue

    if bool(names) == everything:
        raise KibitzError("Name the tables to remove, as `kibitz tables` lists them, or else give --all.")
    chosen = [entry for entry in catalogue.entries(names or ()) if names or entry.kind != "book"]
    catalogue.remove(chosen)
    if as_json:
        print_json({"removed": [entry.name for entry in chosen]})
    else:
        out.print(f"Removed {counted(len(chosen), 'table')}: {readable_size(sum(entry.size for entry in chosen))}.")


def _show(entries: Sequence["Entry"], as_json: bool, sound: str = "") -> None:
    from kibitz.games.goofspiel.solver.tables.library import folder

    if as_json:
        print_json(
            {"folder": str(folder()), "tables": [asdict(entry) | {"path": str(entry.path)} for entry in entries]}
        )
        return
    table = Table("Name", box=None, header_style="dim")
    table.columns[0].overflow = "fold"
    for heading in "Size", "Error":
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("State")
    for entry in entries:
        error = "" if entry.error_bound is None else upper_bound(entry.error_bound)
        table.add_row(Text(printable(entry.name)), readable_size(entry.size), error, _state(entry, sound))
    out.print(table)
    out.print(f"Tables solved here are in {folder()}", soft_wrap=True)
    for problem in filter(None, (entry.problem for entry in entries)):
        complain(problem)


def _state(entry: "Entry", sound: str) -> Text:
    if entry.problem:
        return Text("unusable", "red")
    if entry.kind == "unfinished":
        return Text(f"{int(100 * entry.stored)}% stored", "yellow")
    return Text(sound or {"book": "first rounds", "game": "whole game", "ending": "ending"}[entry.kind])
