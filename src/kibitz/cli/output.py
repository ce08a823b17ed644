"""Results go to standard output, and everything else to standard error. Nothing printed is read as markup."""

import codecs
import csv
import io
import json
import sys
from collections.abc import Iterable

from rich.console import Console

from kibitz.core.cards import SUIT_SIGNS, SUITS
from kibitz.core.errors import printable

_SPELT_OUT = str.maketrans(dict(zip(SUIT_SIGNS, SUITS, strict=True)) | {"±": "+/-"})

out = Console(markup=False, highlight=False, emoji=False)
aside = Console(stderr=True, markup=False, highlight=False, emoji=False)


def make_do_with_any_console() -> None:
    """One that cannot show a sign, as when Windows redirects the output, gets letters for it."""
    codecs.register_error("kibitz", _in_ascii)
    for stream, errors in (sys.stdout, "kibitz"), (sys.stderr, "kibitz"), (sys.stdin, "replace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end].translate(_SPELT_OUT)) or "?", error.end


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_csv(rows: Iterable[Iterable[object]]) -> None:
    sys.stdout.write(csv_text(rows))


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula, and a terminal would obey control characters."""
    if not isinstance(cell, str):
        return cell
    return "'" * printable(cell).lstrip().startswith(tuple("=+-@")) + printable(cell)


def complain(message: str) -> None:
    aside.print(printable(message), style="red", soft_wrap=True)
