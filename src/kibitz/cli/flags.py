"""The flags that several commands share."""

from typing import Annotated

import typer

from kibitz.core.errors import KibitzError, listed, quoted
from kibitz.games import GAMES

GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"{listed(GAMES)}.", show_default=False)]
Preset = Annotated[str | None, typer.Option("--rules", metavar="PRESET", help="A named set of rules.")]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change one rule; may be repeated. See `kibitz rules GAME`."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Seed = Annotated[int | None, typer.Option(metavar="S", help="The same seed gives the same cards.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print the table as CSV.")]
Effort = Annotated[float, typer.Option(metavar="X", help="Think this many times as hard.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on the Dask cluster at this address.")]

CardsFlag = Annotated[str | None, typer.Option("--cards", metavar="N", help="Cards in a hand: 1 to 13, the default.")]
Ties = Annotated[str | None, typer.Option(metavar="T", help="discard (the default), carry or split.")]
Order = Annotated[str | None, typer.Option(metavar="O", help="random (the default), descending, ascending or a list.")]
Goal = Annotated[str | None, typer.Option(metavar="G", help="margin (the default) or win.")]


def one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise KibitzError("Choose --json or --csv, not both.")


def chosen_options(changes: list[str] | None, **flags: object) -> dict[str, object]:
    """The options from every `--set`, and from those `flags` that were given."""
    options: dict[str, object] = {}
    for change in changes or ():
        name, equals, value = change.partition("=")
        if not equals:
            raise KibitzError(f"--set takes OPTION=VALUE, such as deals=1, not {quoted(change)}.")
        options[name.strip()] = value
    return options | {name: value for name, value in flags.items() if value is not None}
