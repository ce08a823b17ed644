"""A signature of each built-in bot's play, with its speed. A refactoring that keeps the signatures keeps the moves."""

import hashlib
import time
from collections.abc import Iterator, Mapping
from itertools import count, islice, product
from typing import NamedTuple

from kibitz.ai.rollouts import SearchBot
from kibitz.api.matches import start
from kibitz.engine.spec import GameSpec

_MOVES, _MOVES_BY_SEARCH = 100, 3  # under each set of options. The generic searchers are thousands of times slower


class Benched(NamedTuple):
    game: str
    bot: str
    signature: str
    moves_per_second: float


def bench(spec: GameSpec, bot: str) -> Benched:
    """The bot plays every seat from fixed seeds, twice, so that the second run compiles nothing."""
    moves = _MOVES_BY_SEARCH if isinstance(spec.bots[bot](0), SearchBot) else _MOVES
    for _ in range(2):
        tables = enumerate(product(spec.rules.presets, spec.bench))
        played = [each for seed, table in tables for each in islice(_self_play(spec, bot, seed, *table), moves)]
    signature = hashlib.sha256(" ".join(move for move, _ in played).encode()).hexdigest()[:12]
    return Benched(spec.rules.name, bot, signature, len(played) / sum(seconds for _, seconds in played))


def _self_play(
    spec: GameSpec, bot: str, first_seed: int, preset: str, options: Mapping[str, object]
) -> Iterator[tuple[str, float]]:
    """Each move, and the seconds spent choosing it, in one match after another."""
    for seed in count(1000 * first_seed):
        game = start(spec.rules.name, preset, options, seed)
        players = [spec.bots[bot](seed + seat) for seat in range(game.players)]
        while not game.over:
            view, before = game.view(game.to_move[0]), time.perf_counter()
            move = players[view.seat].choose(view)
            yield move, time.perf_counter() - before
            game.play(view.seat, move)
