"""The inputs for one move, from what the seat knows."""

from kibitz.ai.neural.features import amount, clear, flag, one_hot, one_hot_pair
from kibitz.core.bits import size, without_lowest
from kibitz.core.cards import Cards
from kibitz.core.jit import Struct, borrowing, kernel
from kibitz.games.hearts.ai.inputs.prospects import encode_prospects
from kibitz.games.hearts.ai.inputs.terms import (
    MOON_COUNT,
    PASSING,
    RANKS,
    SUITS,
    TASK_COUNT,
    WHEREABOUTS,
    arrived,
    chosen_leads,
    cost_of,
    is_to_play,
    masters,
    moon_state,
    over_highest,
    overtakers,
    own_cards,
    task_of,
    under_lowest,
    whereabouts,
)
from kibitz.games.hearts.ai.places import PLACES, end_seat, place_of
from kibitz.games.hearts.rules.kernels import (
    DIAMONDS,
    HEARTS,
    POINT_CARDS,
    QUEEN,
    SPADES,
    heads_trick,
    left_of,
    suit_of,
    travelling,
)

MOVE_WIDTH = 232

_KINDS = _PLAIN, _HEART, _GUARD, _THE_QUEEN, _CATCHER, _THE_JACK, _JACK_CATCHER = range(7)
_KIND_COUNT = len(_KINDS)


@borrowing
def _kind(deal: Struct, card: Cards) -> int:
    if card & SPADES and not deal.gone & QUEEN:
        return _GUARD if card < QUEEN else _THE_QUEEN if card == QUEEN else _CATCHER
    jack = deal.bonus & ~deal.gone
    if card & DIAMONDS and card >= jack > 0:
        return _THE_JACK if card == jack else _JACK_CATCHER
    return _HEART if card & HEARTS else _PLAIN


@kernel
def encode_move(features: Struct, position: Struct, odds: Struct, seat: int, card: int) -> None:
    """What playing or passing the card would do."""
    deal, laid, suit = position.deal, 1 << card, suit_of(card)
    hand, passed, unseen = own_cards(position, seat)
    rivals, kept, kind, task = unseen & suit, hand & suit & ~laid, _kind(deal, laid), task_of(deal, hand)
    under, over = size(rivals & (laid - 1)), size(rivals >> card)
    wins = task != PASSING and heads_trick(deal, card)
    clear(features)
    one_hot_pair(features, kind, _KIND_COUNT, task, TASK_COUNT)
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
    amount(features, cost_of(deal, deal.trick | laid) if wins else 0.0)
    one_hot(features, whereabouts(deal, hand, passed, QUEEN) if wins else -1, WHEREABOUTS)
    one_hot_pair(features, 1 if wins else 0, 2, moon_state(deal, seat), MOON_COUNT)
    amount(features, size(passed >> card & suit >> card))
    amount(features, size(passed & suit & laid - 1))
    amount(features, size(arrived(deal, seat) & suit) / 2)
    flag(features, arrived(deal, seat) & laid)
    _encode_replies(features, position, seat, card, wins)
    amount(features, 4 * cost_of(deal, laid & HEARTS) if deal.spot else 0.0)
    one_hot(features, card // RANKS, len(SUITS))
    amount(features, card % RANKS / 6 - 1)
    one_hot(features, masters(kept, rivals), 3)
    one_hot(features, overtakers(deal, unseen) if laid & POINT_CARDS and not wins else -1, 3)
    encode_prospects(features, position, odds, seat, card, wins and task != PASSING)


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
