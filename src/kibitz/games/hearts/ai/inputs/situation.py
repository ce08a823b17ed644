"""The inputs that all of a seat's moves share, from what it knows."""

from kibitz.ai.neural.features import add_at, amount, clear, close, flag, on_scale, one_hot
from kibitz.core.bits import highest, lowest, size, without_lowest
from kibitz.core.cards import DECK, Cards, mask_of
from kibitz.core.jit import Struct, borrowing, kernel
from kibitz.games.hearts.ai.inputs.odds import lacks, overtake_chances, run_from_the_top
from kibitz.games.hearts.ai.inputs.terms import (
    CATCHERS,
    MOON_COUNT,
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
    overtakers,
    own_cards,
    task_of,
    under_lowest,
    whereabouts,
)
from kibitz.games.hearts.ai.match_equity import PLAIN_POINTS, PROBES
from kibitz.games.hearts.ai.places import PLACES, end_seat, place_of
from kibitz.games.hearts.rules.kernels import HEARTS, NOBODY, POINT_CARDS, QUEEN, left_of
from kibitz.games.hearts.rules.options import SCATTER, USUAL_SEATS

SITUATION_WIDTH = 488

_LOW, _HONOURS = (mask_of(card for card in DECK if card.rank in ranks) for ranks in (range(5), range(9, RANKS)))


@kernel
def encode_situation(features: Struct, position: Struct, odds: Struct, match: Struct, seat: int) -> None:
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
        one_hot(features, whereabouts(deal, hand, passed, card), WHEREABOUTS)
    one_hot(features, whereabouts(deal, hand, passed, deal.bonus) if deal.bonus else -1, WHEREABOUTS)
    _encode_pass_received(features, arrived(deal, seat))
    _encode_table(features, position, seat, hand)
    _encode_match(features, match, seat)
    _encode_variant(features, deal)
    _encode_habits(features, position, seat)
    _encode_trick(features, deal, seat, unseen)
    _encode_exits(features, hand, passed, unseen)
    _encode_leads(features, odds)
    if deal.turn != NOBODY:
        _encode_holdings(features, odds, deal.seats)
        _encode_strengths(features, odds, deal, hand, unseen)


@borrowing
def _encode_suit(features: Struct, held: Cards, rivals: Cards) -> None:
    """Each held card by its rank from the bottom, and the high ones again by their rank from the top."""
    cards, live = held, held | rivals
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        above = size(live >> card) - 1
        add_at(features, size(live) - 1 - above, 1.0)
        add_at(features, RANKS + min(above, 4), 1.0 if above < 5 else 0.0)
    close(features, RANKS + 5)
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
        amount(features, cost_of(deal, taken))
        end_seat(features, start, deal.seats, step)
    one_hot(features, moon_state(deal, seat), MOON_COUNT)
    amount(features, size(deal.gone & HEARTS) / 6)
    one_hot(features, size(hand) - 1, RANKS)
    one_hot(features, task_of(deal, hand), TASK_COUNT)
    one_hot(features, place_of(deal.seats, size(deal.trick)), PLACES)
    next_step = 1 + size(position.picked) if deal.shift == SCATTER and deal.turn == NOBODY else deal.shift
    one_hot(features, place_of(deal.seats, next_step), PLACES)
    one_hot(features, lowest(deal.led) // RANKS if deal.led else -1, len(SUITS))
    one_hot(features, place_of(deal.seats, (deal.taker - seat) % deal.seats) - 1 if deal.led else -1, PLACES - 1)
    amount(features, cost_of(deal, deal.trick))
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
def _encode_trick(features: Struct, deal: Struct, seat: int, unseen: Cards) -> None:
    """How likely the seat that is winning it is to keep it."""
    followers = 0
    for step in range(1, deal.seats):
        followers += is_to_play(deal, step) and not deal.voids[left_of(deal, seat, step)] & deal.led
    one_hot(features, overtakers(deal, unseen), 5)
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


@borrowing
def _encode_leads(features: Struct, odds: Struct) -> None:
    """How easily the hand could get off the lead, or keep it for a moon."""
    exits = best_exit = all_losers = 0.0
    for suit in range(len(SUITS)):
        amount(features, odds.exits[suit])
        amount(features, odds.losers[suit] / 2)
        exits, best_exit = exits + odds.exits[suit], max(best_exit, odds.exits[suit])
        all_losers += odds.losers[suit]
    on_scale(features, exits, 4)
    on_scale(features, 3 * best_exit, 4)
    on_scale(features, all_losers, 6)


@borrowing
def _encode_holdings(features: Struct, odds: Struct, seats: int) -> None:
    """What each other seat is likely to hold, and then the one that has the queen."""
    for step in range(1, seats):
        start = features.width
        for suit in range(len(SUITS)):
            amount(features, odds.voids[step, suit] if odds.longest[suit] else 0.0)
            amount(features, odds.lengths[step, suit] / 3)
        amount(features, odds.queen[step])
        end_seat(features, start, seats, step)
    for suit in range(len(SUITS)):
        amount(features, odds.queens_voids[suit])
        amount(features, odds.queens_lengths[suit] / 3)


@borrowing
def _encode_strengths(features: Struct, odds: Struct, deal: Struct, hand: Cards, unseen: Cards) -> None:
    """Whether each other seat is likely to take this trick, to keep the lead for a moon, and to catch the queen."""
    top = 1 << highest(deal.trick & deal.led) if deal.led else 0
    for step in range(1, deal.seats):
        start, replies = features.width, top and is_to_play(deal, step)
        can, must = overtake_chances(odds, step, top, unseen & deal.led) if replies else (0.0, 0.0)
        winners = heart_losers = 0.0
        for number, suit in enumerate(SUITS):
            run = run_from_the_top(odds, step, unseen & suit & -(1 << highest(hand & suit) + 1))
            winners += run
            heart_losers += odds.lengths[step, number] - run if suit == HEARTS else 0.0
        amount(features, can)
        amount(features, must)
        amount(features, winners / 2)
        amount(features, max(0.0, 1 - heart_losers / 2))
        amount(features, 0.0 if deal.gone & QUEEN else 1 - lacks(odds, step, unseen & CATCHERS))
        end_seat(features, start, deal.seats, step)
