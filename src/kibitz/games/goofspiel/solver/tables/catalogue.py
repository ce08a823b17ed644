"""The tables that are stored: listing, verifying and removing them."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np
from filelock import Timeout

from kibitz.core.errors import KibitzError, unknown
from kibitz.core.machine import Progress
from kibitz.core.storage import disk_used
from kibitz.games.goofspiel.solver.layers.table import UnusableTable, ValueTable, damaged
from kibitz.games.goofspiel.solver.tables import library
from kibitz.games.goofspiel.solver.tables.checkpoint import UNFINISHED, lock_of
from kibitz.games.goofspiel.solver.tables.files import TableFile, read_table

Kind = Literal["book", "game", "unfinished", "ending"]


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    kind: Kind
    path: Path
    size: int  # bytes on disk
    stored: float  # the share of its values
    error_bound: float | None  # in points, or in the chance to win; None unless it is finished and sound
    problem: str | None


def entries(names: Sequence[str] = ()) -> list[Entry]:
    """Those named, or all. The values are not read: `verified` does that."""
    files = _files()
    wanted = [known for name in names for known in _named(name, files)] if names else files
    return [_entry(name, *files[name]) for name in dict.fromkeys(wanted)]


def _files() -> dict[str, tuple[Kind, Path]]:
    places: list[tuple[Kind, Path, str, str]] = [
        ("book", library.BOOKS, "*.table", "books/{}"),
        ("game", library.folder(), "*.table", "{}"),
        ("unfinished", library.folder(), f"*{UNFINISHED}", f"{{}}{UNFINISHED}"),
        ("ending", library.endings(), "*.table", "endings/{}"),
    ]
    return {
        name.format(path.stem): (kind, path)
        for kind, folder, pattern, name in places
        for path in sorted(folder.glob(pattern))
    }


def _named(name: str, files: dict[str, tuple[Kind, Path]]) -> list[str]:
    """A table goes by its name or its path, and `endings` and `books` stand for all of those."""
    plain = name.strip().lower().removesuffix(".table").rstrip("/")
    found = [known for known, (_, path) in files.items() if plain in (known, known.split("/")[0]) or name == str(path)]
    found = found or [known for known in files if known == plain + UNFINISHED]
    if not found and plain != "endings":
        raise unknown("table", name, files)
    return found


def _entry(name: str, kind: Kind, path: Path) -> Entry:
    try:
        if kind == "unfinished":
            return Entry(name, kind, path, disk_used(path), _share_stored(TableFile(path).table()), None, None)
        table = read_table(path)
    except UnusableTable as error:
        return Entry(name, kind, path, disk_used(path), 0.0, None, str(error))
    error_bound = max(layer.error for layer in table.layers.values()) / (2 if table.variant.win else 1)
    return Entry(name, kind, path, disk_used(path), 1.0, error_bound, None)


def _share_stored(table: ValueTable) -> float:
    stored = sum(
        int(np.diff(layer.grid.starts)[layer.checksums["checksum"] != 0].sum())
        for layer in table.layers.values()
        if layer.checksums is not None
    )
    return stored / sum(len(layer.values) for layer in table.layers.values())


def verified(entry: Entry, progress: Progress) -> Entry:
    """After every value has been read. An unfinished table's rows are checked when its solve is taken up."""
    if entry.problem or entry.kind == "unfinished" or TableFile(entry.path).is_sound(progress):
        return entry
    return replace(entry, error_bound=None, problem=str(damaged(entry.path)))


def remove(chosen: Sequence[Entry]) -> None:
    """All of them, or none if any is shipped or is being solved."""
    if shipped := [entry.name for entry in chosen if entry.kind == "book"]:
        raise KibitzError(f"{shipped[0]} is part of Kibitz, and stays. Name only tables that were solved here.")
    try:
        with ExitStack() as locks:
            for entry in chosen:
                if entry.kind == "unfinished":
                    locks.enter_context(lock_of(entry.path).acquire(blocking=False))
            for entry in chosen:
                entry.path.unlink(missing_ok=True)
    except Timeout:
        raise KibitzError(f"{entry.name} is being solved. Stop that solve first.") from None
    except OSError as error:
        raise KibitzError(f"Cannot remove {entry.path}: {error.strerror}.") from error
