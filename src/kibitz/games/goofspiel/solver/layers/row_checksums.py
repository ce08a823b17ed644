"""A checksum and an error bound for each row of a table's file, so that one row can be checked alone."""

import hashlib
import struct
from itertools import pairwise

import numpy as np

from kibitz.core.jit import Array

ROW_CHECKSUM = np.dtype([("error", "<f8"), ("checksum", "<u8")])


def row_checksums(values: Array, starts: Array, errors: Array | float) -> Array:
    """What vouches for each of these rows in a file, so that one can be checked without reading the rest."""
    checksums = np.empty(len(starts) - 1, ROW_CHECKSUM)
    checksums["error"] = errors
    rows = (values[start:end] for start, end in pairwise((starts - starts[0]).tolist()))
    checksums["checksum"] = list(map(_checksum, rows, checksums["error"].tolist()))
    return checksums


def _checksum(row: Array, error: float) -> int:
    digest = hashlib.sha256(row.data)
    digest.update(struct.pack("<d", error))
    return int.from_bytes(digest.digest()[:8], "little")
