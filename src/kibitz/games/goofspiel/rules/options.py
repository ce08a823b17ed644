"""Goofspiel's options and presets, and its cards as text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kibitz.core.cards import as_text, tidy
from kibitz.core.errors import KibitzError, quoted
from kibitz.engine.option_types import OneOf, OptionType, OrNone, Several, Whole
from kibitz.engine.options import MOST_DEALS, Options, option

MOST_CARDS, MOST_PLAYERS, MOST_WORTH = 13, 6, 10_000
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


class _Values(OptionType):
    wanted = f"ranked, equal or a list of up to {MOST_CARDS} whole numbers from 1 to {MOST_WORTH:,}"

    def read(self, value: object) -> str | tuple[int, ...]:
        try:
            return OneOf("ranked", "equal").read(value)
        except ValueError:
            return Several(Whole(1, MOST_WORTH), 1, MOST_CARDS).read(value)


class _Hands(OptionType):
    wanted = f"each seat's cards from 1 to {MOST_CARDS}, as in 1,2,3/2,3,4"

    def read(self, value: object) -> tuple[tuple[int, ...], ...]:
        parts = value if isinstance(value, list | tuple) else re.split("[/;|]", as_text(value))
        hands = tuple(tuple(sorted(read_numbers(as_text(part)))) for part in parts[: MOST_PLAYERS + 1])
        if len(hands) < 2 or not all(hand and hand[0] >= 1 and hand[-1] <= MOST_CARDS for hand in hands):
            raise ValueError
        if any(len(set(hand)) < len(hand) for hand in hands):
            raise KibitzError('A hand in "bid_cards" lists a card twice. There is only one of each.')
        return hands


PRIZE_ORDER = _PrizeOrder()


@dataclass(frozen=True, kw_only=True)
class GoofspielOptions(Options):
    players: int = option(2, Whole(2, MOST_PLAYERS), "Seats at the table.")
    deals: int = option(1, Whole(1, MOST_DEALS), "Games in the match, whose points add up.")
    cards: int = option(MOST_CARDS, Whole(1, MOST_CARDS), "Cards in a hand.")
    ties: str = option("discard", OneOf(*TIES), "What becomes of a prize when all bids tie.")
    order: str | tuple[int, ...] = option("random", PRIZE_ORDER, "The order in which the prizes turn up.")
    values: str | tuple[int, ...] = option("ranked", _Values(), "A prize is worth its rank, or 1, or as listed.")
    goal: str = option("margin", OneOf("margin", "win"), "What the bots and the coach play for.")
    bid_cards: tuple[tuple[int, ...], ...] | None = option(None, OrNone(_Hands()), "The hands, if they differ.")
    bids: str = option("shown", OneOf("shown", "hidden"), "Hidden: players learn only who won each round.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.order, tuple) and sorted(self.order) != list(range(1, self.cards + 1)):
            raise KibitzError(f'"order" must list each prize from 1 to {self.cards} once. Mend it, or set "cards".')
        if isinstance(self.values, tuple) and len(self.values) != self.cards:
            raise KibitzError(f'"values" needs one number for each of the {self.cards} cards, not {len(self.values)}.')
        if self.bid_cards and [*map(len, self.bid_cards)] != [self.cards] * self.players:
            raise KibitzError(f'"bid_cards" needs {self.cards} cards for each of the {self.players} seats. Mend it.')

    @property
    def hands(self) -> tuple[tuple[int, ...], ...]:
        """Each seat's cards as a game begins."""
        return self.bid_cards or (tuple(range(1, self.cards + 1)),) * self.players

    @property
    def worths(self) -> tuple[int, ...]:
        """Of all the prizes: in their order if that is known, or else ascending."""
        order = self.known_order
        return tuple(map(self.worth, order) if order else sorted(map(self.worth, range(1, self.cards + 1))))

    @property
    def is_shuffled(self) -> bool:
        """Whether chance has a part in the game."""
        return self.known_order is None and self.values != "equal"

    @property
    def known_order(self) -> tuple[int, ...] | None:
        """The prize cards in the order that everyone knows, or None if they are shuffled."""
        if isinstance(self.order, tuple):
            return self.order
        if self.order == "random":
            return None
        return tuple(sorted(range(1, self.cards + 1), reverse=self.order == "descending"))

    def worth(self, prize: int) -> int:
        return self.values[prize - 1] if isinstance(self.values, tuple) else prize if self.values == "ranked" else 1

    def prizes_worth(self, worths: Iterable[int]) -> tuple[int, ...]:
        """A prize card for each of these. Of those that are worth the same, the last to come are taken."""
        left, found = list(self.known_order or range(1, self.cards + 1)), list[int]()
        for worth in reversed([*worths]):
            if not (alike := [card for card in left if self.worth(card) == worth]):
                raise KibitzError(f"There are not so many prizes worth {worth}. Name each by what it is worth.")
            left.remove(alike[-1])
            found.insert(0, alike[-1])
        return tuple(found)

    def rank_of(self, worth: int) -> int:
        """A prize's place among them all, from 1 for the least."""
        return 1 + sum(other < worth for other in self.values) if isinstance(self.values, tuple) else worth
