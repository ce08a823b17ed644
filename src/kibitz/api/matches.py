"""The functions that start a match, a bot or the coach, whatever the game."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from random import Random
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.engine.game import Game, game_at, read_seed
from kibitz.engine.layout import Arrangement
from kibitz.engine.records import open_record, part
from kibitz.engine.replay import replay
from kibitz.engine.view import View
from kibitz.games import spec_of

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
    chosen = spec_of(name).rules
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
    rules = spec_of(name).rules
    return Game(rules, rules.options(preset, options), read_seed(seed), fixed)


def sample(view: View[Any], seed: int | None) -> Game:
    """What `view.sample` returns."""
    spec, random = spec_of(view.game), Random(read_seed(seed))
    return game_at(spec.rules, view, random.getrandbits(128), *spec.determinize(view, random))


def load(record_or_path: Record) -> Game:
    """The match in a record, its JSON text or its file. Every move is replayed and checked."""
    record = open_record(record_or_path)
    return replay(spec_of(part(record, "game", str)).rules, record)
