"""A view from what a player remembers: the cards left, the voids and the points taken, but not the order of play."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import numpy as np

from kibitz.core.cards import SUIT_NAMES, SUIT_SIGNS, Card, Cards, cards_in, mask_of
from kibitz.core.errors import KibitzError, counted, quoted
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import new_rng
from kibitz.engine.moves import Event
from kibitz.engine.view import Standing
from kibitz.games.hearts.rules.blank import points_in
from kibitz.games.hearts.rules.determinize import knowledge, sample_openings
from kibitz.games.hearts.rules.kernels import CLUBS, DEAL, DIAMONDS, HEARTS, SPADES, legal, playable
from kibitz.games.hearts.rules.moves import PLAYS
from kibitz.games.hearts.rules.options import HeartsOptions
from kibitz.games.hearts.rules.view import RememberedView, Trick

_SUITS = {
    word: suit
    for name, sign, suit in zip(SUIT_NAMES, SUIT_SIGNS, (CLUBS, DIAMONDS, HEARTS, SPADES), strict=True)
    for word in (name, name[:-1], name[0], sign)
}
_VOIDS_HELP = "Name a player and then the suits, as in `left: clubs, across: D S`. 2 is the second to your left."

Piles = Mapping[str, tuple[Card, ...]]


def remembered_view(standing: Standing[HeartsOptions], cards: Piles, taken: str, voids: str) -> RememberedView:
    """The asker sits in seat 0."""
    options, seats = standing.options, standing.options.players
    trick, gone = cards["trick"], _gone(options, cards)
    points, in_play = _read_points(taken, seats), cards_in(gone)
    leader, opens = -len(trick) % seats, f"The {options.opening_card} opens the play"
    view = RememberedView(
        seat=0,
        standing=standing,
        to_move=(0,),
        hand=tuple(sorted(cards["hand"])),
        moves=(),
        history=tuple(Event(leader + place, "play", (card,)) for place, card in enumerate(trick)),
        passed=cards["passed"],
        received=cards["received"],
        leader=leader,
        trick=trick,
        tricks=tuple(Trick(0, in_play[first : first + seats], 0, 0) for first in range(0, len(in_play), seats)),
        taken=points,
        won=_shared_out(options, gone, points),
        voids=_read_voids(voids, seats),
    )
    _check_pass(view, gone)
    known = knowledge(view)
    if not (_fits_hands(view, known) and sample_openings(known, np.zeros(1, DEAL), new_rng(0))):
        raise KibitzError("No deal fits: somebody must hold a suit that they have shown to lack. Check --voids.")
    if trick and not _may_be_led(known["opening"], int(trick[0])):
        raise KibitzError(f"{opens}. Put it first in --trick.")
    if not (allowed := _legal(known["present"])):
        raise KibitzError(f"{opens}, and you do not hold it. Give the cards before yours in --trick.")
    return replace(view, moves=tuple(PLAYS[card] for card in cards_in(allowed)))


def _gone(options: HeartsOptions, cards: Piles) -> Cards:
    hand, trick, left, gone = (cards[name] for name in ("hand", "trick", "left", "gone"))
    if twice := [card for card, places in Counter(hand + trick + left + gone).items() if places > 1]:
        raise KibitzError(f"{twice[0]} is in two places. List each card only where it is now.")
    if len(trick) > (others := options.players - 1):
        raise KibitzError(f"--trick takes the cards played before your turn, so {others} at most.")
    dues = {"left": others * len(hand) - len(trick), "gone": options.players * (options.hand_size - len(hand))}
    if dues["gone"] < 0:
        raise KibitzError(f"A hand has {options.hand_size} cards at most, and --hand has {len(hand)}.")
    for name in ["left"] * bool(left) + ["gone"] * bool(gone or not left):
        if len(cards[name]) != dues[name]:
            raise KibitzError(
                f"With {counted(len(hand), 'card')} in your hand and {len(trick)} in the trick, "
                f"--{name} takes {dues[name]}, not {len(cards[name])}."
            )
    found = options.deck - mask_of(hand + trick + left) if left else mask_of(gone)
    if found and not found >> options.opening_card & 1:
        raise KibitzError(f"The {options.opening_card} opens the play, so it must be among the cards that have gone.")
    return found


def _read_points(text: str, seats: int) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;/]+", text.replace("−", "-")) or ["0"] * seats
    if len(words) != seats or not all(re.fullmatch(r"[-+]?[0-9]{1,3}", word) for word in words):
        raise KibitzError(f"--taken is {seats} numbers, yours first and then to the left, not {quoted(text)}.")
    return tuple(map(int, words))


def _shared_out(options: HeartsOptions, gone: Cards, points: tuple[int, ...]) -> tuple[Cards, ...]:
    """The cards gone, in piles that are worth those points. Which hearts are whose makes no difference."""
    if sum(points) != (total := points_in(options, gone)):
        raise KibitzError(f"The cards gone are worth {counted(total, 'point')}. Say who has them, in --taken.")
    worths = {card: worth for card in cards_in(gone) if (worth := points_in(options, 1 << card))}
    cards = sorted(worths, key=lambda card: (worths[card] > 0, -worths[card]))

    @cache
    def can_share(place: int, owed: tuple[int, ...]) -> bool:
        if place == len(cards) or (place and min(owed) < 0):
            return not any(owed)
        return any(can_share(place + 1, tuple(sorted(after(place, owed, seat)))) for seat in range(len(owed)))

    def after(place: int, owed: tuple[int, ...], taker: int) -> tuple[int, ...]:
        return tuple(each - worths[cards[place]] * (seat == taker) for seat, each in enumerate(owed))

    if not can_share(0, points):
        raise KibitzError("The cards gone cannot be shared out so as to give those points. Check --taken.")
    piles = [gone - mask_of(cards)] + [0] * (len(points) - 1)
    for place, card in enumerate(cards):
        taker = next(seat for seat in range(len(points)) if can_share(place + 1, after(place, points, seat)))
        piles[taker], points = piles[taker] | 1 << card, after(place, points, taker)
    return tuple(piles)


def _read_voids(text: str, seats: int) -> tuple[Cards, ...]:
    places = {"left": 1, "right": seats - 1} | {str(step): step for step in range(1, seats)}
    places |= {} if seats % 2 else {"across": seats // 2}
    voids, seat = [0] * seats, None
    for word in re.findall(r"[^\s,;:=\ufe0f]+", text.lower()):
        suits = [word] if word in _SUITS else list(word)
        if word in places:
            seat = places[word]
        elif seat and all(suit in _SUITS for suit in suits):
            voids[seat] |= sum({_SUITS[suit] for suit in suits})
        elif word not in ("and", "in", "no", "none"):
            raise KibitzError(f"{quoted(word)} is not understood in --voids. {_VOIDS_HELP}")
    return tuple(voids)


def _check_pass(view: RememberedView, gone: Cards) -> None:
    for card, receiver in zip(view.passed, view.options.steps(view.direction), strict=False):
        if card in view.hand + tuple(event.cards[0] for event in view.history if event.seat != receiver):
            raise KibitzError(f"You passed {card} to one seat, yet another seat holds or played it.")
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
