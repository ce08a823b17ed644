"""Goofspiel's options and presets, and its cards as text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kibitz.core.cards import as_text, tidy
from kibitz.core.errors import KibitzError, quoted
from kibitz.engine.option_types import OneOf, OptionType, Whole
from kibitz.engine.options import MOST_DEALS, Options, option

MOST_CARDS = 13
TIES = ("discard", "carry", "split")
PRESETS = {"ross": {}, "sheldon": {"goal": "win"}, "grossman": {"ties": "carry", "goal": "win"}}

_LETTERS = {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13}
_TWO_JOINED = re.compile(r"(?<![\w–-])(\d\d?)[–-](\d\d?)(?![\w–-])")


def read_numbers(cards: str | Sequence[object]) -> tuple[int, ...]:
    """Goofspiel cards as people write them: numbers, or A, J, Q and K, with or without a suit."""
    text, numbers = as_text(cards), []
    for pair in _TWO_JOINED.finditer(text):
        if abs(int(pair[1]) - int(pair[2])) > 1:
            raise KibitzError(f"{quoted(pair[0])} could be two cards or a run. List each card, with commas between.")
    for word in tidy(text).split():
        rank = word.strip("CDHS")
        if rank not in _LETTERS and not (rank.isdecimal() and len(rank) < 10):
            raise KibitzError(f"{quoted(word)} is not a Goofspiel card. Write a number, or A, J, Q or K.")
        numbers.append(_LETTERS.get(rank) or int(rank))
    return tuple(numbers)


class _PrizeOrder(OptionType):
    wanted = "random, descending, ascending or a list of the prizes"
    _named = OneOf("random", "descending", "ascending")

    def read(self, value: object) -> str | tuple[int, ...]:
        try:
            return read_numbers(as_text(value)) or self._named.read(value)
        except KibitzError:
            return self._named.read(value)


PRIZE_ORDER = _PrizeOrder()


@dataclass(frozen=True, kw_only=True)
class GoofspielOptions(Options):
    players: int = option(2, Whole(2, 3), "Seats at the table.")
    deals: int = option(1, Whole(1, MOST_DEALS), "Games in the match, whose points add up.")
    cards: int = option(MOST_CARDS, Whole(1, MOST_CARDS), "Cards in a hand.")
    ties: str = option("discard", OneOf(*TIES), "What becomes of a prize when all bids tie.")
    order: str | tuple[int, ...] = option("random", PRIZE_ORDER, "The order in which the prizes turn up.")
    values: str = option("ranked", OneOf("ranked", "equal"), "A prize is worth its rank, or every round is worth 1.")
    goal: str = option("margin", OneOf("margin", "win"), "What the bots and the coach play for.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.order, tuple) and sorted(self.order) != list(range(1, self.cards + 1)):
            raise KibitzError(f'"order" must list each prize from 1 to {self.cards} once. Mend it, or set "cards".')

    @property
    def known_order(self) -> tuple[int, ...] | None:
        """The prize cards in the order that everyone knows, or None if they are shuffled."""
        ranks = tuple(range(1, self.cards + 1))
        if isinstance(self.order, tuple):
            return self.order
        return {"ascending": ranks, "descending": ranks[::-1]}.get(self.order)

    def worth(self, prize: int) -> int:
        return prize if self.values == "ranked" else 1
