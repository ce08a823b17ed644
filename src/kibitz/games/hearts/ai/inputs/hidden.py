"""The inputs from a guess at the other hands, for the value and belief heads."""

from kibitz.ai.neural.features import amount, clear, flag, one_hot
from kibitz.core.bits import size
from kibitz.core.cards import Cards
from kibitz.core.jit import Struct, borrowing, kernel
from kibitz.games.hearts.ai.inputs.terms import (
    CATCHERS,
    GUARDS,
    SUITS,
    arrived,
    chosen_leads,
    is_to_play,
    losers,
    masters,
    over_highest,
    under_lowest,
)
from kibitz.games.hearts.ai.places import PLACES, end_seat
from kibitz.games.hearts.rules.kernels import HEARTS, NOBODY, QUEEN, heads_trick, left_of, suit_of
from kibitz.games.hearts.rules.options import SCATTER

HIDDEN_WIDTH, FORESIGHT_WIDTH = 256, 32


@borrowing
def _hand_of(deal: Struct, seat: int) -> Cards:
    """Until all have passed, the hand as it was dealt."""
    return int(deal.hands[seat] | (deal.passes[seat] if deal.turn == NOBODY else 0))


@kernel
def encode_hidden(features: Struct, position: Struct, seat: int) -> None:
    deal = position.deal
    clear(features)
    for step in range(1, deal.seats):
        start, other = features.width, left_of(deal, seat, step)
        hand, winners = _hand_of(deal, other), 0
        rivals = deal.deck & ~(hand | deal.gone | deal.trick)
        for suit in SUITS:
            one_hot(features, size(hand & suit), 7)
            one_hot(features, under_lowest(hand & suit, rivals & suit), 4)
            one_hot(features, over_highest(hand & suit, rivals & suit), 3)
            amount(features, size(hand & suit & position.unshed[other]))
            amount(features, size(hand & suit & position.unducked[other]))
            winners += masters(hand & suit, rivals & suit)
        amount(features, winners / 3)
        amount(features, size(hand & CATCHERS))
        one_hot(features, size(hand & GUARDS) if hand & QUEEN else -1, 5)
        flag(features, hand & deal.bonus)
        flag(features, hand & QUEEN & position.unshed[other])
        _encode_signs(features, hand, chosen_leads(position, other))
        _encode_signs(features, hand, position.discards[other])
        end_seat(features, start, deal.seats, step)
    giver, given = (seat - deal.shift) % deal.seats, 0 if deal.shift == SCATTER else arrived(deal, seat)
    _encode_signs(features, deal.hands[giver] | position.played[giver], given)


@borrowing
def _encode_signs(features: Struct, hand: Cards, chosen: Cards) -> None:
    """How the hand fits the cards that its owner chose to part with: what it has under and over them."""
    under = over = 0
    for suit in SUITS:
        if chosen & suit:
            under += under_lowest(chosen & suit, hand & suit)
            over += over_highest(chosen & suit, hand & suit)
    amount(features, min(under / 2, 3))
    amount(features, min(over / 2, 3))
    flag(features, chosen & GUARDS and hand & QUEEN)
    flag(features, chosen & GUARDS and hand & CATCHERS)


@kernel
def encode_foresight(features: Struct, position: Struct, seat: int, card: int) -> None:
    """What the seats yet to play could do to the trick, after this card."""
    deal = position.deal
    led = deal.led or suit_of(card)
    top = (deal.trick | 1 << card) & led
    wins = deal.turn != NOBODY and heads_trick(deal, card)
    overtaken = queen_falls = hearts_fall = 0
    clear(features)
    for step in range(1, deal.seats):
        start, hand = features.width, _hand_of(deal, left_of(deal, seat, step))
        cards = (hand & led or hand & ~(0 if deal.gone else deal.barred)) if wins and is_to_play(deal, step) else 0
        must_overtake = cards & led and cards & -cards > top
        flag(features, must_overtake)
        flag(features, cards & led > top)
        flag(features, cards and not cards & led)
        amount(features, min(size(hand & suit_of(card)), 6) / 3)
        flag(features, not hand & suit_of(card))
        end_seat(features, start, deal.seats, step)
        overtaken |= must_overtake != 0
        queen_falls |= cards & QUEEN != 0 and (not cards & led or top > QUEEN or cards == QUEEN)
        hearts_fall += cards & HEARTS != 0
    stuck = wins and not overtaken
    flag(features, stuck)
    flag(features, stuck and queen_falls)
    flag(features, stuck and (deal.trick | 1 << card) & QUEEN)
    flag(features, queen_falls)
    one_hot(features, hearts_fall + size(deal.trick & HEARTS) if stuck else -1, PLACES)
    _encode_leads_left(features, deal, seat, deal.hands[seat] & ~position.picked & ~(1 << card))


@borrowing
def _encode_leads_left(features: Struct, deal: Struct, seat: int, kept: Cards) -> None:
    """The suits whose lowest card some seat would have to overtake, and the tricks lost in playing from the top."""
    exits, all_losers = 0, 0.0
    for suit in SUITS:
        held, is_exit, lost = kept & suit, False, 0.0
        for step in range(1, deal.seats if held else 1):
            rivals = _hand_of(deal, left_of(deal, seat, step)) & suit
            is_exit |= rivals & -rivals > held & -held
            lost = max(lost, losers(held, rivals, size(rivals)))
        exits, all_losers = exits + is_exit, all_losers + lost
    one_hot(features, exits, 4)
    one_hot(features, int(all_losers), 5)
