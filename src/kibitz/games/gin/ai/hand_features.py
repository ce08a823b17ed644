"""The network's inputs that describe a hand of ten cards: its deadwood, and what the next card or two would do to it.

An out is an unseen card that would go into a meld.
"""

from kibitz.ai.neural.features import add_at, amount, close, flag, on_scale, one_hot
from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.jit import Struct, borrowing, kernel
from kibitz.games.gin.rules.grid import (
    ACES,
    ALL_CARDS,
    MOST_PIPS,
    ROW,
    Grid,
    beside,
    of_same_rank,
    top_card,
    top_worth,
    total,
    up_to,
    worth,
)
from kibitz.games.gin.rules.kernels import may_knock_with
from kibitz.games.gin.rules.melds import completing, own_melds

_OUTS, _WORTH_GROUPS = 4, 4  # how many classes of each the loose cards are counted in


@borrowing
def near(cards: Grid) -> Grid:
    """The cards that make a pair, or two in a row, with one of these."""
    return of_same_rank(cards) | beside(cards, 1)


@borrowing
def melds_through(card: int, cards: Grid) -> int:
    """In how many ways two of the cards would make a meld with this one."""
    alike = size(cards & ACES << card % ROW & ~(1 << card))
    row = cards | 1 << card
    return int(alike * (alike - 1) // 2 + size(row & row >> 1 & row >> 2 & (7 << card) >> 2))


@borrowing
def outs_of(card: int, loose: Grid) -> Grid:
    """The cards that would make a new meld of this loose one."""
    partners = loose & (near(1 << card) | beside(1 << card, 2))
    return completing(partners) & ~completing(partners & ~(1 << card))


@borrowing
def count_after(hand: Grid, card: int) -> int:
    """The deadwood once this card is picked up, and the highest loose one thrown."""
    loose = own_melds(hand | 1 << card)[1]
    return total(loose) - top_worth(loose)


@kernel
def encode_deadwood(features: Struct, deal: Struct, loose: Grid, unseen: Grid) -> None:
    count, cards = total(loose), loose
    one_hot(features, count, 12)
    on_scale(features, (count - MOST_PIPS) / 6, 11)
    flag(features, may_knock_with(deal, count))
    one_hot(features, size(loose), 11)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        outs = min(size(outs_of(card, loose) & unseen), _OUTS - 1)
        chances = min(melds_through(card, unseen) // 2, _OUTS - 1)
        add_at(features, (worth(card) - 1) * _OUTS + outs, 1.0)
        add_at(features, (MOST_PIPS + worth(card) // 3) * _OUTS + chances, 1.0)
    close(features, (MOST_PIPS + _WORTH_GROUPS) * _OUTS)
    for _ in range(3):
        amount(features, top_worth(loose) / 5)
        loose ^= top_card(loose)
        flag(features, may_knock_with(deal, total(loose)))


@kernel
def encode_prospects(features: Struct, deal: Struct, hand: Grid, loose: Grid, unseen: Grid) -> tuple[Grid, Grid, Grid]:
    """Returns the outs, those of them that would make a new meld, and every card that would allow a knock."""
    count, top = total(loose), top_worth(loose)
    outs = knocks = gins = gain = second_knocks = second_gins = 0
    cards = unseen & (completing(hand) | up_to(top - 1))
    fits = cards & completing(hand)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        after = count_after(hand, card) if holds(fits, card) else count - top + worth(card)
        if after < count:
            outs |= fits & 1 << card
            knocks |= may_knock_with(deal, after) << card
            gins |= (after == 0) << card
            gain += count - after
            if holds(fits, card) and after:
                more_knocks, more_gins = _second_cards(deal, hand | 1 << card, unseen & ~(1 << card))
                second_knocks += 0 if may_knock_with(deal, after) else more_knocks
                second_gins += more_gins
    scale = 24 / max(size(unseen), 1)
    one_hot(features, size(outs), 11)
    on_scale(features, scale * size(knocks) / 2, 8)
    one_hot(features, size(gins), 6)
    amount(features, scale * gain / 80)
    on_scale(features, (scale**2 * second_knocks) ** 0.5 / 2, 5)
    amount(features, scale**2 * second_gins / 12)
    return outs, outs & completing(loose), knocks


@borrowing
def _second_cards(deal: Struct, hand: Grid, unseen: Grid) -> tuple[int, int]:
    """For eleven cards: how many more would allow a knock once the highest loose one is thrown, and how many gin."""
    loose = own_melds(hand)[1]
    hand, loose = hand ^ top_card(loose), loose ^ top_card(loose)
    cards, room = unseen & completing(hand), deal.knock_limit - total(loose) + top_worth(loose)
    knocks, gins = size(unseen & ~cards & up_to(min(room, MOST_PIPS - 1)) & ALL_CARDS), 0
    while cards and size(loose) <= 7:
        after, cards = count_after(hand, lowest(cards)), without_lowest(cards)
        knocks, gins = knocks + may_knock_with(deal, after), gins + (after == 0)
    return knocks, gins
