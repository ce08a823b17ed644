"""The table file: a signature, a JSON header, the arrays on 64-byte boundaries, and a SHA-256 of all that."""

import hashlib
import json
import mmap
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from kibitz.errors import KibitzError
from kibitz.games.goofspiel.solver.plan import Grid
from kibitz.games.goofspiel.solver.position import Variant
from kibitz.games.goofspiel.solver.table import Layer, Table
from kibitz.jit import Array
from kibitz.storage import clear_drafts, replacing

VERSION = 1
_SIGNATURE = b"KIBITZ-T"
_PREAMBLE = struct.Struct("<8sII")  # the signature, the version and the header's length
_ALIGNMENT = 64
_DIGEST = hashlib.sha256().digest_size


class UnusableTable(KibitzError):
    """A table file that is damaged, unreadable or too new."""


def write_table(table: Table, path: Path) -> None:
    clear_drafts(path.parent)
    digest = hashlib.sha256()
    with replacing(path) as file:
        for piece in _pieces(table):
            for part in piece, bytes(-len(piece) % _ALIGNMENT):
                digest.update(part)
                file.write(part)
        file.write(digest.digest())


def _arrays(layer: Layer) -> dict[str, Array]:
    named = {**layer.grid._asdict(), "values": layer.values, "floors": layer.floors, "steps": layer.steps}
    return {name: array for name, array in named.items() if array is not None}


def _pieces(table: Table) -> Iterator[bytes | memoryview]:
    layers = [
        {
            "cards": cards,
            "error": layer.error,
            "arrays": [[name, array.dtype.str, len(array)] for name, array in _arrays(layer).items()],
        }
        for cards, layer in table.layers.items()
    ]
    facts = {"variant": table.variant._asdict(), "prizes": table.prizes, "games": table.games, "layers": layers}
    header = json.dumps(facts).encode()
    yield _PREAMBLE.pack(_SIGNATURE, VERSION, len(header)) + header
    for layer in table.layers.values():
        for array in _arrays(layer).values():
            yield array.data.cast("B")


def read_table(path: Path) -> Table:
    """The table, mapped into memory, once every byte of it has been checked."""
    try:
        with path.open("rb") as file:
            content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        signature, version, length = _PREAMBLE.unpack_from(content)
        if signature != _SIGNATURE or hashlib.sha256(content[:-_DIGEST]).digest() != bytes(content[-_DIGEST:]):
            raise ValueError
        if version != VERSION:
            raise UnusableTable(f"The table {path} has version {version}, and we read {VERSION}. Upgrade Kibitz.")
        end = _PREAMBLE.size + length
        return _unpacked(json.loads(bytes(content[_PREAMBLE.size : end])), content, end)
    except OSError as error:
        raise UnusableTable(f"The table {path} cannot be read: {error.strerror}.") from error
    except (ValueError, LookupError, TypeError, struct.error):
        raise UnusableTable(f"The table {path} is damaged. Delete it, or solve again with --fresh.") from None


def _unpacked(facts: dict[str, Any], content: memoryview, end: int) -> Table:
    layers = {}
    for layer in facts["layers"]:
        arrays = {}
        for name, kind, count in layer["arrays"]:
            start = end + -end % _ALIGNMENT
            arrays[name] = np.frombuffer(content, kind, count, start)
            end = start + arrays[name].nbytes
        grid = Grid(*(arrays.pop(name) for name in Grid._fields))
        layers[layer["cards"]] = Layer(grid, error=layer["error"], **arrays)
    return Table(Variant(**facts["variant"]), tuple(facts["prizes"]), layers, facts["games"])
