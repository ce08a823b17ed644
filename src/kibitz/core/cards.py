"""Playing cards, sets of them as bitmasks, and their text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice
from typing import TypeAlias

from kibitz.core.errors import KibitzError, quoted, spelled

RANKS = "23456789TJQKA"
SUITS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")

Cards: TypeAlias = int  # a set of cards: bit n stands for card n
ONE_SUIT: Cards = (1 << len(RANKS)) - 1
WHOLE_DECK: Cards = (1 << 52) - 1

_NAMES = (*(rank + suit for suit in SUITS for rank in RANKS), "X1", "X2")
LONGEST_TEXT = 1000


class Card(int):
    """A card is the number `13 * suit + rank`, from 0 (2C) to 51 (AS). The jokers are 52 and 53."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        """0 for a two, up to 12 for an ace."""
        return self % 13

    @property
    def suit(self) -> int:
        """0 to 3 for clubs, diamonds, hearts and spades; 4 for a joker."""
        return self // 13

    def __repr__(self) -> str:
        return _NAMES[self]

    def __format__(self, spec: str) -> str:
        return format(_NAMES[self], spec)

    def __bool__(self) -> bool:
        return True  # or the two of clubs would pass for "no card"


CARDS = tuple(Card(number) for number in range(len(_NAMES)))
DECK, JOKERS = CARDS[:52], CARDS[52:]

_BY_NAME = dict(zip(_NAMES, CARDS, strict=True))
_SPELLINGS = str.maketrans(SUIT_SIGNS + "♧♢♡♤İ", SUITS * 2 + "I", "\ufeff\ufe0e\ufe0f\u200b")
_SEPARATORS = re.compile(r"[\s,;/|\[\](){}'\"`\u2010-\u2014\u2018-\u201e-]+")  # with typeset dashes and quotes
_SPLIT_CARD = re.compile(rf"\b(?:(?:10|[{RANKS}]) [{SUITS}]|[{SUITS}] (?:10|[{RANKS}]))\b")


def tidy(text: str) -> str:
    """Typed text in capitals, with single spaces for its separators and letters for its suit signs."""
    if len(text) > LONGEST_TEXT:
        raise KibitzError(f"That text is too long: the limit is {LONGEST_TEXT:,} characters.")
    words = _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", text).translate(_SPELLINGS).upper()).strip()
    return _SPLIT_CARD.sub(lambda card: card[0].replace(" ", ""), words)


def read_cards(cards: str | Iterable[object]) -> tuple[Card, ...]:
    """Cards as people write them (`QS 10d`, `Q♠,♦10`, `AsKd`), or any iterable of cards. None may come twice."""
    found = sum(map(_read_word, tidy(as_text(cards)).replace("10", "T").split()), ())
    if len(set(found)) < len(found):
        again = next(card for place, card in enumerate(found) if card in found[:place])
        raise KibitzError(f"{again} is listed twice. There is only one of each card.")
    return found


@lru_cache(maxsize=256)
def _read_word(word: str) -> tuple[Card, ...]:
    pairs = (word[start : start + 2] for start in range(0, len(word), 2))
    try:
        return tuple(_BY_NAME[pair if pair in _BY_NAME else pair[::-1]] for pair in pairs)
    except KeyError:
        raise KibitzError(f"{quoted(word)} is not a card. Write a rank, then a suit: 2C, TD, QS, AH.") from None


def as_text(items: object) -> str:
    """Text as it is, and a collection as its items with spaces between, up to more than `tidy` takes."""
    if not isinstance(items, str) and isinstance(items, Iterable):
        return " ".join(map(spelled, islice(items, LONGEST_TEXT)))
    return spelled(items)


def mask_of(cards: Iterable[int]) -> Cards:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def cards_in(mask: Cards) -> tuple[Card, ...]:
    """The cards of a set, by suit and then by rank."""
    return (
        _few_cards(mask & ONE_SUIT)
        + _few_cards(mask & ONE_SUIT << 13)
        + _few_cards(mask & ONE_SUIT << 26)
        + _few_cards(mask >> 39 << 39)
    )


@cache
def _few_cards(mask: Cards) -> tuple[Card, ...]:
    return tuple(card for card in CARDS if mask >> card & 1)
