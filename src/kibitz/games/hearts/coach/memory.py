"""A view from what a player remembers: the cards left, the voids and the points taken, but not the order of play."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

import numpy as np

from kibitz.core.cards import SUIT_NAMES, SUIT_SIGNS, WHOLE_DECK, Card, Cards, cards_in, mask_of
from kibitz.core.errors import KibitzError, counted, quoted
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import new_rng
from kibitz.engine.moves import Event
from kibitz.engine.view import Standing
from kibitz.games.hearts.rules.determinize import knowledge, sample_openings
from kibitz.games.hearts.rules.kernels import (
    CLUBS,
    DEAL,
    DIAMONDS,
    HEARTS,
    JACK,
    JACK_POINTS,
    QUEEN,
    QUEEN_POINTS,
    SEATS,
    SPADES,
    TWO_OF_CLUBS,
    legal,
    playable,
)
from kibitz.games.hearts.rules.moves import PLAYS
from kibitz.games.hearts.rules.options import SHIFTS, HeartsOptions
from kibitz.games.hearts.rules.view import RememberedView, Trick

_PLACES = {"left": 1, "across": 2, "right": 3}
_SUITS = {
    word: suit
    for name, sign, suit in zip(SUIT_NAMES, SUIT_SIGNS, (CLUBS, DIAMONDS, HEARTS, SPADES), strict=True)
    for word in (name, name[:-1], name[0], sign)
}
_VOIDS_HELP = "Name a player and then the suits, as in `left: clubs, across: D S`."

Piles = Mapping[str, tuple[Card, ...]]


def remembered_view(standing: Standing[HeartsOptions], cards: Piles, taken: str, voids: str) -> RememberedView:
    """The asker sits in seat 0."""
    trick, gone = cards["trick"], _gone(cards)
    points, in_play = _read_points(taken), cards_in(gone)
    leader = -len(trick) % SEATS
    view = RememberedView(
        seat=0,
        standing=standing,
        to_move=(0,),
        hand=tuple(sorted(cards["hand"])),
        moves=(),
        history=tuple(Event(leader + place, "play", (card,)) for place, card in enumerate(trick)),
        passed=tuple(sorted(cards["passed"])),
        received=tuple(sorted(cards["received"])),
        leader=leader,
        trick=trick,
        tricks=tuple(Trick(0, in_play[first : first + SEATS], 0, 0) for first in range(0, len(in_play), SEATS)),
        taken=points,
        won=_shared_out(gone, points, JACK if standing.options.jack_of_diamonds else 0),
        voids=_read_voids(voids),
    )
    _check_pass(view, gone)
    known = knowledge(view)
    if not (_fits_hands(view, known) and sample_openings(known, np.zeros(1, DEAL), new_rng(0))):
        raise KibitzError("No deal fits: somebody must hold a suit that they have shown to lack. Check --voids.")
    if trick and not _may_be_led(known["opening"], int(trick[0])):
        raise KibitzError("The 2C opens the play. Put it first in --trick.")
    if not (allowed := _legal(known["present"])):
        raise KibitzError("The 2C opens the play, and you do not hold it. Give the cards before yours in --trick.")
    return replace(view, moves=tuple(PLAYS[card] for card in cards_in(allowed)))


def _gone(cards: Piles) -> Cards:
    hand, trick, left, gone = (cards[name] for name in ("hand", "trick", "left", "gone"))
    if twice := [card for card, places in Counter(hand + trick + left + gone).items() if places > 1]:
        raise KibitzError(f"{twice[0]} is in two places. List each card only where it is now.")
    if len(trick) >= SEATS:
        raise KibitzError("--trick takes the cards played before your turn, so three at most.")
    dues = {"left": (SEATS - 1) * len(hand) - len(trick), "gone": WHOLE_DECK.bit_count() - SEATS * len(hand)}
    if dues["gone"] < 0:
        raise KibitzError(f"A hand has 13 cards at most, and --hand has {len(hand)}.")
    for name in ["left"] * bool(left) + ["gone"] * bool(gone or not left):
        if len(cards[name]) != dues[name]:
            raise KibitzError(
                f"With {counted(len(hand), 'card')} in your hand and {len(trick)} in the trick, "
                f"--{name} takes {dues[name]}, not {len(cards[name])}."
            )
    found = WHOLE_DECK - mask_of(hand + trick + left) if left else mask_of(gone)
    if found and not found & TWO_OF_CLUBS:
        raise KibitzError("The 2C opens the play, so it must be among the cards that have gone.")
    return found


def _read_points(text: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;/]+", text.replace("−", "-")) or ["0"] * SEATS
    if len(words) != SEATS or not all(re.fullmatch(r"[-+]?[0-9]{1,2}", word) for word in words):
        raise KibitzError(f"--taken is four numbers, yours first and then to the left, not {quoted(text)}.")
    return tuple(map(int, words))


def _shared_out(gone: Cards, points: tuple[int, ...], jack: Cards) -> tuple[Cards, ...]:
    """The cards gone, in piles that are worth those points. Which hearts are whose makes no difference."""
    worths = {card: worth for card, worth in ((QUEEN, QUEEN_POINTS), (jack, JACK_POINTS)) if card & gone}
    total = sum(worths.values()) + (gone & HEARTS).bit_count()
    if sum(points) != total:
        raise KibitzError(f"The cards gone are worth {counted(total, 'point')}. Say who has them, in --taken.")
    for takers in product(range(SEATS), repeat=len(worths)):
        piles, counts = [0] * SEATS, list(points)
        for (card, worth), seat in zip(worths.items(), takers, strict=True):
            piles[seat] += card
            counts[seat] -= worth
        if min(counts) >= 0:
            for heart, seat in zip(cards_in(gone & HEARTS), np.repeat(range(SEATS), counts), strict=True):
                piles[seat] += 1 << heart
            piles[0] += gone - sum(piles)
            return tuple(piles)
    raise KibitzError("The cards gone cannot be shared out so as to give those points. Check --taken.")


def _read_voids(text: str) -> tuple[Cards, ...]:
    voids, seat = [0] * SEATS, None
    for word in re.findall(r"[^\s,;:=\ufe0f]+", text.lower()):
        suits = [word] if word in _SUITS else list(word)
        if word in _PLACES:
            seat = _PLACES[word]
        elif seat and all(suit in _SUITS for suit in suits):
            voids[seat] |= sum({_SUITS[suit] for suit in suits})
        elif word not in ("and", "in", "no", "none"):
            raise KibitzError(f"{quoted(word)} is not understood in --voids. {_VOIDS_HELP}")
    return tuple(voids)


def _check_pass(view: RememberedView, gone: Cards) -> None:
    receiver = SHIFTS[view.direction]
    elsewhere = view.hand + tuple(event.cards[0] for event in view.history if event.seat != receiver)
    if strays := [card for card in view.passed if card in elsewhere]:
        raise KibitzError(f"You passed {strays[0]} {view.direction}, yet another seat holds or played it.")
    if strays := list(cards_in(mask_of(view.received) & ~gone & ~mask_of(view.hand))):
        raise KibitzError(f"You received {strays[0]}, so it must be in --hand or have gone.")


def _fits_hands(view: RememberedView, known: Array) -> bool:
    """Whether the cards known to be in each hand are few enough, and of no suit that it lacks."""
    opening, present = known["opening"][0], known["present"][0]
    if (opening["hands"] & opening["voids"]).any() or (present["hands"] & present["voids"]).any():
        return False
    return bool(np.bitwise_count(opening["hands"]).max() <= len(view.hand))


@kernel
def _may_be_led(deals: Array, card: int) -> bool:
    return playable(deals[0], 1 << card) != 0


@kernel
def _legal(deals: Array) -> Cards:
    return legal(deals[0])
