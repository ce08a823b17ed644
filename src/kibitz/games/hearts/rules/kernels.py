"""The rules of Hearts, once, for `Game`, for search and for batch play."""

import numpy as np

from kibitz.core.bits import holds, size, without_lowest
from kibitz.core.cards import ONE_SUIT, WHOLE_DECK, Cards, mask_of, read_cards
from kibitz.core.jit import Array, Struct, inlined, kernel

SEATS, HAND_SIZE, PASS_SIZE = 4, 13, 3
CLUBS, DIAMONDS, HEARTS, SPADES = (ONE_SUIT << 13 * suit for suit in range(4))
TWO_OF_CLUBS, JACK, QUEEN = (mask_of(read_cards(card)) for card in ("2C", "JD", "QS"))
POINT_CARDS = HEARTS | QUEEN
QUEEN_POINTS, JACK_POINTS, MOON_POINTS = 13, -10, 26

NOBODY = -1  # whose turn it is while the seats pass
ALLOWED, NOT_HELD, MUST_OPEN, HEARTS_UNBROKEN, MUST_FOLLOW, NO_POINTS_YET, NOT_THREE = range(7)

Account = tuple[int, Cards]  # what a deal adds to a score, and the cards taken that counted

DEAL = np.dtype(
    [
        ("shift", "i8"),  # how many seats to the left a pass travels
        ("breakers", "i8"),  # the cards that break hearts
        ("barred", "i8"),  # the cards kept off the first trick
        ("bonus", "i8"),  # the jack of diamonds, if it counts
        ("hands", "i8", SEATS),
        ("passes", "i8", SEATS),
        ("taken", "i8", SEATS),
        ("voids", "i8", SEATS),  # the suits that each seat has failed to follow
        ("gone", "i8"),  # the cards of the finished tricks
        ("trick", "i8"),
        ("led", "i8"),  # the whole suit, or empty before the lead
        ("taker", "i8"),  # the seat that is winning the trick
        ("turn", "i8"),
    ],
    align=True,
)


@inlined
def suit_of(card: int) -> Cards:
    return ONE_SUIT << card // 13 * 13


@inlined
def prefer(wanted: Cards, otherwise: Cards) -> Cards:
    return wanted if wanted else otherwise


@inlined
def playable(deal: Struct, hand: Cards) -> Cards:
    """The cards of this hand that could be played now."""
    if deal.led:
        return prefer(hand & deal.led, hand if deal.gone else prefer(hand & ~deal.barred, hand))
    if not deal.gone:
        return hand & TWO_OF_CLUBS
    return hand if deal.gone & deal.breakers else prefer(hand & ~HEARTS, hand)


@inlined
def legal(deal: Struct) -> Cards:
    return playable(deal, deal.hands[deal.turn])


@inlined
def is_over(deal: Struct) -> bool:
    return bool(deal.gone == WHOLE_DECK)


@inlined
def begin(deal: Struct) -> None:
    """Clear the table for hands that have just been dealt."""
    deal.gone = deal.trick = deal.led = 0
    for seat in range(SEATS):
        deal.passes[seat] = deal.taken[seat] = deal.voids[seat] = 0
    deal.turn = NOBODY if deal.shift else _opener(deal)


@inlined
def _opener(deal: Struct) -> int:
    opener = 0
    for seat in range(SEATS):
        if deal.hands[seat] & TWO_OF_CLUBS:
            opener = seat
    return opener


@inlined
def set_pass_aside(deal: Struct, seat: int, cards: Cards) -> None:
    """Set a pass aside. The last one sends them all on their way."""
    deal.passes[seat] = cards
    deal.hands[seat] ^= cards
    for giver in range(SEATS):
        if not deal.passes[giver]:
            return
    for giver in range(SEATS):
        deal.hands[(giver + deal.shift) % SEATS] |= deal.passes[giver]
    deal.turn = _opener(deal)


@inlined
def lay(deal: Struct, card: int) -> None:
    """Play a legal card for the seat whose turn it is. The fourth settles the trick."""
    seat, laid = deal.turn, 1 << card
    led = deal.led = prefer(deal.led, suit_of(card))
    deal.taker = seat if laid & led > deal.trick & led else deal.taker
    deal.voids[seat] |= 0 if laid & led else led
    deal.hands[seat] &= ~laid
    deal.trick |= laid
    deal.turn = (seat + 1) % SEATS
    if size(deal.trick) == SEATS:
        deal.taken[deal.taker] |= deal.trick
        deal.gone |= deal.trick
        deal.turn, deal.trick, deal.led = deal.taker, 0, 0


@inlined
def worth(deal: Struct, cards: Cards) -> int:
    """What these cards cost the seat that takes them, short of a moon."""
    return int(size(cards & HEARTS) + QUEEN_POINTS * size(cards & QUEEN) + JACK_POINTS * size(cards & deal.bonus))


@inlined
def shooter(deal: Struct) -> int:
    """The seat that has shot the moon, or NOBODY."""
    for seat in range(SEATS):
        if deal.taken[seat] & POINT_CARDS == POINT_CARDS:
            return seat
    return NOBODY


@inlined
def score(deal: Struct, seat: int) -> int:
    """What a finished deal adds to the seat's score."""
    points, moon = worth(deal, deal.taken[seat]), shooter(deal)
    if moon == NOBODY:
        return points
    return points - MOON_POINTS if moon == seat else points + MOON_POINTS


@kernel
def ends_match(score: int, ends_at: int) -> bool:
    return score >= ends_at


@inlined
def _refusal(deal: Struct, card: int) -> int:
    """Which rule keeps the card out of `legal`."""
    hand = deal.hands[deal.turn]
    if not holds(hand, card):
        return NOT_HELD
    if deal.led:
        return MUST_FOLLOW if hand & deal.led else NO_POINTS_YET
    return HEARTS_UNBROKEN if deal.gone else MUST_OPEN


@inlined
def _open_places(deal: Struct) -> int:
    """`legal` as places in the sorted hand: bit n stands for its nth card."""
    places, cards = 0, legal(deal)
    while cards:
        lower = (cards & -cards) - 1
        places |= 1 << size(deal.hands[deal.turn] & lower)
        cards = without_lowest(cards)
    return places


# Called by `Game`. Each returns all that it needs next, since a call from Python is slow.


@kernel
def start(deals: Array) -> int:
    """Returns whose turn it is."""
    begin(deals[0])
    return int(deals[0].turn)


@kernel
def pass_cards(deals: Array, seat: int, cards: Cards) -> tuple[int, int]:
    """Returns ALLOWED or the reason why not, and whose turn it is."""
    deal = deals[0]
    if cards & ~deal.hands[seat]:
        return NOT_HELD, NOBODY
    if size(cards) != PASS_SIZE:
        return NOT_THREE, NOBODY
    set_pass_aside(deal, seat, cards)
    return ALLOWED, deal.turn


@kernel
def play_card(deals: Array, card: int) -> tuple[int, int, int, int]:
    """Returns ALLOWED or the reason why not, whose turn it is, its open places, and what the trick is worth."""
    deal = deals[0]
    if not holds(legal(deal), card):
        return _refusal(deal, card), deal.turn, _open_places(deal), 0
    points = worth(deal, deal.trick | 1 << card)
    lay(deal, card)
    return ALLOWED, deal.turn, _open_places(deal), points


@kernel
def settle(deals: Array) -> tuple[int, Account, Account, Account, Account]:
    """Returns who shot the moon, and each seat's account of a finished deal."""
    deal = deals[0]
    return shooter(deal), _account(deal, 0), _account(deal, 1), _account(deal, 2), _account(deal, 3)


@inlined
def _account(deal: Struct, seat: int) -> Account:
    return score(deal, seat), deal.taken[seat] & (POINT_CARDS | deal.bonus)
