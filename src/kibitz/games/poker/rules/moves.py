"""Poker moves, and their text."""

import re
from functools import cache, lru_cache

from kibitz.core.cards import CARDS, RANKS, SUITS, Card, Cards, cards_in, mask_of, read_cards, tidy
from kibitz.core.errors import KibitzError, quoted
from kibitz.engine.moves import Move
from kibitz.games.poker.rules import kernels
from kibitz.games.poker.rules.hands.high import HAND_SIZE

FOLD, CHECK, CALL, PAT = map(Move, ("fold", "check", "call", "pat"))
ALL_IN, BARE_RAISE = SHORT_FORMS = Move("all in"), Move("raise")  # the deal spells these out

_PLAIN = {
    **{move.upper(): move for move in (FOLD, CHECK, CALL, PAT, ALL_IN, BARE_RAISE)},
    "STAND": CHECK,
    "SEE": CALL,
    "STAND PAT": PAT,
    "DRAW 0": PAT,
    "DRAW NONE": PAT,
    "ALLIN": ALL_IN,
    "BET": BARE_RAISE,
}
_RAISE = re.compile(r"(?:RAISE|BET) ?(?:TO )?(\d{1,15}|\d{1,3}(?: \d{3}){1,4})(?:\.0{0,2})?(?: CHIPS?)?")
_NEGATIVE = re.compile(r"[-−\u2010-\u2014]\s*\d")
_THROW = re.compile(r"(?:DRAW|DISCARD|THROW)\b ?(.*)")
_TIDY_THROW = re.compile(f"draw(?: [{RANKS}][{SUITS}]){{1,5}}")  # as a bot sends it, and so worth a short cut
_BLANKS = "0123456789"
_NAMES = [str(card).encode() for card in CARDS]
_CARDS = {str(card): card for card in CARDS}
_VERBS = {"fold": kernels.FOLD, "check": kernels.CHECK, "call": kernels.CALL, "raise": kernels.RAISE}


@lru_cache(maxsize=1024)
def raise_to(amount: int) -> Move:
    return Move("raise", amount=amount)


class _Throw(Move):
    """A draw that is only its text until asked for its cards: a view lists some thirty, and most go unread."""

    __slots__ = ()
    __new__ = str.__new__  # type: ignore[assignment]
    verb, amount = "draw", None

    @property
    def cards(self) -> tuple[Card, ...]:  # type: ignore[override]
        return tuple(map(_CARDS.__getitem__, self.split()[1:]))


def throw(cards: Cards) -> Move:
    return Move("draw", cards_in(cards)) if cards else PAT


def throws(hand: Cards, wild: Cards, ace_rule: bool) -> tuple[Move, ...]:
    """Every legal draw, the smallest first."""
    texts = _pattern(kernels.legal_throws(hand, wild, ace_rule))
    spelling = bytes.maketrans(_BLANKS.encode(), b"".join(map(_NAMES.__getitem__, cards_in(hand))))
    return (PAT, *map(_Throw, texts.translate(spelling).decode().splitlines()))


@cache
def _pattern(legal: int) -> bytes:
    """The draws, a line each, with two blanks for each card's rank and suit."""
    subsets = sorted((subset for subset in range(1, 2**HAND_SIZE) if legal >> subset & 1), key=int.bit_count)
    chosen = ([_BLANKS[2 * place :][:2] for place in range(HAND_SIZE) if subset >> place & 1] for subset in subsets)
    return "\n".join(f"draw {' '.join(cards)}" for cards in chosen).encode()


def encoded(move: Move) -> tuple[int, int]:
    """The verb and amount that the kernels take."""
    return _VERBS.get(move.verb, kernels.DRAW), move.amount or mask_of(move.cards)


def read_move(text: str) -> Move:
    if _TIDY_THROW.fullmatch(text):
        move: Move = _Throw(text)
        if list(cards := move.cards) == sorted(set(cards)):
            return move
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
