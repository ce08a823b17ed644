"""Results go to standard output, and everything else to standard error. Nothing printed is read as markup."""

import csv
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
    csv.writer(sys.stdout, lineterminator="\n").writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell


def complain(message: str) -> None:
    aside.print(printable(message), style="red", soft_wrap=True)
