"""Finding OpenSpiel's game for one of ours, and ours for one of its."""

from typing import Any

from kibitz.core.errors import KibitzError, needing
from kibitz.engine.env.bridge import Bridge
from kibitz.games import GAMES, spec_of

with needing("openspiel"):
    import pyspiel

_IN_TURNS = "turn_based_simultaneous_game"


def bridge_of(name: str) -> Bridge[Any]:
    spec = spec_of(name)
    if spec.bridge is None:
        raise KibitzError(f"OpenSpiel has no {spec.rules.title}. Use `kibitz.interop.pettingzoo` for it.")
    return spec.bridge


def loaded(bridge: Bridge[Any], options: object) -> Any:
    return pyspiel.load_game_as_turn_based(bridge.name, bridge.parameters(options))


def identity(game: Any) -> tuple[str, dict[str, Any]]:
    """Our name for an OpenSpiel game, and its parameters, whether or not it has been put into turns."""
    if not isinstance(game, pyspiel.Game):
        raise KibitzError(f"That is a {type(game).__name__}, not an OpenSpiel game. Load one with `game`.")
    name, parameters = game.get_type().short_name, game.get_parameters()
    if name == _IN_TURNS:
        name, parameters = parameters["game"].pop("name"), parameters["game"]
    for ours in GAMES:
        if (bridge := spec_of(ours).bridge) and bridge.name == name:
            return ours, parameters
    raise KibitzError(f"OpenSpiel's {name} is none of our games. Load one with `game`.")


def check_same(given: Any, wanted: Any) -> None:
    (made_for, theirs), (name, ours) = identity(given), identity(wanted)
    if made_for != name:
        raise KibitzError(f"This player was made for {made_for}, so it cannot play {name}.")
    for key, value in ours.items():
        if key not in bridge_of(name).free and theirs.get(key, value) != value:
            raise KibitzError(f"This player was made for {key}={theirs[key]}, but these rules mean {value}. Mend one.")
