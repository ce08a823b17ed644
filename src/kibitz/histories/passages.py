"""What the readers share: cutting a file into hands, and reading amounts."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from kibitz.core.errors import KibitzError, quoted
from kibitz.games.poker.rules.options import MOST_CHIPS
from kibitz.histories.hand import CENTS

LONGEST_HAND = 2**16  # characters: some fifty times a usual hand


class Passage(NamedTuple):
    line: int  # of its first character, counted from 1
    text: str

    def check_length(self) -> None:
        if len(self.text) > LONGEST_HAND:
            raise KibitzError(f"This hand is too long: the limit is {LONGEST_HAND:,} characters.")


def passages(text: str, starts: Iterable[int]) -> Iterator[Passage]:
    """The text from each start to the next."""
    line, counted_to = 1, 0
    for start, end in pairwise([*starts, len(text)]):
        line, counted_to = line + text.count("\n", counted_to, start), start
        yield Passage(line, text[start:end].rstrip())


@lru_cache(maxsize=1024)
def whole_amount(number: Decimal, unit: str) -> int:
    scale = 100 if unit == CENTS else 1
    if not number.is_finite() or not 0 <= number <= MOST_CHIPS // scale:
        raise KibitzError(f"An amount must be from 0 to {MOST_CHIPS // scale:,}, not {quoted(number)}.")
    amount = round(number * scale)
    if amount != round(number * scale, 6):  # other programs write 0.1 + 0.2 as 0.30000000000000004
        raise KibitzError(f"{quoted(number)} is not a whole number of {unit}.")
    return amount


def other_game(name: str) -> KibitzError:
    return KibitzError(f"This hand is {name}, not five-card draw.")
