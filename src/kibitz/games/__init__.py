"""The register of games. Each is imported when it is first asked for."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from kibitz.core.errors import unknown

if TYPE_CHECKING:
    from kibitz.engine.spec import GameSpec

# Each game's folder, with the other names that it answers to.
GAMES = {
    "goofspiel": ("gops",),
    "gin": ("ginrummy",),
    "hearts": (),
    "poker": ("fivecarddraw", "5carddraw", "drawpoker"),
}


def game_name(name: object) -> str:
    wanted = "".join(filter(str.isalnum, str(name).lower()))
    for game, aliases in GAMES.items():
        if wanted == game or wanted in aliases:
            return game
    raise unknown("game", name, GAMES)


def spec_of(name: object) -> "GameSpec":
    return _imported(name if isinstance(name, str) and name in GAMES else game_name(name))


@cache
def _imported(name: str) -> "GameSpec":
    spec: GameSpec = import_module(f"kibitz.games.{name}.spec").SPEC
    return spec
