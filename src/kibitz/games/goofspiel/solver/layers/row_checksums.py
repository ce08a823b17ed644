"""A checksum and an error bound for each row of a table's file, so that one row can be checked alone."""

import hashlib
import struct
from itertools import pairwise

import numpy as np

from kibitz.core.jit import Array

SEAL = np.dtype([("error", "<f8"), ("checksum", "<u8")])


def seals_of(values: Array, starts: Array, errors: Array | float) -> Array:
    """What vouches for each of these rows in a file, so that one can be checked without reading the rest."""
    seals = np.empty(len(starts) - 1, SEAL)
    seals["error"] = errors
    rows = (values[start:end] for start, end in pairwise((starts - starts[0]).tolist()))
    seals["checksum"] = list(map(_checksum, rows, seals["error"].tolist()))
    return seals


def _checksum(row: Array, error: float) -> int:
    digest = hashlib.sha256(row.data)
    digest.update(struct.pack("<d", error))
    return int.from_bytes(digest.digest()[:8], "little")
