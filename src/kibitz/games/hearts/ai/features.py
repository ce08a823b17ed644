"""The network's inputs from what a seat knows. Changing one means training again.

Ranks are counted among the cards still to be played, and seats from the mover round to its left.
"""

from kibitz.ai.neural.features import add_at, amount, clear, close, flag, one_hot, one_hot_pair
from kibitz.core.bits import highest, lowest, size, without_lowest
from kibitz.core.cards import DECK, Cards, mask_of
from kibitz.core.jit import Struct, borrowing, kernel
from kibitz.games.hearts.ai.match_equity import PLAIN_POINTS, PROBES
from kibitz.games.hearts.ai.places import PLACES, end_seat, place_of
from kibitz.games.hearts.rules.kernels import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    NOBODY,
    POINT_CARDS,
    QUEEN,
    SPADES,
    left_of,
    opening_card,
    received,
    suit_of,
    travelling,
    worth,
)
from kibitz.games.hearts.rules.options import SCATTER, USUAL_SEATS

SITUATION_WIDTH, MOVE_WIDTH = 416, 184

_RANKS = 13
SUITS = CLUBS, DIAMONDS, HEARTS, SPADES
GUARDS = SPADES & (QUEEN - 1)
CATCHERS = SPADES & ~GUARDS & ~QUEEN
_LOW, _HONOURS = (mask_of(card for card in DECK if card.rank in ranks) for ranks in (range(5), range(9, _RANKS)))

_TASKS = _LEADING, _FOLLOWING, _DISCARDING, _PASSING = range(4)
_MINE, _ON_TRICK, _GONE, _UNSEEN = range(4)  # where a card is; past these, how far round it was passed
_WHEREABOUTS = _UNSEEN + PLACES
_MOONS = _OPEN, _MY_MOON, _THREAT_WINNING, _THREAT_TO_PLAY, _THREAT_BEATEN, _SPLIT = range(6)
_KINDS = _PLAIN, _HEART, _GUARD, _THE_QUEEN, _CATCHER, _THE_JACK, _JACK_CATCHER = range(7)
_TASK_COUNT, _MOON_COUNT, _KIND_COUNT = len(_TASKS), len(_MOONS), len(_KINDS)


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
def _cost(deal: Struct, cards: Cards) -> float:
    return worth(deal, cards) * PLAIN_POINTS / worth(deal, POINT_CARDS) / 8


@borrowing
def _task(deal: Struct, hand: Cards) -> int:
    if deal.turn == NOBODY:
        return _PASSING
    return _FOLLOWING if hand & deal.led else _DISCARDING if deal.led else _LEADING


@borrowing
def _whereabouts(deal: Struct, hand: Cards, passed: Cards, card: Cards) -> int:
    if card & hand:
        return _MINE
    if card & deal.trick:
        return _ON_TRICK
    for step in range(1, deal.seats if card & passed else 1):
        if card & travelling(deal, step):
            return _UNSEEN + place_of(deal.seats, step)
    return _GONE if card & deal.gone else _UNSEEN


@borrowing
def _moon(deal: Struct, seat: int) -> int:
    taken = deal.gone & POINT_CARDS
    if not taken:
        return _OPEN
    for step in range(deal.seats):
        other = left_of(deal, seat, step)
        if deal.taken[other] & POINT_CARDS == taken:
            if step == 0:
                return _MY_MOON
            if is_to_play(deal, step):
                return _THREAT_TO_PLAY
            return _THREAT_WINNING if other == deal.taker else _THREAT_BEATEN
    return _SPLIT


@borrowing
def _kind(deal: Struct, card: Cards) -> int:
    if card & SPADES and not deal.gone & QUEEN:
        return _GUARD if card < QUEEN else _THE_QUEEN if card == QUEEN else _CATCHER
    jack = deal.bonus & ~deal.gone
    if card & DIAMONDS and card >= jack > 0:
        return _THE_JACK if card == jack else _JACK_CATCHER
    return _HEART if card & HEARTS else _PLAIN


@kernel
def encode_situation(features: Struct, position: Struct, match: Struct, seat: int) -> None:
    deal = position.deal
    hand, passed, unseen = own_cards(position, seat)
    clear(features)
    winners = 0
    for suit in SUITS:
        _encode_suit(features, hand & suit, unseen & suit)
        amount(features, size(passed & suit) / 2)
        amount(features, size(arrived(deal, seat) & suit) / 2)
        winners += masters(hand & suit, unseen & suit)
    one_hot(features, winners, 8)
    one_hot(features, size(hand) - winners, 11)
    for step in range(1, deal.seats):
        start = features.width
        _encode_opponent(features, position, left_of(deal, seat, step), unseen)
        end_seat(features, start, deal.seats, step)
    for card in QUEEN, QUEEN << 1, QUEEN << 2:
        one_hot(features, _whereabouts(deal, hand, passed, card), _WHEREABOUTS)
    one_hot(features, _whereabouts(deal, hand, passed, deal.bonus) if deal.bonus else -1, _WHEREABOUTS)
    _encode_pass_received(features, arrived(deal, seat))
    _encode_table(features, position, seat, hand)
    _encode_match(features, match, seat)
    _encode_variant(features, deal)
    _encode_habits(features, position, seat)
    _encode_trick(features, deal, seat, unseen)
    _encode_exits(features, hand, passed, unseen)


@borrowing
def _encode_suit(features: Struct, held: Cards, rivals: Cards) -> None:
    """Each held card by its rank from the bottom, and the high ones again by their rank from the top."""
    cards, live = held, held | rivals
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        above = size(live >> card) - 1
        add_at(features, size(live) - 1 - above, 1.0)
        add_at(features, _RANKS + min(above, 4), 1.0 if above < 5 else 0.0)
    close(features, _RANKS + 5)
    one_hot(features, size(held), 8)
    one_hot(features, size(rivals), 12)
    one_hot(features, under_lowest(held, rivals) if rivals else -1, 5)
    flag(features, held and rivals and rivals < held & -held)


@borrowing
def _encode_opponent(features: Struct, position: Struct, other: int, unseen: Cards) -> None:
    for suit in SUITS:
        flag(features, position.deal.voids[other] & suit and unseen & suit)
        flag(features, chosen_leads(position, other) & suit)
        flag(features, position.discards[other] & suit)
        amount(features, size(position.unshed[other] & unseen & suit) / 4)
        amount(features, size(position.unducked[other] & unseen & suit) / 4)
    flag(features, position.unshed[other] & unseen & QUEEN)


@borrowing
def _encode_pass_received(features: Struct, cards: Cards) -> None:
    """Low cards passed are a sign of a void, or of a try for the moon."""
    low = 0
    for suit in SUITS:
        low |= cards & suit & suit >> 6
    flag(features, cards & QUEEN)
    flag(features, cards & CATCHERS)
    amount(features, size(low) / 2)
    amount(features, size(low & HEARTS) / 2)


@borrowing
def _encode_table(features: Struct, position: Struct, seat: int, hand: Cards) -> None:
    deal = position.deal
    for step in range(deal.seats):
        start, taken = features.width, deal.taken[left_of(deal, seat, step)]
        flag(features, taken & POINT_CARDS)
        flag(features, taken & QUEEN)
        amount(features, _cost(deal, taken))
        end_seat(features, start, deal.seats, step)
    one_hot(features, _moon(deal, seat), _MOON_COUNT)
    amount(features, size(deal.gone & HEARTS) / 6)
    one_hot(features, size(hand) - 1, _RANKS)
    one_hot(features, _task(deal, hand), _TASK_COUNT)
    one_hot(features, place_of(deal.seats, size(deal.trick)), PLACES)
    next_step = 1 + size(position.picked) if deal.shift == SCATTER and deal.turn == NOBODY else deal.shift
    one_hot(features, place_of(deal.seats, next_step), PLACES)
    one_hot(features, lowest(deal.led) // _RANKS if deal.led else -1, len(SUITS))
    one_hot(features, place_of(deal.seats, (deal.taker - seat) % deal.seats) - 1 if deal.led else -1, PLACES - 1)
    amount(features, _cost(deal, deal.trick))
    flag(features, deal.gone & deal.breakers)
    flag(features, deal.breakers & QUEEN)
    flag(features, not deal.barred and not deal.gone)


@borrowing
def _encode_match(features: Struct, match: Struct, seat: int) -> None:
    """Those that are zero far from the match's end are left at that when only the points count."""
    weight = 1.0 if match.stake else 0.0
    for probe in range(PROBES):
        amount(features, weight * match.tilts[seat, probe] / 8)
    for step in range(match.seats):
        start, other = features.width, (seat + step) % match.seats
        closeness = max(0.0, 1 - (match.ends_at - match.scores[other]) / (1.5 * PLAIN_POINTS * match.unit))
        amount(features, 2 * (match.offsets[other] / match.stake - 1 / match.seats) if weight else 0.0)  # its hopes
        amount(features, weight * 2 * closeness)
        end_seat(features, start, match.seats, step)
    flag(features, weight and match.deals_left == 1)


@borrowing
def _encode_variant(features: Struct, deal: Struct) -> None:
    """All are zero in the usual game."""
    flag(features, deal.seats < USUAL_SEATS)
    amount(features, max(deal.seats - USUAL_SEATS, 0))
    flag(features, deal.spot)


@borrowing
def _encode_habits(features: Struct, position: Struct, seat: int) -> None:
    """A seat that tries for the moon leads high and throws low."""
    for step in range(position.deal.seats):
        start, other = features.width, left_of(position.deal, seat, step)
        for cards in chosen_leads(position, other), position.discards[other]:
            amount(features, size(cards & _HONOURS) / 2)
            amount(features, size(cards & _LOW) / 2)
        end_seat(features, start, position.deal.seats, step)


@borrowing
def _overtakers(deal: Struct, unseen: Cards) -> int:
    """How many cards could yet beat the best on the trick; -1 for the seat that leads."""
    if not deal.led:
        return -1
    return int(size((unseen & deal.led) >> highest(deal.trick & deal.led))) if is_to_play(deal, 1) else 0


@borrowing
def _encode_trick(features: Struct, deal: Struct, seat: int, unseen: Cards) -> None:
    """How likely the seat that is winning it is to keep it."""
    followers = 0
    for step in range(1, deal.seats):
        followers += is_to_play(deal, step) and not deal.voids[left_of(deal, seat, step)] & deal.led
    one_hot(features, _overtakers(deal, unseen), 5)
    one_hot(features, size(unseen & deal.led & (1 << highest(deal.trick & deal.led)) - 1) if deal.led else -1, 5)
    one_hot(features, followers if deal.led else -1, 3)


@borrowing
def _encode_exits(features: Struct, hand: Cards, passed: Cards, unseen: Cards) -> None:
    """The leads that are sure to lose if followed, and the suits whose best card outside was passed from here."""
    exits = 0
    for suit in SUITS:
        rivals = unseen & suit
        exits += max(under_lowest(rivals, hand & suit), 0)
        flag(features, passed & rivals > rivals & ~passed)
    one_hot(features, exits, 5)


@kernel
def encode_move(features: Struct, position: Struct, seat: int, card: int) -> None:
    """What playing or passing the card would do."""
    deal, laid, suit = position.deal, 1 << card, suit_of(card)
    hand, passed, unseen = own_cards(position, seat)
    rivals, kept, kind, task = unseen & suit, hand & suit & ~laid, _kind(deal, laid), _task(deal, hand)
    under, over = size(rivals & (laid - 1)), size(rivals >> card)
    wins = task == _LEADING or laid & deal.led > deal.trick & deal.led
    clear(features)
    one_hot_pair(features, kind, _KIND_COUNT, task, _TASK_COUNT)
    one_hot(features, under, 10)
    one_hot(features, over, 8)
    one_hot(features, under + over, 11)
    one_hot_pair(features, kind, _THE_JACK, size(kept), 6)
    one_hot(features, size(kept & (laid - 1)), 5)
    one_hot(features, size(kept >> card), 5)
    one_hot(features, under_lowest(kept, rivals), 6)
    one_hot(features, under_lowest(without_lowest(kept), rivals), 7)
    one_hot(features, under_lowest(without_lowest(without_lowest(kept)), rivals), 7)
    one_hot(features, over_highest(kept, rivals), 5)
    amount(features, under / (under + over) if rivals else 1.0)
    one_hot(features, place_of(deal.seats, size(deal.trick)) if wins else -1, PLACES)
    one_hot(features, size(deal.trick & HEARTS) if wins else -1, 3)
    amount(features, _cost(deal, deal.trick | laid) if wins else 0.0)
    one_hot(features, _whereabouts(deal, hand, passed, QUEEN) if wins else -1, _WHEREABOUTS)
    one_hot_pair(features, 1 if wins else 0, 2, _moon(deal, seat), _MOON_COUNT)
    amount(features, size(passed >> card & suit >> card))
    amount(features, size(passed & suit & laid - 1))
    amount(features, size(arrived(deal, seat) & suit) / 2)
    flag(features, arrived(deal, seat) & laid)
    _encode_replies(features, position, seat, card, wins)
    amount(features, 4 * _cost(deal, laid & HEARTS) if deal.spot else 0.0)
    one_hot(features, card // _RANKS, len(SUITS))
    amount(features, card % _RANKS / 6 - 1)
    one_hot(features, masters(kept, rivals), 3)
    one_hot(features, _overtakers(deal, unseen) if laid & POINT_CARDS and not wins else -1, 3)


@borrowing
def _encode_replies(features: Struct, position: Struct, seat: int, card: int, wins: bool) -> None:
    """What each other seat has shown of the card's suit, and what those yet to play may do to it."""
    deal, suit = position.deal, suit_of(card)
    _, passed, unseen = own_cards(position, seat)
    voids = queens = 0
    for step in range(1, deal.seats):
        start, other = features.width, left_of(deal, seat, step)
        is_void, replies = deal.voids[other] & suit != 0, wins and is_to_play(deal, step)
        may_hold = unseen & ~(passed & ~travelling(deal, step)) & ~deal.voids[other]
        likely = may_hold & ~position.unshed[other] & ~position.unducked[other]
        flag(features, is_void)
        flag(features, (chosen_leads(position, other) | position.discards[other]) & suit)
        amount(features, min(size(likely & suit & (1 << card) - 1), 4) / 2 if replies else 0.0)
        amount(features, min(size((likely & suit) >> card), 4) / 2 if replies else 0.0)
        end_seat(features, start, deal.seats, step)
        voids += replies and is_void
        queens += replies and likely & QUEEN != 0
    one_hot(features, voids - 1, PLACES - 1)
    one_hot(features, queens - 1, PLACES - 1)
