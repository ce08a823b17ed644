"""What every text format shares: its encodings, and the limits on its size and depth."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, TypeGuard

import chardet

from kibitz.core.errors import KibitzError
from kibitz.core.storage import read_bytes

LARGEST_FILE = 64 * 2**20
DEEPEST = 16  # levels of lists and tables; our own formats use five
TOO_DEEP = f"This is nested too deeply: the limit is {DEEPEST} levels."
_LONGEST_PATH = 4096
_HOLDERS = list, dict
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "cp1252",
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
)
_ODD_SPACING = {"\ufeff": "", "\u00a0": " ", "\r\n": "\n", "\r": "\n"}  # joined files have byte-order marks inside

Source = str | bytes | PathLike[str]


def text_of(source: Source) -> str:
    """A file, its bytes or its text, as text with plain line ends. A `str` of one line, unless JSON, is a path."""
    if is_path(source):
        source = read_bytes(Path(source), LARGEST_FILE)
    if not isinstance(source, str | bytes):
        raise KibitzError(f"Give a file's name, its text or its bytes, not {type(source).__name__}.")
    if len(source) > LARGEST_FILE:
        raise KibitzError(f"This is too large: the limit is {LARGEST_FILE // 2**20} MB.")
    text = _decoded(source) if isinstance(source, bytes) else source
    for odd, usual in _ODD_SPACING.items():
        text = text.replace(odd, usual)
    return unicodedata.normalize("NFC", text)


def is_json(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n").startswith("{")


def is_path(source: object) -> TypeGuard[str | PathLike[str]]:
    if not isinstance(source, str):
        return isinstance(source, PathLike)
    return not is_json(source) and "\n" not in source and "\r" not in source and len(source) <= _LONGEST_PATH


def _decoded(content: bytes) -> str:
    found = chardet.detect(content.rstrip(b"\0"), include_encodings=_ENCODINGS, max_bytes=LARGEST_FILE)
    if (encoding := (found["encoding"] or "utf-8").lower()).startswith("utf"):
        return content.decode(encoding, errors="replace")
    import ftfy  # slow to import, and seldom needed

    lines = content.decode("sloppy-windows-1252").split("\n")  # parts may be UTF-8, if files were cut or joined
    return "\n".join(line if line.isascii() else ftfy.fix_encoding(line) for line in lines)


def parsed(text: str, parse: Callable[[str], object]) -> object:
    """What `parse` makes of the text, unless that is nested too deeply."""
    try:
        document = parse(text)
    except RecursionError:
        raise KibitzError(TOO_DEEP) from None
    level = [document]
    for _ in range(DEEPEST):
        level = [inner for outer in level for inner in _members(outer) if isinstance(inner, _HOLDERS)]
        if not level:
            return document
    raise KibitzError(TOO_DEEP)


def _members(holder: object) -> Iterable[object]:
    return holder.values() if isinstance(holder, dict) else holder if isinstance(holder, list) else ()


def lower_keys(fields: Mapping[str, Any]) -> dict[str, Any]:
    lowered = {name.strip().lower(): value for name, value in fields.items()}
    if len(lowered) < len(fields):
        raise KibitzError("A field is given twice, in different capitals. Keep one.")
    return lowered
