"""Results go to standard output, and everything else to standard error. Nothing printed is read as markup."""

import csv
import io
import json
import sys
from collections.abc import Iterable

from rich.console import Console

from kibitz.core.errors import printable

out = Console(markup=False, highlight=False, emoji=False)
aside = Console(stderr=True, markup=False, highlight=False, emoji=False)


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
