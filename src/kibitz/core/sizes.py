"""Amounts of memory and disk, as people read and type them."""

import math
import re

from kibitz.core.errors import KibitzError, quoted

_SIZE = re.compile(r"(\d{1,15}(?:\.\d{0,15})?|\.\d{1,15}) *([kmgt])(i?)b?")
_LEAST_BARE_NUMBER = 10**6  # below this, the unit was surely forgotten


def readable_size(size: int) -> str:
    if size < 1e6:
        return f"{math.ceil(size / 1e3)} kB"
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{math.ceil(size / 1e6)} MB"


def read_size(value: object) -> int:
    """Bytes, from a number of them or from text such as `4GB`, `4 g` or `512 MiB`."""
    text = str(value).strip().lower()
    if (match := _SIZE.fullmatch(text)) and float(match[1]):
        unit: int = (1024 if match[3] else 1000) ** ("kmgt".index(match[2]) + 1)
        return math.ceil(float(match[1]) * unit)
    if re.fullmatch(r"\d{1,18}(\.0)?", text) and float(text) >= _LEAST_BARE_NUMBER:
        return int(float(text))
    raise KibitzError(f"The memory limit needs a number and a unit, such as 4GB or 800MB, not {quoted(value)}.")
