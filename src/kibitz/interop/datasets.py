"""Games as arrays for supervised learning."""

from collections.abc import Iterable, Iterator
from os import PathLike
from random import Random
from typing import NamedTuple

import numpy as np

from kibitz.api.bot_loader import Entrant, make_bot
from kibitz.api.matches import Record, load, start
from kibitz.core.documents import is_path
from kibitz.core.errors import KibitzError, naming
from kibitz.core.jit import Array
from kibitz.core.storage import expanded
from kibitz.engine.game import Game, read_seed
from kibitz.engine.option_types import Whole
from kibitz.games import spec_of
from kibitz.interop.views import CodedView, nearest_listed

_GAMES = Whole(1, 10_000_000)


class Examples(NamedTuple):
    """A row for each action that was taken."""

    observations: Array  # float32 [rows, size]
    masks: Array  # int8 [rows, actions]
    actions: Array  # int64
    seats: Array  # int64
    games: Array  # int64: which match, counted from 0
    points: Array  # float32 [rows, players]: what the deal added to each score, the mover's first. NaN if unfinished


def examples(games: Game | Record | Iterable[Game | Record]) -> Examples:
    """From matches, records, their files or folders of those. All must have observations of one size."""
    sources = [games] if isinstance(games, Game | str | bytes | PathLike | dict) else games
    matches = (game for source in sources for game in _games_in(source))
    rows = [row for number, game in enumerate(matches) for row in _rows(game, number)]
    if len({(len(row[0]), len(row[1]), len(row[-1])) for row in rows}) != 1:
        raise KibitzError("Give at least one match with moves in it, and all of one game under like rules.")
    return Examples(*map(np.array, zip(*rows, strict=True)))


def self_play(
    name: str,
    games: int,
    *,
    bot: Entrant = "textbook",
    rules: str | None = None,
    seed: int | None = None,
    **options: object,
) -> Examples:
    """The examples in so many matches with this bot in every seat."""
    seeds = Random(str(read_seed(seed)))

    def played() -> Game:
        game = start(name, rules, options, seeds.getrandbits(128))
        bots = [make_bot(bot, game.name, seeds.getrandbits(32)) for _ in range(game.players)]
        while not game.over:
            game.play(seat := game.to_move[0], bots[seat].choose(game.view(seat)))
        return game

    return examples(played() for _ in range(_GAMES.read_as("games", games)))


def _games_in(source: Game | Record) -> Iterator[Game]:
    if is_path(source) and expanded(source).is_dir():
        for file in sorted(expanded(source).glob("*.json")):
            with naming(file):
                yield load(file)
    else:
        yield source if isinstance(source, Game) else load(source)


def _rows(whole: Game, number: int) -> Iterator[tuple[Array, Array, int, int, int, Array]]:
    game, results, read_move = whole.rewound(0), whole.results, spec_of(whole.name).rules.read_move
    for seat, move in whole.turns():
        view, deal = game.view(seat), len(game.results)
        points = np.array(results[deal].points if deal < len(results) else [np.nan] * game.players, np.float32)
        coded, listed, made = CodedView(view), read_move(nearest_listed(view, move)), None
        while not made:
            action = coded.action_towards(listed)
            yield coded.observation, coded.mask, action, seat, number, np.roll(points, -seat)
            made = coded.take(action)
        game.play(seat, move)
