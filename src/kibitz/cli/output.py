"""Results go to standard output, and everything else to standard error. Nothing printed is read as markup."""

import json

from rich.console import Console

from kibitz.errors import printable

out = Console(markup=False, highlight=False, emoji=False)
aside = Console(stderr=True, markup=False, highlight=False, emoji=False)


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def complain(message: str) -> None:
    aside.print(printable(message), style="red", soft_wrap=True)
