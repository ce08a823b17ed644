"""Poker moves, and their text."""

import re
from functools import lru_cache

import numpy as np

from kibitz.cards import Cards, cards_in, mask_of, read_cards, tidy
from kibitz.engine.moves import Move
from kibitz.errors import KibitzError, quoted
from kibitz.games.poker import kernels
from kibitz.games.poker.hands import HAND_SIZE

FOLD, CHECK, CALL, PAT = map(Move, ("fold", "check", "call", "pat"))
ALL_IN, BARE_RAISE = Move("all in"), Move("raise")  # short forms, which the deal spells out

_PLAIN = {
    **{move.upper(): move for move in (FOLD, CHECK, CALL, PAT, ALL_IN, BARE_RAISE)},
    "STAND": CHECK, "SEE": CALL, "STAND PAT": PAT, "DRAW 0": PAT, "DRAW NONE": PAT,
    "ALLIN": ALL_IN, "BET": BARE_RAISE,
}
_RAISE = re.compile(r"(?:RAISE|BET) ?(?:TO )?(\d{1,15}|\d{1,3}(?: \d{3}){1,4})(?:\.0*)?(?: CHIPS?)?")
_NEGATIVE = re.compile(r"[-−]\s*\d")
_THROW = re.compile(r"(?:DRAW|DISCARD|THROW)\b ?(.*)")
_VERBS = {"fold": kernels.FOLD, "check": kernels.CHECK, "call": kernels.CALL, "raise": kernels.RAISE}


@lru_cache(maxsize=1024)
def raise_to(amount: int) -> Move:
    return Move("raise", amount=amount)


@lru_cache(maxsize=2**15)
def throw(cards: Cards) -> Move:
    return Move("draw", cards_in(cards)) if cards else PAT


def throws(hand: Cards, wild: Cards, ace_rule: bool) -> tuple[Move, ...]:
    found = np.empty(2**HAND_SIZE, np.int64)
    return tuple(map(throw, found[: kernels.list_throws(hand, wild, ace_rule, found)].tolist()))


def encoded(move: Move) -> tuple[int, int]:
    """The verb and amount that the kernels take."""
    return _VERBS.get(move.verb, kernels.DRAW), move.amount or mask_of(move.cards)


def read_move(text: str) -> Move:
    words = tidy(text)
    if words in _PLAIN:
        return _PLAIN[words]
    if (found := _RAISE.fullmatch(words)) and not _NEGATIVE.search(text):
        return raise_to(int(found[1].replace(" ", "")))
    if words.startswith(("RAISE", "BET")):
        raise KibitzError("A raise names the whole number of chips that your bet comes to, as in `raise 10`.")
    if found := _THROW.fullmatch(words):
        if not found[1] or found[1].isdecimal():
            raise KibitzError("Name the cards to throw, as in `draw 2C 3D`, or type `pat` to keep them all.")
        return throw(mask_of(read_cards(found[1])))
    raise KibitzError(
        f"{quoted(text.strip())} is not a poker move. "
        "Bet with `check`, `call`, `fold` or `raise 10`, and draw with `pat` or `draw 2C 3D`."
    )
