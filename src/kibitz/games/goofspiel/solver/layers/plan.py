"""Which positions a solve must visit, and how each layer of them draws on the next.

A layer holds the positions with one number of cards in hand, as a row of values for each pair of hands and a column
for each situation. A pair that has lost t ranks from both hands has seen t ties at most, so columns are sorted by
the ties needed to reach them, and a row stops at the last one that its pair can reach.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, tee
from typing import NamedTuple

import numpy as np

from kibitz.core.cards import mask_of
from kibitz.core.jit import Array
from kibitz.games.goofspiel.solver.layers import situations
from kibitz.games.goofspiel.solver.layers.pairs import next_pairs, pair_of, rank_counts
from kibitz.games.goofspiel.solver.layers.situations import BEATEN, FIRST_OPEN, OUTCOMES, VICTORIOUS
from kibitz.games.goofspiel.solver.position import Position, Variant
from kibitz.games.goofspiel.solver.simplex.batch import USUAL_LANES

ROUTES = 2 * len(OUTCOMES)  # to the next layer: whether the pair that is left is mirrored, and the round's outcome
_SETS_TOGETHER = 4  # of prizes, for the win. More would be as alike, but their columns would crowd the cache


class Grid(NamedTuple):
    """Where a layer's values lie."""

    pairs: Array  # sorted
    starts: Array  # of each pair's row, and then the end of the last
    situations: Array  # of each column


class Schedule(NamedTuple):
    """A layer's matrix games, the same for every pair, in batches. Each pair plays a first part of them."""

    batches: Array  # how many each pair plays
    reach: Array  # [pair, route]: how many of the next layer's columns it reads
    gains: Array  # [batch, lane]: what winning the round adds to the value
    columns: Array  # [batch, route, lane]: where the next layer holds what follows
    runs: Array  # [batch, route]: whether those columns are consecutive
    games: Array  # [vector of columns, upcard, lane]: the games whose mean is each column's value


class Step(NamedTuple):
    cards: int
    grid: Grid
    schedule: Schedule
    games: int  # matrix games to solve, padding left out
    lanes: int  # games in a batch


class Outline(NamedTuple):
    """A step whose games are counted, but not yet put in batches."""

    cards: int
    grid: Grid
    schedule: Callable[[int], Schedule]
    games: int

    def in_batches(self, lanes: int) -> Step:
        return Step(self.cards, self.grid, self.schedule(lanes), self.games, lanes)


def prize_list(root: Position) -> tuple[int, ...]:
    """The prizes that a situation's bits stand for.

    Shuffled ones go largest first. Neighbouring columns then share their small prizes, which makes their games
    alike, so that lanes mostly agree on their pivots.
    """
    face_down = root.prizes[::-1] if root.variant.shuffled else root.prizes
    return face_down if root.upcard is None else (root.upcard, *face_down)


def outlines(root: Position, with_root: bool = False) -> Iterator[Outline]:
    """The layers below the root, from the largest hands down to empty ones. Lazy, so that a caller can give up."""
    variant, prizes = root.variant, prize_list(root)
    points = situations.totals(prizes)
    pairs = np.array([pair_of(mask_of(root.mine), mask_of(root.theirs))[0]], np.int32)
    ranks = int(rank_counts(pairs)[0])
    start = situations.pack(np.int64(2 ** len(prizes) - 1), root.pot, np.array([root.lead, -root.lead]))
    keys, ties = _in_columns(start, np.zeros(2, np.int64))
    for cards in range(len(prizes), -1, -1):
        allowed = ranks - rank_counts(pairs)
        starts = np.append(0, np.searchsorted(ties, allowed, side="right").cumsum())
        grid = Grid(pairs, starts, keys)
        if cards == 0:
            yield Outline(0, grid, lambda _lanes: Schedule(*(np.zeros(0),) * len(Schedule._fields)), 0)
            return
        at_root = cards == len(prizes)
        choices = cards if variant.shuffled and not (at_root and root.upcard) else 1
        offered = situations.turn_up(keys[FIRST_OPEN:], prizes, choices)
        contests, needed = situations.fewest_ties(offered.ravel(), np.tile(ties[FIRST_OPEN:], choices))
        games = int(np.searchsorted(np.sort(needed), allowed, side="right").sum())
        following = np.concatenate([situations.after(contests, outcome, variant, points) for outcome in OUTCOMES])
        keys, ties = _in_columns(following, np.concatenate([needed + (each == 0) for each in OUTCOMES]))
        if with_root or not at_root:
            yield Outline(
                cards, grid, partial(_schedule, variant, points, offered, contests, needed, allowed, keys), games
            )
        pairs = next_pairs(pairs, cards)


def plan(root: Position, lanes: int = USUAL_LANES, with_root: bool = False) -> list[Step]:
    return [outline.in_batches(lanes) for outline in outlines(root, with_root)]


def plan_within(root: Position, most_games: int, with_root: bool = False) -> list[Step] | None:
    """The whole plan, or None as soon as it is seen to hold too many matrix games."""
    ahead, layers = tee(outlines(root, with_root))
    return None if has_more_games(ahead, most_games) else [layer.in_batches(USUAL_LANES) for layer in layers]


def has_more_games(layers: Iterable[Outline], than: int) -> bool:
    return any(games > than for games in accumulate(layer.games for layer in layers))


def _schedule(
    variant: Variant,
    points: Array,
    offered: Array,
    contests: Array,
    needed: Array,
    allowed: Array,
    keys: Array,
    lanes: int,
) -> Schedule:
    """Each contest has `needed` some ties, and each pair is `allowed` some. `keys` are the next layer's situations."""
    contests, needed = _in_batches(contests, needed, variant.win, lanes)
    batches = np.searchsorted(needed, allowed, side="right") // lanes
    columns = _columns(contests, keys, variant, points).reshape(ROUTES, -1, lanes).swapaxes(0, 1)
    return Schedule(
        batches=batches,
        reach=np.pad(np.maximum.accumulate(columns.max(axis=2)) + 1, ((1, 0), (0, 0)))[batches],
        gains=np.asarray(situations.unpack(contests)[1] * (not variant.win), np.float32).reshape(-1, lanes),
        columns=np.ascontiguousarray(columns, np.uint32),
        runs=np.ascontiguousarray((np.diff(columns) == 1).all(axis=2)),
        games=_side_by_side(situations.Places(contests).of(offered), lanes),
    )


def _in_columns(keys: Array, ties: Array) -> tuple[Array, Array]:
    """A layer's situations in the order of their columns, and the ties that each needs."""
    keys, ties = situations.fewest_ties(keys[keys >= FIRST_OPEN], ties[keys >= FIRST_OPEN])
    order = ties.argsort(kind="stable")
    return np.append([BEATEN, VICTORIOUS], keys[order]), np.append([0, 0], ties[order])


def _in_batches(contests: Array, needed: Array, win: bool, lanes: int) -> tuple[Array, Array]:
    """Contests in the order of play. Those that need the same ties fill whole batches, the last one by repeats."""
    groups = np.flatnonzero(np.bincount(needed))
    in_order = _by_stake_and_lead if win else partial(_by_nth_stake, lanes=lanes)
    batched = [_filled_up(in_order(contests[needed == ties]), lanes) for ties in groups]
    return np.concatenate([contests[:0], *batched]), groups.repeat([len(group) for group in batched])


def _filled_up(contests: Array, lanes: int) -> Array:
    return np.append(contests, contests[-1:].repeat(-len(contests) % lanes))


def _by_nth_stake(contests: Array, lanes: int) -> Array:
    """A batch runs across neighbouring prize sets, and the next batch offers the same sets their next stakes."""
    prizes, stakes, _ = situations.unpack(contests)  # sorted by those, in turn
    prize_set = np.unique(prizes, return_inverse=True)[1]
    stake = np.unique(situations.pack(prizes, stakes, 0), return_inverse=True)[1]
    nth_stake = stake - stake[np.searchsorted(prizes, prizes)]
    return contests[np.lexsort((prize_set, nth_stake, prize_set // lanes))]


def _by_stake_and_lead(contests: Array) -> Array:
    """Games with the same stake and lead, and like prizes, need about as many pivots."""
    prizes, stakes, leads = situations.unpack(contests)
    neighbours = np.diff(prizes, prepend=prizes[0]).astype(bool).cumsum() // _SETS_TOGETHER
    return contests[np.argsort(situations.pack(neighbours, stakes, leads), kind="stable")]


def _side_by_side(games: Array, lanes: int) -> Array:
    """From [upcard, column]."""
    padded = np.pad(games, ((0, 0), (0, -games.shape[1] % lanes)))
    return np.ascontiguousarray(padded.reshape(len(games), -1, lanes).swapaxes(0, 1), np.uint32)


def _columns(contests: Array, keys: Array, variant: Variant, points: Array) -> Array:
    following = [situations.after(contests, outcome, variant, points) for outcome in OUTCOMES]
    places = situations.Places(keys)
    columns = places.of(np.concatenate(following))
    mirrors = np.append([VICTORIOUS, BEATEN], places.of(situations.mirrored(keys[FIRST_OPEN:])))
    return np.append(columns, mirrors[columns])
