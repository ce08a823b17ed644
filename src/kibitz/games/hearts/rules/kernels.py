"""The rules of Hearts, once, for `Game`, for search and for batch play."""

import numpy as np

from kibitz.core.bits import holds, size, without_lowest
from kibitz.core.cards import ONE_SUIT, Cards, cards_in, mask_of, read_cards
from kibitz.core.jit import Array, Struct, borrowing, inlined, kernel
from kibitz.games.hearts.rules.options import MOONS, MOST_SEATS, SCATTER

PASS_SIZE = 3
CLUBS, DIAMONDS, HEARTS, SPADES = (ONE_SUIT << 13 * suit for suit in range(4))
JACK, QUEEN = (mask_of(read_cards(card)) for card in ("JD", "QS"))
POINT_CARDS = HEARTS | QUEEN
QUEEN_POINTS, SPOT_QUEEN_POINTS, JACK_POINTS = 13, 25, -10
# The hearts whose rank has each binary digit set, so that four bit counts add up their spots.
_SPOTS = tuple(mask_of(card for card in cards_in(HEARTS) if card.rank + 2 >> digit & 1) for digit in range(4))

NOBODY = -1  # whose turn it is while the seats pass
ADD, SUBTRACT, BEST = range(len(MOONS))
ALLOWED, NOT_HELD, MUST_OPEN, HEARTS_UNBROKEN, MUST_FOLLOW, NO_POINTS_YET = range(6)

DEAL = np.dtype(
    [
        ("seats", "i8"),
        ("deck", "i8"),
        ("shift", "i8"),  # how many seats to the left a pass travels, or SCATTER
        ("breakers", "i8"),  # the cards that break hearts
        ("barred", "i8"),  # the cards kept off the first trick
        ("bonus", "i8"),  # the jack of diamonds, if it counts
        ("spot", "i8"),
        ("moon", "i8"),
        ("hands", "i8", MOST_SEATS),
        ("passes", "i8", MOST_SEATS),
        ("named", "i8", PASS_SIZE),  # the cards that came first, second and third in anyone's pass
        ("taken", "i8", MOST_SEATS),
        ("voids", "i8", MOST_SEATS),  # the suits that each seat has failed to follow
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
def left_of(deal: Struct, seat: int, steps: int) -> int:
    """`steps` is a lap at most, which saves a division."""
    return int(seat + steps - deal.seats if seat + steps >= deal.seats else seat + steps)


@inlined
def hand_size(deal: Struct) -> int:
    return int(size(deal.deck) // deal.seats)


@inlined
def opening_card(deal: Struct) -> Cards:
    """The lowest club."""
    return int(deal.deck & -deal.deck)


@inlined
def playable(deal: Struct, hand: Cards) -> Cards:
    """The cards of this hand that could be played now."""
    if deal.led:
        return prefer(hand & deal.led, hand if deal.gone else prefer(hand & ~deal.barred, hand))
    if not deal.gone:
        return hand & opening_card(deal)
    return hand if deal.gone & deal.breakers else prefer(hand & ~HEARTS, hand)


@inlined
def legal(deal: Struct) -> Cards:
    return playable(deal, deal.hands[deal.turn])


@inlined
def is_over(deal: Struct) -> bool:
    return bool(deal.gone == deal.deck)


@inlined
def begin(deal: Struct) -> None:
    """Clear the table for hands that have just been dealt."""
    deal.gone = deal.trick = deal.led = deal.named[0] = deal.named[1] = deal.named[2] = 0
    for seat in range(MOST_SEATS):
        deal.passes[seat] = deal.taken[seat] = deal.voids[seat] = 0
    deal.turn = NOBODY if deal.shift else _opener(deal)


@inlined
def _opener(deal: Struct) -> int:
    opener = 0
    for seat in range(MOST_SEATS):
        if deal.hands[seat] & opening_card(deal):
            opener = seat
    return opener


@inlined
def travelling(deal: Struct, steps: int) -> Cards:
    """The cards that, if they are in a pass, go so many seats to the left."""
    if deal.shift == SCATTER:
        return int(deal.named[steps - 1])
    return int(deal.deck if steps == deal.shift else 0)


@inlined
def received(deal: Struct, seat: int) -> Cards:
    """The cards that are passed to the seat."""
    if deal.shift != SCATTER:
        return int(deal.passes[left_of(deal, seat, deal.seats - deal.shift)])
    cards = 0
    for steps in range(1, deal.seats):
        cards |= deal.passes[left_of(deal, seat, deal.seats - steps)] & travelling(deal, steps)
    return cards


@inlined
def add_to_pass(deal: Struct, seat: int, picked: Cards, card: int) -> Cards:
    """Returns the cards picked so far. There are none once the third has sealed the pass."""
    deal.named[size(picked)] |= 1 << card
    picked |= 1 << card
    if size(picked) < PASS_SIZE:
        return picked
    _set_pass_aside(deal, seat, picked)
    return 0


@inlined
def _set_pass_aside(deal: Struct, seat: int, cards: Cards) -> None:
    """The last one sends them all on their way."""
    deal.passes[seat] = cards
    deal.hands[seat] ^= cards
    for giver in range(deal.seats):
        if not deal.passes[giver]:
            return
    for receiver in range(deal.seats):
        deal.hands[receiver] |= received(deal, receiver)
    deal.turn = _opener(deal)


@inlined
def heads_trick(deal: Struct, card: int) -> bool:
    """Whether the card, if played now, would be winning the trick so far."""
    led = deal.led or suit_of(card)
    return bool(1 << card & led > deal.trick & led)


@inlined
def lay(deal: Struct, card: int) -> None:
    """Play a legal card for the seat whose turn it is. The last of a trick settles it."""
    seat, laid, taker = deal.turn, 1 << card, deal.taker  # read early, so that choosing it needs no branch
    heads = heads_trick(deal, card)
    led = deal.led = deal.led or suit_of(card)
    deal.taker = seat if heads else taker
    deal.voids[seat] |= 0 if laid & led else led
    deal.hands[seat] &= ~laid
    deal.trick |= laid
    deal.turn = left_of(deal, seat, 1)
    if size(deal.trick) == deal.seats:
        deal.taken[deal.taker] |= deal.trick
        deal.gone |= deal.trick
        deal.turn, deal.trick, deal.led = deal.taker, 0, 0


@inlined
def worth(deal: Struct, cards: Cards) -> int:
    """What these cards cost the seat that takes them, short of a moon."""
    points = JACK_POINTS * size(cards & deal.bonus)
    if not deal.spot:
        return int(points + size(cards & HEARTS) + QUEEN_POINTS * size(cards & QUEEN))
    for digit, hearts in enumerate(_SPOTS):
        points += size(cards & hearts) << digit
    return int(points + SPOT_QUEEN_POINTS * size(cards & QUEEN))


@inlined
def _taker_of_all(deal: Struct, cards: Cards) -> int:
    for seat in range(deal.seats):
        if deal.taken[seat] & cards == cards:
            return seat
    return NOBODY


@inlined
def shooter(deal: Struct) -> int:
    """The seat that has shot the moon, or NOBODY."""
    return _taker_of_all(deal, POINT_CARDS)


@inlined
def moon_threat(deal: Struct) -> int:
    """The seat that has taken some points and all of them so far, or NOBODY."""
    points = deal.gone & POINT_CARDS
    return _taker_of_all(deal, points) if points else NOBODY


@kernel
def ends_match(score: int, ends_at: int) -> bool:
    return score >= ends_at


@borrowing
def score_deal(deal: Struct, scores: Array, ends_at: int, points: Array) -> None:
    """Fill in what a finished deal adds to each of the scores."""
    for seat in range(deal.seats):
        points[seat] = worth(deal, deal.taken[seat])
    moon, whole = shooter(deal), worth(deal, POINT_CARDS)
    if moon != NOBODY:
        for seat in range(deal.seats):
            points[seat] += -whole if seat == moon else whole
        if deal.moon == SUBTRACT or (deal.moon == BEST and _loses_match(deal, moon, scores, ends_at, points)):
            for seat in range(deal.seats):
                points[seat] -= whole


@borrowing
def _loses_match(deal: Struct, seat: int, scores: Array, ends_at: int, points: Array) -> bool:
    """Whether these points would end the match, and leave the seat other than its sole winner."""
    ends = is_beaten = False
    for other in range(deal.seats):
        ends |= ends_match(scores[other] + points[other], ends_at)
        is_beaten |= other != seat and scores[other] + points[other] <= scores[seat] + points[seat]
    return ends and is_beaten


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
def pass_cards(deals: Array, seat: int, first: int, second: int, third: int) -> tuple[int, int]:
    """Returns ALLOWED or the reason why not, and whose turn it is."""
    deal, picked = deals[0], 0
    if (1 << first | 1 << second | 1 << third) & ~deal.hands[seat]:
        return NOT_HELD, NOBODY
    for card in first, second, third:
        picked = add_to_pass(deal, seat, picked, card)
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
def settle(deals: Array, ends_at: int, sheet: Array) -> int:
    """Under the sheet's row of scores, write the deal's points and the cards that counted. Returns the shooter."""
    deal = deals[0]
    score_deal(deal, sheet[0], ends_at, sheet[1])
    for seat in range(deal.seats):
        sheet[2, seat] = deal.taken[seat] & (POINT_CARDS | deal.bonus)
    return shooter(deal)


@kernel
def worth_of(deals: Array, cards: Cards) -> int:
    return worth(deals[0], cards)
