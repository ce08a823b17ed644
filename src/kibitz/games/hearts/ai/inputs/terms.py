"""The terms in which the inputs describe a hand and the table."""

from kibitz.core.bits import highest, size
from kibitz.core.cards import Cards
from kibitz.core.jit import Struct, borrowing
from kibitz.games.hearts.ai.match_equity import PLAIN_POINTS
from kibitz.games.hearts.ai.places import PLACES, place_of
from kibitz.games.hearts.rules.kernels import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    NOBODY,
    POINT_CARDS,
    QUEEN,
    SPADES,
    moon_threat,
    opening_card,
    received,
    travelling,
    worth,
)

RANKS = 13
SUITS = CLUBS, DIAMONDS, HEARTS, SPADES
GUARDS = SPADES & (QUEEN - 1)
CATCHERS = SPADES & ~GUARDS & ~QUEEN

_TASKS = LEADING, _FOLLOWING, _DISCARDING, PASSING = range(4)
_MINE, _ON_TRICK, _GONE, _UNSEEN = range(4)  # where a card is; past these, how far round it was passed
WHEREABOUTS = _UNSEEN + PLACES
_MOONS = _OPEN, _MY_MOON, _THREAT_WINNING, _THREAT_TO_PLAY, _THREAT_BEATEN, _SPLIT = range(6)
TASK_COUNT, MOON_COUNT = len(_TASKS), len(_MOONS)


@borrowing
def under_lowest(cards: Cards, rivals: Cards) -> int:
    """How many of the rivals are lower than all of the cards; -1 with no cards."""
    return int(size(rivals & ((cards & -cards) - 1))) if cards else -1


@borrowing
def over_highest(cards: Cards, rivals: Cards) -> int:
    return int(size(rivals >> highest(cards))) if cards else -1


@borrowing
def masters(cards: Cards, rivals: Cards) -> int:
    return int(size(cards >> (highest(rivals) + 1)))


@borrowing
def losers(cards: Cards, rivals: Cards, longest: float) -> float:
    """The tricks lost in playing a suit from the top, if the longest holding against it has so many cards."""
    return max(0.0, min(size(cards), longest) - masters(cards, rivals))


@borrowing
def is_to_play(deal: Struct, step: int) -> bool:
    """Whether the seat so far round from the mover has yet to play to this trick."""
    return bool(step + size(deal.trick) < deal.seats)


@borrowing
def own_cards(position: Struct, seat: int) -> tuple[Cards, Cards, Cards]:
    """The seat's hand, the cards that it has passed and not seen since, and all that the others hold."""
    deal = position.deal
    hand = deal.hands[seat] & ~position.picked
    unseen = deal.deck & ~(hand | deal.gone | deal.trick)
    return hand, (deal.passes[seat] | position.picked) & unseen, unseen


@borrowing
def arrived(deal: Struct, seat: int) -> Cards:
    return 0 if deal.turn == NOBODY else received(deal, seat)


@borrowing
def chosen_leads(position: Struct, seat: int) -> Cards:
    return int(position.leads[seat] & ~opening_card(position.deal))


@borrowing
def cost_of(deal: Struct, cards: Cards) -> float:
    return worth(deal, cards) * PLAIN_POINTS / worth(deal, POINT_CARDS) / 8


@borrowing
def task_of(deal: Struct, hand: Cards) -> int:
    if deal.turn == NOBODY:
        return PASSING
    return _FOLLOWING if hand & deal.led else _DISCARDING if deal.led else LEADING


@borrowing
def whereabouts(deal: Struct, hand: Cards, passed: Cards, card: Cards) -> int:
    if card & hand:
        return _MINE
    if card & deal.trick:
        return _ON_TRICK
    for step in range(1, deal.seats if card & passed else 1):
        if card & travelling(deal, step):
            return _UNSEEN + place_of(deal.seats, step)
    return _GONE if card & deal.gone else _UNSEEN


@borrowing
def moon_state(deal: Struct, seat: int) -> int:
    threat = moon_threat(deal)
    if threat == NOBODY:
        return _SPLIT if deal.gone & POINT_CARDS else _OPEN
    if threat == seat:
        return _MY_MOON
    if is_to_play(deal, (threat - seat) % deal.seats):
        return _THREAT_TO_PLAY
    return _THREAT_WINNING if threat == deal.taker else _THREAT_BEATEN


@borrowing
def overtakers(deal: Struct, unseen: Cards) -> int:
    """How many cards could yet beat the best on the trick; -1 for the seat that leads."""
    if not deal.led:
        return -1
    return int(size((unseen & deal.led) >> highest(deal.trick & deal.led))) if is_to_play(deal, 1) else 0
