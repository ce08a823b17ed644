"""The built-in bots and the coach, whatever the game."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

from kibitz.core.errors import KibitzError, quoted, unknown
from kibitz.engine.advice import Advice
from kibitz.engine.bots import Mixer, Player
from kibitz.engine.game import read_seed
from kibitz.engine.moves import Move
from kibitz.engine.option_types import plain_name
from kibitz.engine.view import View
from kibitz.games import GAMES, spec_of

MOST_EFFORT = 1000


class NamedBot:
    """A built-in bot, which plays whichever game it is shown."""

    def __init__(self, name: str, seed: int, effort: float, without: frozenset[str]) -> None:
        self.name, self._settings = name, (seed, effort, without)
        self._players: dict[str, Player[Any]] = {}

    def choose(self, view: View[Any]) -> Move:
        """Its move, for a seat that owes one."""
        return self.player(owing_a_move(view).game).choose(view)

    def probabilities(self, view: View[Any]) -> dict[Move, float]:
        """The chance of each move that it might make."""
        player = self.player(owing_a_move(view).game)
        if not isinstance(player, Mixer):
            raise KibitzError(f'The "{self.name}" bot cannot state its probabilities in this game. Use `choose`.')
        return player.probabilities(view)

    def observe(self, view: View[Any]) -> None:
        """Show it a finished game. Most bots learn nothing from one."""
        if observe := getattr(self.player(view.game), "observe", None):
            observe(view)

    def player(self, game: str) -> Player[Any]:
        if game not in self._players:
            spec = spec_of(game)
            if self.name not in spec.bots:
                raise unknown("bot", self.name, spec.bots, spec.rules.title)
            self._players[game] = spec.bots[self.name](*self._settings)
        return self._players[game]

    def __repr__(self) -> str:
        return f"<bot {self.name}>"


def bot(name: str, *, seed: int | None = None, effort: float = 1.0, without: str | Iterable[str] = ()) -> NamedBot:
    """A built-in bot. `effort` scales its search, and `without` names maxims for `textbook` to ignore."""
    if not any(plain_name(name) in spec_of(game).bots for game in GAMES):
        raise unknown("bot", name, dict.fromkeys(known for game in GAMES for known in spec_of(game).bots))
    maxims = frozenset(map(plain_name, [without] if isinstance(without, str) else without))
    return NamedBot(plain_name(name), read_seed(seed), read_effort(effort), maxims)


def advise(view: View[Any], *, effort: float = 1.0) -> Advice:
    """The seat's moves, best first, with what each is worth and why."""
    return spec_of(owing_a_move(view).game).coach.advise(view, read_effort(effort))


def read_effort(effort: object) -> float:
    if not isinstance(effort, Real) or not 0 < float(effort) <= MOST_EFFORT:
        raise KibitzError(f'"effort" must be a number above 0 and at most {MOST_EFFORT}, not {quoted(effort)}.')
    return float(effort)


def owing_a_move(view: View[Any]) -> View[Any]:
    if not isinstance(view, View):
        raise KibitzError("Bots and the coach take one seat's view. Pass `game.view(seat)`.")
    if not view.moves:
        raise KibitzError(f"Seat {view.seat} has no move to make now. Use the view of a seat in `game.to_move`.")
    return view
