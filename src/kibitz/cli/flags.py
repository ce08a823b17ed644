"""The flags that several commands share."""

from typing import Annotated

import typer

from kibitz.errors import KibitzError, listed, quoted
from kibitz.games import GAMES

GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"{listed(GAMES)}.", show_default=False)]
Preset = Annotated[str | None, typer.Option("--rules", metavar="PRESET", help="A named set of rules.")]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change one rule; may be repeated. See `kibitz rules GAME`."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Seed = Annotated[int | None, typer.Option(metavar="S", help="The same seed gives the same cards.")]


def chosen_options(changes: list[str] | None, **flags: object) -> dict[str, object]:
    """The options from every `--set`, and from those `flags` that were given."""
    options: dict[str, object] = {}
    for change in changes or ():
        name, equals, value = change.partition("=")
        if not equals:
            raise KibitzError(f"--set takes OPTION=VALUE, such as deals=1, not {quoted(change)}.")
        options[name.strip()] = value
    return options | {name: value for name, value in flags.items() if value is not None}
