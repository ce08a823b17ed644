"""The policy network's inputs: counts that one seat can make from its own hand and the cards on the table.

Each feature is one-hot: a pair of numbers under 16. Changing one means training the policy again.
"""

from kibitz.core.bits import highest, size, without_lowest
from kibitz.core.cards import WHOLE_DECK, Cards
from kibitz.core.jit import Struct, borrowing
from kibitz.games.hearts.rules.kernels import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    NOBODY,
    POINT_CARDS,
    QUEEN,
    SEATS,
    SPADES,
    suit_of,
)

TASKS = LEADING, FOLLOWING, DISCARDING, PASSING = range(4)
SITUATION_FEATURES, CARD_FEATURES, FEATURE_VALUES = 10, 11, 256

_GUARDS = SPADES & (QUEEN - 1)
_CATCHERS = SPADES & ~_GUARDS & ~QUEEN
_NONE = 15  # the reading for a card that is not there

_MINE, _UNSEEN, _ON_TRICK, _GONE = range(4)  # where a card is; past these, the seat that it was passed to
_OPEN, _MY_MOON, _THREAT_WINNING, _THREAT_TO_PLAY, _THREAT_BEATEN, _SPLIT = range(6)
_CLUB, _DIAMOND, _HEART, _GUARD, _THE_QUEEN, _CATCHER, _THE_JACK, _JACK_CATCHER = range(8)


@borrowing
def _pair(first: int, second: int) -> int:
    return 16 * first + second


@borrowing
def _under_lowest(cards: Cards, rivals: Cards) -> int:
    return int(size(rivals & ((cards & -cards) - 1))) if cards else _NONE


@borrowing
def _over_highest(cards: Cards, rivals: Cards) -> int:
    return int(size(rivals >> highest(cards))) if cards else _NONE


@borrowing
def _shape(cards: Cards, rivals: Cards) -> int:
    """A suit's length, with how well it ducks and how well it wins."""
    reach = 4 * min(_under_lowest(cards, rivals), 3) + min(_over_highest(cards, rivals), 3)
    return _pair(size(cards), reach if cards else size(rivals))


@borrowing
def _masters(cards: Cards, rivals: Cards) -> int:
    return int(size(cards >> (highest(rivals) + 1)))


@borrowing
def _whereabouts(deal: Struct, seat: int, hand: Cards, card: Cards) -> int:
    if card & hand:
        return _MINE
    if card & deal.trick:
        return _ON_TRICK
    if card & deal.passes[seat] & ~deal.gone:
        return int(_GONE + deal.shift)
    return _UNSEEN if card & ~deal.gone else _GONE


@borrowing
def _moon(deal: Struct, seat: int) -> int:
    taken = deal.gone & POINT_CARDS
    if not taken:
        return _OPEN
    for step in range(SEATS):
        other = (seat + step) % SEATS
        if deal.taken[other] & POINT_CARDS == taken:
            if step == 0:
                return _MY_MOON
            if step + size(deal.trick) < SEATS:
                return _THREAT_TO_PLAY
            return _THREAT_WINNING if other == deal.taker else _THREAT_BEATEN
    return _SPLIT


@borrowing
def _kind(deal: Struct, card: Cards) -> int:
    if card & SPADES:
        return _GUARD if card < QUEEN else _THE_QUEEN if card == QUEEN else _CATCHER
    if card & DIAMONDS:
        jack = deal.bonus & ~deal.gone
        return _THE_JACK if card == jack else _JACK_CATCHER if card > jack > 0 else _DIAMOND
    return _HEART if card & HEARTS else _CLUB


@borrowing
def encode_situation(workspace: Struct, deal: Struct, seat: int, hand: Cards) -> None:
    unseen, features = WHOLE_DECK & ~(hand | deal.gone | deal.trick), workspace.situation
    workspace.hand, workspace.unseen, workspace.seat = hand, unseen, seat
    workspace.queen, workspace.moon = _whereabouts(deal, seat, hand, QUEEN), _moon(deal, seat)
    workspace.stake = size(deal.trick & HEARTS) + 4 * size(deal.trick & QUEEN) + 8 * size(deal.trick & deal.bonus)
    if deal.turn == NOBODY:
        workspace.task, stage = PASSING, deal.shift
    else:
        workspace.task, stage = (
            (FOLLOWING if hand & deal.led else DISCARDING if deal.led else LEADING),
            size(deal.trick),
        )
    masters = 0
    for place, suit in enumerate((CLUBS, DIAMONDS, HEARTS, SPADES)):
        features[place] = _shape(hand & suit, unseen & suit)
        masters += _masters(hand & suit, unseen & suit)
    jack = min(_whereabouts(deal, seat, hand, deal.bonus), _GONE + 1)
    features[4] = _pair(size(hand), stage)
    features[5] = _pair(workspace.queen + 8 * (hand & _CATCHERS != 0), size(hand & _GUARDS))
    features[6] = _pair(workspace.moon, size(deal.gone & POINT_CARDS))
    features[7] = _pair(workspace.stake, jack + 8 * (deal.gone & deal.breakers != 0))
    features[8] = _pair(masters, size(hand) - masters)
    features[9] = _pair(workspace.moon, size(hand & HEARTS) - _masters(hand & HEARTS, unseen & HEARTS))


@borrowing
def encode_card(workspace: Struct, deal: Struct, card: int, place: int) -> None:
    """What playing or passing the card would do, in the situation just encoded."""
    laid, suit, features = 1 << card, suit_of(card), workspace.traits[place]
    rivals, kept, kind = workspace.unseen & suit, workspace.hand & suit & ~laid, _kind(deal, laid)
    under, over = size(rivals & (laid - 1)), size(rivals >> card)
    wins = int(not deal.led or laid & deal.led > deal.trick & deal.led)
    voids_to_play = 0
    for step in range(1, SEATS):
        voids_to_play += (step + size(deal.trick) < SEATS) & (deal.voids[(workspace.seat + step) % SEATS] & suit != 0)
    features[0] = _pair(kind, under)
    features[1] = _pair(kind, over)
    features[2] = _pair(kind, size(kept))
    features[3] = _pair(under, over)
    features[4] = _pair(size(kept & (laid - 1)), size(kept >> card))
    features[5] = _pair(size(kept), _under_lowest(kept, rivals))
    features[6] = _pair(_under_lowest(without_lowest(kept), rivals), _over_highest(kept, rivals))
    features[7] = _pair(4 * wins + size(deal.trick), workspace.stake)
    features[8] = _pair(voids_to_play + 4 * wins + 8 * (workspace.unseen & QUEEN != 0), under + over)
    features[9] = _pair(kind + 8 * wins, workspace.queen)
    features[10] = _pair(kind + 8 * wins, workspace.moon)
