"""The table file: a signature, a JSON header, the arrays on 64-byte boundaries, and a SHA-256.

The values are left out of that digest, as they may run to many gigabytes. Each row has a checksum instead.
"""

import hashlib
import json
import mmap
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from kibitz.core.jit import Array
from kibitz.core.machine import Progress
from kibitz.core.storage import clear_partial_files, replacing
from kibitz.games.goofspiel.solver.layers.plan import Grid
from kibitz.games.goofspiel.solver.layers.row_checksums import ROW_CHECKSUM, row_checksums
from kibitz.games.goofspiel.solver.layers.table import Layer, UnusableTable, ValueTable, damaged
from kibitz.games.goofspiel.solver.position import Variant

VERSION = 2
CHECKSUMS = "seals"  # what a file's header calls a layer's row checksums
DIGEST_SIZE = hashlib.sha256().digest_size
_SIGNATURE = b"KIBITZ-T"
_PREAMBLE = struct.Struct("<8sII")  # the signature, the version and the header's length
_ALIGNMENT = 64
_ROWS_BETWEEN_RELEASES = 64


def write_table(table: ValueTable, path: Path, blank: bool = False) -> None:
    """A `blank` file has room for the values, but neither them nor their checksums."""
    layers = {cards: _arrays(layer, blank) for cards, layer in table.layers.items()}
    contents = [
        {"cards": cards, "arrays": [[name, array.dtype.str, len(array)] for name, array in arrays.items()]}
        for cards, arrays in layers.items()
    ]
    facts = {"variant": table.variant._asdict(), "prizes": table.prizes, "games": table.games, "layers": contents}
    header = json.dumps(facts).encode()
    clear_partial_files(path.parent)
    with replacing(path) as file:
        digest = hashlib.sha256()

        def write_digested(part: bytes) -> None:
            digest.update(part)
            file.write(part)

        write_digested(_PREAMBLE.pack(_SIGNATURE, VERSION, len(header)) + header)
        for name, array in (entry for arrays in layers.values() for entry in arrays.items()):
            write_digested(bytes(-file.tell() % _ALIGNMENT))
            if name != "values":
                write_digested(array.tobytes())
            elif blank:
                file.seek(array.nbytes, os.SEEK_CUR)
            else:
                file.write(array.data)
        file.write(bytes(DIGEST_SIZE) if blank else digest.digest())


def _arrays(layer: Layer, blank: bool) -> dict[str, Array]:
    checksums = (
        np.zeros(len(layer.grid.pairs), ROW_CHECKSUM)
        if blank
        else row_checksums(layer.values, layer.grid.starts, layer.error)
    )
    named = {**layer.grid._asdict(), "floors": layer.floors, "steps": layer.steps, CHECKSUMS: checksums}
    return {name: array for name, array in named.items() if array is not None} | {"values": layer.values}


def read_table(path: Path) -> ValueTable:
    """The table, mapped into memory. All is checked now but the values, whose rows are checked as they are used."""
    file = TableFile(path)
    if file.digest() != file.content[-DIGEST_SIZE:]:
        raise damaged(path)
    return file.table()


class TableFile:
    """A file's parts, taken on trust."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.places: dict[tuple[int, str], int] = {}  # where each layer's arrays start
        self._layers: dict[int, dict[str, Any]] = {}
        with self._reading():
            with path.open("rb") as file:
                self.content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            signature, self._version, length = _PREAMBLE.unpack_from(self.content)
            if signature != _SIGNATURE or not self._version:
                raise ValueError
            if self._version > VERSION:
                raise UnusableTable(
                    f"The table {path} is damaged, or is of version {self._version}, and we read up to {VERSION}. "
                    f"Upgrade Kibitz."
                )
            self._facts = json.loads(self.content[_PREAMBLE.size : _PREAMBLE.size + length])
            self._find_arrays(_PREAMBLE.size + length)

    def _find_arrays(self, end: int) -> None:
        for layer in self._facts["layers"]:
            self._layers[layer["cards"]] = arrays = {"error": layer.get("error")}
            for name, kind, count in layer["arrays"]:
                self.places[layer["cards"], name] = start = end + -end % _ALIGNMENT
                arrays[name] = array = np.frombuffer(
                    self.content, ROW_CHECKSUM if name == CHECKSUMS else kind, count, start
                )
                end = start + array.nbytes
        if len(self.content) < end + DIGEST_SIZE:
            raise ValueError

    def digest(self) -> bytes:
        """What a finished file ends with. In version 1 it covers the values too, and there are no checksums."""
        digest, start, content = hashlib.sha256(), 0, memoryview(self.content)
        for (cards, name), place in self.places.items():
            if name == "values" and self._version > 1:
                digest.update(content[start:place])
                start = place + self._layers[cards][name].nbytes
        digest.update(content[start:-DIGEST_SIZE])
        return digest.digest()

    def layer(self, cards: int) -> Layer:
        with self._reading():
            parts = dict(self._layers[cards])
            if (checksums := parts.pop(CHECKSUMS, None)) is not None:
                parts["error"] = float(checksums["error"].max())
            return Layer(Grid(*(parts.pop(name) for name in Grid._fields)), checksums=checksums, **parts)

    def table(self) -> ValueTable:
        with self._reading():
            facts, layers = self._facts, {cards: self.layer(cards) for cards in self._layers}
            return ValueTable(Variant(**facts["variant"]), tuple(facts["prizes"]), layers, facts["games"], self.path)

    def is_sound(self, progress: Progress = lambda _share: None) -> bool:
        """Reads every value."""
        table, done = self.table(), 0
        for layer in table.layers.values():
            for row in range(len(layer.grid.pairs)):
                if not layer.is_whole(row):
                    return False
                if row % _ROWS_BETWEEN_RELEASES == 0:
                    self.release()
                    progress((done + int(layer.grid.starts[row]) * layer.values.itemsize) / table.size)
            done += layer.values.nbytes
        return True

    def release(self) -> None:
        """Give back the mapped pages. They stay in the system's cache while it has no better use for the room."""
        if hasattr(mmap, "MADV_DONTNEED"):
            self.content.madvise(mmap.MADV_DONTNEED)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnusableTable(f"The table {self.path} cannot be read: {error.strerror}.") from error
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, struct.error):
            raise damaged(self.path) from None
