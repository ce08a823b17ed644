"""`kibitz play`."""

from pathlib import Path
from typing import Annotated

import typer

from kibitz.cli.flags import Changes, GameName, Preset, Seed, chosen_options
from kibitz.core.errors import KibitzError, counted
from kibitz.core.storage import expanded
from kibitz.games import game_name, spec_of

Against = Annotated[
    list[str] | None,
    typer.Option(
        metavar="BOT", help="The other seats' bot, or one for each: a name, `file.py:Name`, `cmd:COMMAND` or `human`."
    ),
]
Save = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Keep the game here after every move. If the file exists, resume it."),
]
Seat = Annotated[int, typer.Option(metavar="N", help="Your seat, counted from 0.")]


def play(
    game: GameName,
    against: Against = None,
    preset: Preset = None,
    changes: Changes = None,
    seed: Seed = None,
    save: Save = None,
    seat: Seat = 0,
) -> None:
    """Play in the terminal. At the prompt, type a move, or `hint`, `undo`, `save`, `help` or `quit`.

    Example: `kibitz play goofspiel --against perfect --save game.json`
    """
    from kibitz.api.matches import load, start
    from kibitz.cli.session import Session

    name, options = game_name(game), chosen_options(changes)
    save = save and expanded(save)
    if save and save.exists():
        match = load(save)
        if match.name != name:
            raise KibitzError(f"{save} holds a game of {match.name}. Play that, or save to another file.")
        other_rules = (preset or options) and spec_of(name).rules.options(preset, options) != match.options
        if other_rules or seed not in (None, match.record()["seed"]):
            raise KibitzError(f"{save} holds a game with other rules or cards. Drop those flags, or use a new file.")
    else:
        match = start(name, preset, options, seed)
    Session(match, _seating(against or [spec_of(name).opponent], seat, match.players), save, seed).run()


def _seating(against: list[str], seat: int, players: int) -> list[str]:
    from kibitz.api.bot_loader import is_built_in, is_command

    if not 0 <= seat < players:
        raise KibitzError(f"--seat must be from 0 to {players - 1}, not {seat}.")
    names = [name.strip() for names in against for name in ([names] if is_command(names) else names.split(","))]
    others = [name.lower() if is_built_in(name) else name for name in names]
    if len(others) not in (1, players - 1):
        raise KibitzError(f"This table has {counted(players - 1, 'other seat')}. Name one bot, or one for each.")
    others *= (players - 1) // len(others)
    return [*others[:seat], "human", *others[seat:]]
