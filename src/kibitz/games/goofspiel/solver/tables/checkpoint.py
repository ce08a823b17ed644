"""A long solve's table, written to its file as it is solved, so that the file is also the checkpoint.

A row counts as solved if its checksum fits it. Nothing else records progress, so the order of writes cannot matter.
"""

import gc
import logging
import os
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np
import psutil
from filelock import FileLock, Timeout

from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array
from kibitz.games.goofspiel.solver.layers.jobs import Rows
from kibitz.games.goofspiel.solver.layers.layer_store import blank_table
from kibitz.games.goofspiel.solver.layers.plan import Step
from kibitz.games.goofspiel.solver.layers.row_checksums import ROW_CHECKSUM, row_checksums
from kibitz.games.goofspiel.solver.layers.table import Layer, UnusableTable, ValueTable
from kibitz.games.goofspiel.solver.position import Position
from kibitz.games.goofspiel.solver.tables.files import CHECKSUMS, DIGEST_SIZE, TableFile, read_table, write_table

UNFINISHED = ".unfinished"
HEADROOM = 256 * 2**20  # what the tasks may map between two looks at the memory in use
_SECONDS_BETWEEN_SYNCS = 1  # all that a power cut can lose; a killed process loses only the rows in hand
_ROWS_BETWEEN_LOOKS = 32

_log = logging.getLogger(__name__)


def lock_of(path: Path) -> FileLock:
    """Whoever solves or removes a table holds this. The system frees it if they die."""
    return FileLock(path.with_name(f".{path.stem}.lock"))


@contextmanager
def solving_alone(path: Path) -> Iterator[bool]:
    """Yields whether it has had to wait for another solve."""
    lock, has_waited = lock_of(path), False
    with _writing(path):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            _log.warning("Another process is solving this table. Waiting for it to finish.")
            lock.acquire()
            has_waited = True
    try:
        yield has_waited
    finally:
        lock.release()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise KibitzError(
            f"Cannot write {path}: {error.strerror}. Make room and run the same command again: it keeps what is solved."
        ) from error


class Checkpoint:
    """It takes up an unfinished file of the same plan, or starts one. `memory` is the process's limit, in bytes."""

    def __init__(self, root: Position, steps: Sequence[Step], narrow: bool, path: Path, memory: int) -> None:
        self.narrow, self._goal, self._path, self._memory = narrow, path, path.with_suffix(UNFINISHED), memory
        self._blank = blank_table(root, steps, narrow)
        self._process, self._in_sync = psutil.Process(), threading.Lock()
        self._failure: KibitzError | None = None  # a lost write is reported once, perhaps to the syncing thread
        resumed = self._resumed()
        self._file = resumed or self._started()
        self._unsolved = {
            cards: self._missing_rows(cards) if resumed else np.ones(len(layer.grid.pairs), bool)
            for cards, layer in self._blank.layers.items()
        }

    def _resumed(self) -> TableFile | None:
        with suppress(UnusableTable):
            file = TableFile(self._path)
            if _shape(file.table()) == _shape(self._blank):
                return file
        return None

    def _started(self) -> TableFile:
        write_table(self._blank, self._path, blank=True)
        return TableFile(self._path)

    def _missing_rows(self, cards: int) -> Array:
        layer = self._file.layer(cards)
        missing = np.ones(len(layer.grid.pairs), bool)
        for row in range(len(missing)):
            missing[row] = not layer.is_whole(row)
            if row % _ROWS_BETWEEN_LOOKS == 0:
                self._keep_within_memory()
        return missing

    def unsolved(self, cards: int) -> Array:
        return self._unsolved[cards]

    def keep(self, cards: int, rows: Rows) -> None:
        first, end = rows.span
        starts, places = self._blank.layers[cards].grid.starts[first : end + 1], self._file.places
        checksums = row_checksums(rows.values, starts, rows.errors)
        with self._opened() as file:  # not through the map, where a full disk would kill the process
            file.seek(places[cards, "values"] + int(starts[0]) * rows.values.itemsize)
            file.write(rows.values.data)
            file.seek(places[cards, CHECKSUMS] + first * ROW_CHECKSUM.itemsize)
            file.write(checksums.tobytes())
        self._keep_within_memory()

    def layer(self, cards: int) -> Layer:
        return self._file.layer(cards)

    def finish(self) -> ValueTable:
        with self._opened() as file:
            file.seek(-DIGEST_SIZE, os.SEEK_END)
            file.write(self._file.digest())
            file.flush()
            os.fsync(file.fileno())
        mapped = weakref.ref(self._file.content)
        del self._file  # Windows will not rename a file that is mapped or open
        if mapped() is not None:
            gc.collect()
        with _writing(self._goal), self._in_sync:
            self._path.replace(self._goal)
        return read_table(self._goal)

    @contextmanager
    def syncing(self) -> Iterator["Checkpoint"]:
        """Meanwhile a thread of its own sends what is written to the disk, so that no task waits for that."""

        def sync() -> None:
            while not over.wait(_SECONDS_BETWEEN_SYNCS):
                try:
                    with self._in_sync, self._opened() as file:
                        os.fsync(file.fileno())
                except KibitzError as error:
                    self._failure = error

        over = threading.Event()
        threading.Thread(target=sync, daemon=True).start()
        try:
            yield self
        finally:
            over.set()

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        if self._failure:
            raise self._failure
        with _writing(self._path), self._path.open("r+b") as file:
            yield file

    def _keep_within_memory(self) -> None:
        if self._process.memory_info().rss > self._memory - HEADROOM:
            self._file.release()


def _shape(table: ValueTable) -> list[object]:
    layers = [
        (cards, layer.values.dtype, len(layer.values), [hash(part.tobytes()) for part in _frame(layer)])
        for cards, layer in table.layers.items()
    ]
    return [table.variant, table.prizes, table.games, layers]


def _frame(layer: Layer) -> list[Array]:
    return [part for part in (*layer.grid, layer.floors, layer.steps) if part is not None]
