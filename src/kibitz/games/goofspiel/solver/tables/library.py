"""Where solved tables are kept, and finding or making the one that a position needs."""

import gc
import hashlib
import logging
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array
from kibitz.core.storage import home
from kibitz.games.goofspiel.solver.layers.induction import induce
from kibitz.games.goofspiel.solver.layers.plan import Step, plan_within
from kibitz.games.goofspiel.solver.layers.table import UnusableTable, ValueTable
from kibitz.games.goofspiel.solver.position import Position, Variant
from kibitz.games.goofspiel.solver.tables.files import TableFile, read_table, write_table

BOOKS = Path(__file__).parents[2] / "data"  # the first rounds of 13 cards in random order
# The most matrix games that are solved without being asked for. It takes in the third round with ties carried.
ON_THE_SPOT = 80_000_000
WORTH_A_WAIT = 250_000_000  # for an exact answer, some seconds. It takes in the fourth round for the win

_WORTH_STORING = 8_000_000  # matrix games: an ending with fewer is solved again in well under a second
_ENDINGS_ON_DISK = 512 * 2**20
_TABLES_IN_MEMORY = 256 * 2**20

_log = logging.getLogger(__name__)
_recent: deque[ValueTable] = deque(maxlen=256)
_solving = threading.Lock()  # a solve takes every core, and often answers those who wait behind it


def payoffs(position: Position, most_games: int = ON_THE_SPOT) -> tuple[Array, float] | None:
    """The position's matrix game and its error, or None if it is neither stored nor small enough to solve now."""
    if found := stored_payoffs(position):
        return found
    with _solving:
        if found := stored_payoffs(position):
            return found
        root = position.before_the_upcard() if position.is_opening else position
        if too_large(root, most_games) and too_large(root := position, most_games):
            return None
        table = induce(root, _small_plan(root, most_games) or ())
        remember(table)
        if table.games >= _WORTH_STORING:
            _store(root, table)
    return table.payoffs(position)


def stored_payoffs(position: Position) -> tuple[Array, float] | None:
    return next(filter(None, (_payoffs_in(table, position) for table in _tables_for(position))), None)


def _payoffs_in(table: ValueTable, position: Position) -> tuple[Array, float] | None:
    try:
        return table.payoffs(position)
    except UnusableTable as error:
        _pass_over(str(error))
        return None


@lru_cache(maxsize=32)  # so that it is said once
def _pass_over(reason: str) -> None:
    _log.warning("%s Going on without it.", reason)


def table_with_openings(root: Position, whole: bool = False) -> ValueTable | None:
    """A table that already holds a game's first round, whichever prize turns up; if `whole`, every later one too."""
    openings = [root.turned(upcard) for upcard in root.upcards]
    tables = (table for table in _tables_for(root) if 0 in table.layers or not whole)
    answering = (table for table in tables if all(_payoffs_in(table, opening) for opening in openings))
    return next((table for table in answering if not whole or _is_sound(table)), None)


def _is_sound(table: ValueTable) -> bool:
    if not (is_sound := table.path is None or TableFile(table.path).is_sound()):
        _log.warning("The table %s is damaged, so the game is solved again.", table.path)
    return is_sound


def close_files() -> None:
    """Windows will not replace one that is mapped."""
    _checked.cache_clear()
    gc.collect()


def _tables_for(position: Position) -> Iterator[ValueTable]:
    """Tables that might hold the position. The book comes first, so that play never depends on what else is stored."""
    yield from filter(None, [_opened(book_of(position.variant))])
    yield from reversed(_recent.copy())
    paths = sorted(folder().glob(f"{_label(position.variant)}-*.table"))
    yield from filter(None, map(_opened, [*paths, path_of(position)]))


def remember(table: ValueTable) -> None:
    _recent.append(table)
    while len(_recent) > 1 and sum(kept.size for kept in _recent.copy()) > _TABLES_IN_MEMORY:
        _recent.popleft()


def folder() -> Path:
    return home() / "tables"


def endings() -> Path:
    return folder() / "endings"


def book_of(variant: Variant) -> Path:
    return BOOKS / f"{_label(variant)}.table"


def path_of(root: Position) -> Path:
    """Whole games have names that people can read, and stay. Endings are named by a hash, and the oldest go."""
    ranks, digest = tuple(range(1, len(root.mine) + 1)), hashlib.sha256(repr(root).encode()).hexdigest()
    if root.upcard is not None:
        return endings() / f"{digest[:24]}.table"
    prizes = len(ranks) if root.variant.shuffled and root.prizes == ranks else "_".join(map(str, root.prizes))
    hands = "" if root.mine == root.theirs == ranks else f"-hands-{digest[:8]}"
    return folder() / f"{_label(root.variant)}-{prizes}{hands}.table"


def _label(variant: Variant) -> str:
    order = "random" if variant.shuffled else "fixed"
    return f"{'carry' if variant.carry else 'discard'}-{'win' if variant.win else 'margin'}-{order}"


@lru_cache(maxsize=1024)
def too_large(root: Position, most_games: int = ON_THE_SPOT) -> bool:
    return _small_plan(root, most_games) is None


@lru_cache(maxsize=1)
def _small_plan(root: Position, most_games: int) -> list[Step] | None:
    return plan_within(root, most_games)


def _store(root: Position, table: ValueTable) -> None:
    try:
        write_table(table, path_of(root))
    except KibitzError as error:
        _log.warning("%s The solution is good, but it will not be kept.", error)
    with suppress(OSError):  # another process may be clearing up too
        used = 0
        for path in sorted(endings().glob("*.table"), key=lambda old: -old.stat().st_mtime):
            used += path.stat().st_size
            if used > _ENDINGS_ON_DISK:
                path.unlink()


def _opened(path: Path) -> ValueTable | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _checked(path, (status.st_ino, status.st_size, status.st_mtime_ns))


@lru_cache(maxsize=32)
def _checked(path: Path, _stamp: tuple[int, ...]) -> ValueTable | None:
    try:
        return read_table(path)
    except UnusableTable as error:
        _pass_over(str(error))
        return None
