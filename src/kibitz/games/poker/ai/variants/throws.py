"""Which cards to throw, and how many the books say, under any ranking."""

from kibitz.core.bits import highest, size
from kibitz.core.cards import ONE_SUIT, RANKS, SUITS, Cards
from kibitz.core.jit import inlined, kernel
from kibitz.games.poker.ai.abstraction import natural_count, usual_throw
from kibitz.games.poker.rules.hands.high import ACE, ACES, CATEGORY_SHIFT, EVERY_SUIT, HAND_SIZE, STRAIGHT, tally
from kibitz.games.poker.rules.hands.rankings import hand_value, is_low, low_ranks, strength_of
from kibitz.games.poker.rules.options import ACE_TO_FIVE

_SIXES = EVERY_SUIT << RANKS.index("6")
_SUITS = len(SUITS)
# Places from the lowest rank: under deuce-to-seven they are an eight and a ten, and under ace-to-five one rank lower.
_WORTH_DRAWING_TO, _WORTH_A_LAST_PAT = 6, 8


@inlined
def _of_the_longest_suit(cards: Cards, hand: Cards) -> Cards:
    best, longest = cards & -cards, 0
    for suit in range(_SUITS):
        whole = ONE_SUIT << 13 * suit
        if cards & whole and size(hand & whole) > longest:
            best, longest = cards & whole, size(hand & whole)
    return best


@inlined
def _worst_for_low(naturals: Cards, ranking: int) -> Cards:
    """A card of the highest pair, or else the highest card."""
    once, twice, _, _, _ = tally(naturals)
    ranks = twice or once
    if ranking == ACE_TO_FIVE:
        ranks = ranks & ~(1 << ACE) or ranks
    return _of_the_longest_suit(naturals & EVERY_SUIT << highest(ranks), naturals)


@kernel
def throw_of(hand: Cards, wild: Cards, ranking: int, count: int, ace_rule: bool) -> Cards:
    """The cards that a player throws who draws this many."""
    if not is_low(ranking):
        return usual_throw(hand, wild, count, ace_rule)
    if count == HAND_SIZE - 1 and ace_rule and (aces := hand & wild or hand & ACES):
        return hand ^ aces & -aces
    is_straight = strength_of(hand_value(hand, wild, ranking), ranking) >> CATEGORY_SHIFT == STRAIGHT
    if count == 1 and is_straight and hand & _SIXES and not hand & _SIXES << 2:
        return hand & _SIXES  # what is left can make a seven, and one straight at most
    kept = hand
    for _ in range(count):
        kept ^= _worst_for_low(kept & ~wild, ranking) if kept & ~wild else kept & -kept
    return hand ^ kept


@kernel
def book_count(hand: Cards, wild: Cards, ranking: int, draws_left: int, ace_rule: bool) -> int:
    """How many cards to draw, with so many draws left after this one."""
    if not is_low(ranking):
        return natural_count(hand, wild, ace_rule)
    made, ranks = strength_of(hand_value(hand, wild, ranking), ranking), low_ranks(tally(hand & ~wild)[0], ranking)
    if not made >> CATEGORY_SHIFT and highest(ranks or 1) <= (_WORTH_DRAWING_TO if draws_left else _WORTH_A_LAST_PAT):
        return 0
    worth_keeping = size(ranks & (2 << _WORTH_DRAWING_TO + (draws_left == 0)) - 1) + size(hand & wild)
    return min(max(1, HAND_SIZE - worth_keeping), HAND_SIZE - 2 * ace_rule)
