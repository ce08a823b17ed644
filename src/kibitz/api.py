"""The functions that start a match, a bot or the coach, whatever the game."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from os import PathLike
from typing import Any

from kibitz.engine.advice import Advice
from kibitz.engine.bots import Mixer, Player
from kibitz.engine.game import Game, read_seed
from kibitz.engine.kinds import plain_name
from kibitz.engine.layout import Arrangement
from kibitz.engine.moves import Move
from kibitz.engine.records import open_record, part
from kibitz.engine.replay import replay
from kibitz.engine.view import View
from kibitz.errors import KibitzError, quoted, unknown
from kibitz.games import GAMES, kit_of

MOST_EFFORT = 1000

Hand = str | Sequence[object]
Record = Mapping[str, Any] | str | bytes | PathLike[str]


def new(
    name: str,
    *,
    rules: str | None = None,
    seed: int | None = None,
    hands: Sequence[Hand | None] | None = None,
    stock: Hand | None = None,
    **options: object,
) -> Game:
    """Start a match under the preset `rules`, with any `options` on top.

    `hands` (one a seat, or None to deal it at random) and `stock` (top first, may be partial) fix the first deal.
    """
    chosen = kit_of(name).rules
    if hands is not None and (isinstance(hands, str) or not isinstance(hands, Iterable)):
        raise KibitzError('"hands" must be a list with one hand for each seat.')
    if hands is None and stock is None:
        return start(name, rules, options, seed)
    fixed = Arrangement(
        None if hands is None else [None if hand is None else chosen.read_pile(hand) for hand in hands],
        () if stock is None else chosen.read_pile(stock),
    )
    return start(name, rules, options, seed, fixed)


def start(name: str, preset: str | None, options: Mapping[str, object], seed: int | None, *fixed: Arrangement) -> Game:
    """As `new`, for options that come from a user and so must not be taken for its other keywords."""
    rules = kit_of(name).rules
    return Game(rules, rules.options(preset, options), read_seed(seed), fixed)


def load(record_or_path: Record) -> Game:
    """The match in a record, its JSON text or its file. Every move is replayed and checked."""
    record = open_record(record_or_path)
    return replay(kit_of(part(record, "game", str)).rules, record)


class NamedBot:
    """A built-in bot, which plays whichever game it is shown."""

    def __init__(self, name: str, seed: int, effort: float, without: frozenset[str]) -> None:
        self.name, self._settings = name, (seed, effort, without)
        self._players: dict[str, Player[Any]] = {}

    def choose(self, view: View[Any]) -> Move:
        """Its move, for a seat that owes one."""
        return self.player(_owing_a_move(view).game).choose(view)

    def probabilities(self, view: View[Any]) -> dict[Move, float]:
        """The chance of each move that it might make."""
        player = self.player(_owing_a_move(view).game)
        if not isinstance(player, Mixer):
            raise KibitzError(f'The "{self.name}" bot cannot state its probabilities in this game. Use `choose`.')
        return player.probabilities(view)

    def observe(self, view: View[Any]) -> None:
        """Show it a finished game. Most bots learn nothing from one."""
        if observe := getattr(self.player(view.game), "observe", None):
            observe(view)

    def player(self, game: str) -> Player[Any]:
        if game not in self._players:
            kit = kit_of(game)
            if self.name not in kit.bots:
                raise unknown("bot", self.name, kit.bots, kit.rules.title)
            self._players[game] = kit.bots[self.name](*self._settings)
        return self._players[game]

    def __repr__(self) -> str:
        return f"<bot {self.name}>"


def bot(name: str, *, seed: int | None = None, effort: float = 1.0, without: str | Iterable[str] = ()) -> NamedBot:
    """A built-in bot. `effort` scales its search, and `without` names maxims for `textbook` to ignore."""
    if not any(plain_name(name) in kit_of(game).bots for game in GAMES):
        raise unknown("bot", name, dict.fromkeys(known for game in GAMES for known in kit_of(game).bots))
    maxims = frozenset(map(plain_name, [without] if isinstance(without, str) else without))
    return NamedBot(plain_name(name), read_seed(seed), read_effort(effort), maxims)


def advise(view: View[Any], *, effort: float = 1.0) -> Advice:
    """The seat's moves, best first, with what each is worth and why."""
    return kit_of(_owing_a_move(view).game).coach.advise(view, read_effort(effort))


def read_effort(effort: object) -> float:
    if not isinstance(effort, Real) or not 0 < float(effort) <= MOST_EFFORT:
        raise KibitzError(f'"effort" must be a number above 0 and at most {MOST_EFFORT}, not {quoted(effort)}.')
    return float(effort)


def _owing_a_move(view: View[Any]) -> View[Any]:
    if not isinstance(view, View):
        raise KibitzError("Bots and the coach take one seat's view. Pass `game.view(seat)`.")
    if not view.moves:
        raise KibitzError(f"Seat {view.seat} has no move to make now. Use the view of a seat in `game.to_move`.")
    return view
