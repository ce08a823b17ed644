"""A view of a hand typed in from a real table. The player is seat 0."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from kibitz.core.cards import JOKERS, read_cards
from kibitz.core.errors import KibitzError, counted
from kibitz.engine.moves import Event
from kibitz.engine.option_types import Whole
from kibitz.games.gin.rules import kernels
from kibitz.games.gin.rules.grid import cards_on, grid_of
from kibitz.games.gin.rules.match import RULES
from kibitz.games.gin.rules.options import HAND_SIZE, LAST_CARDS, GinOptions
from kibitz.games.gin.rules.state import TURN_UP, known_state, listed_moves
from kibitz.games.gin.rules.view import GinView, Pile

QUESTIONS = {
    "hand": "Your ten cards, or eleven if you are to discard.",
    "upcard": "The top of the discard pile.",
    "taken": "Which of your eleven cards you have just taken from the pile, if any.",
    "i_threw": "Your discards that lie deeper in the pile.",
    "they_threw": "Your opponent's discards that lie deeper in the pile, oldest first.",
    "they_took": "The cards that your opponent took from the pile and still holds.",
    "first_upcard": "The card that began the discard pile, where it sets the knock limit or doubles the deal.",
    "stock": "How many cards are left in the stock, if you cannot name all of the pile.",
}
LABELS = {
    "hand": "Your hand",
    "upcard": "Upcard",
    "taken": "Just taken",
    "i_threw": "You threw",
    "they_threw": "They threw",
    "they_took": "They took",
    "first_upcard": "First upcard",
    "stock": "Stock",
}
CARD_QUESTIONS = tuple(name for name in QUESTIONS if name != "stock")
_YOU, _THEM = 0, 1


def position(preset: str | None, given: Mapping[str, object], answers: Mapping[str, str]) -> GinView:
    standing = RULES.opening(RULES.options(preset, given))
    cards = {name: read_cards(answers.get(name, "")) for name in CARD_QUESTIONS}
    first_upcard = _first_upcard(standing.options, cards.pop("first_upcard"), cards, "stock" in answers)
    _check(cards)
    if first_upcard and not any(first_upcard[0].cards[0] in pile for pile in cards.values()):
        cards["they_threw"] = first_upcard[0].cards + cards["they_threw"]  # it can only be in the pile
    stock, unnamed = _stock_and_unnamed_discards(cards, answers.get("stock"))
    view = GinView(
        seat=_YOU,
        standing=standing,
        to_move=(_YOU,),
        hand=cards_on(grid_of(cards["hand"])),
        moves=(),
        history=first_upcard + _history(cards, unnamed),
        phase="turn" if len(cards["hand"]) == HAND_SIZE else "discard",
        upcard=next(iter(cards["upcard"]), None),
        taken=next(iter(cards["taken"]), None),
        drawn=None,
        stock_size=stock,
        hand_sizes=(len(cards["hand"]), HAND_SIZE),
    )
    moves = listed_moves(*kernels.play(known_state(view), kernels.NO_MOVE)[-3:])
    return replace(view, moves=tuple(move for move in moves if move != "take" or cards["upcard"]))


def _first_upcard(options: GinOptions, named: Pile, cards: Mapping[str, Pile], is_later: bool) -> tuple[Event, ...]:
    """The event of turning it up, if it matters. At the first turn it is simply the upcard."""
    if not options.first_upcard_counts:
        return ()
    is_later = is_later or any(cards[name] for name in ("i_threw", "they_threw", "they_took"))
    first = named or (() if is_later else cards["taken"] or cards["upcard"])
    if len(first) != 1 or first[0] in JOKERS:
        raise KibitzError("Under these rules the deal's first upcard matters. Name that one card, with --first-upcard.")
    return (Event(_THEM, TURN_UP, first),)


def _check(cards: Mapping[str, Pile]) -> None:
    hand, taken = cards["hand"], cards["taken"]
    if len(hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise KibitzError(f"--hand has {counted(len(hand), 'card')}. Give ten, or eleven if you are to discard.")
    if len(cards["upcard"]) > 1:
        raise KibitzError("--upcard is one card. List those under it with --i-threw and --they-threw.")
    if taken and (len(taken) > 1 or taken[0] not in hand or len(hand) == HAND_SIZE):
        raise KibitzError("--taken must be one card of an eleven-card hand.")
    if len(cards["they_took"]) > HAND_SIZE:
        raise KibitzError("--they-took has more cards than a hand holds. List only those still held.")
    for card, places in Counter(card for name in cards if name != "taken" for card in cards[name]).items():
        if card in JOKERS:
            raise KibitzError("Gin Rummy has no jokers. Leave them out.")
        if places > 1:
            raise KibitzError(f"{card} is in two places. List each card only where it is now.")


def _stock_and_unnamed_discards(cards: Mapping[str, Pile], typed: str | None) -> tuple[int, int]:
    """A player with ten cards always faces an upcard, and a stock that can still be drawn from."""
    to_pick_up = len(cards["hand"]) == HAND_SIZE
    outside = kernels.DECK_SIZE - HAND_SIZE - len(cards["hand"])
    named = len(cards["upcard"] + cards["i_threw"] + cards["they_threw"])
    fewest, most = LAST_CARDS + to_pick_up, outside - named - (to_pick_up and not cards["upcard"])
    if most < fewest:
        raise KibitzError("With that many cards in the pile the deal is over already. Check the discards.")
    stock: int = most if typed is None else Whole(fewest, most).read_as("stock", typed)
    return stock, outside - named - stock


def _history(cards: Mapping[str, Pile], unnamed: int) -> tuple[Event, ...]:
    """Not the deal's real order of events, but one that leaves the same things to remember."""
    events = [Event(_YOU if turn % 2 else _THEM, "discard") for turn in range(unnamed)]
    for card in cards["they_took"]:
        events += [Event(_THEM, "take", (card,)), Event(_THEM, "discard")]
    for card in cards["i_threw"]:
        events += [Event(_YOU, "discard", (card,)), Event(_THEM, "draw")]
    events += [Event(_THEM, "discard", (card,)) for card in cards["they_threw"] + cards["upcard"] + cards["taken"]]
    events += [Event(_YOU, "take", (card,)) for card in cards["taken"]]
    return tuple(events)
