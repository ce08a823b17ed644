"""What the next card or two may do for a hand. After each, the highest loose card is taken to be thrown."""

import numpy as np

from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.jit import Struct, inlined, kernel
from kibitz.games.gin.rules.grid import Grid, top_card, top_worth, total, up_to, worth
from kibitz.games.gin.rules.kernels import may_knock_with, unseen_cards
from kibitz.games.gin.rules.melds import completing, own_melds
from kibitz.games.gin.rules.options import USUAL_LIMIT

# Each is a sum over the cards that would lower the count, weighed by their chances.
_HOPES = np.dtype(
    [
        (name, "f4")
        for name in ("gain", "squared_gain", "new_meld", "longer_meld", "knock", "low", "gin", "rescue", "prize")
    ]
)
OUTLOOK = np.dtype(
    [
        ("from_stock", _HOPES),
        ("from_opponent", _HOPES),
        ("two_cards", _HOPES),
        ("outs_held_fast", "f4"),
        ("outs_held_loose", "f4"),
    ]
)


@kernel
def describe_outlook(outlook: Struct, mind: Struct, deal: Struct, hand: Grid, loose: Grid) -> None:
    for hopes in (outlook.from_stock, outlook.from_opponent, outlook.two_cards):
        hopes.gain = hopes.squared_gain = hopes.new_meld = hopes.longer_meld = 0
        hopes.knock = hopes.low = hopes.gin = hopes.rescue = hopes.prize = 0
    outlook.outs_held_fast = outlook.outs_held_loose = 0
    beliefs, count, top, unseen = mind.beliefs, total(loose), top_worth(loose), unseen_cards(deal)
    fits = cards = completing(hand) & unseen
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        left = own_melds(hand | 1 << card)[1]
        after, melded = total(left) - top_worth(left), size(loose) + 1 - size(left)
        if after < count:
            outlook.outs_held_fast += beliefs.held[card] - beliefs.loose[card]
            outlook.outs_held_loose += beliefs.loose[card]
            _add(outlook.from_stock, beliefs.drawn[card], mind.endings, deal, count, after, melded)
            _add(outlook.from_opponent, beliefs.thrown[card], mind.endings, deal, count, after, melded)
            _add_second_cards(outlook.two_cards, beliefs.coming[card], mind, deal, hand | 1 << card, left, count)
    cards = unseen & ~fits & up_to(top - 1)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        _add(outlook.from_stock, beliefs.drawn[card], mind.endings, deal, count, count - top + worth(card), 0)


@inlined
def _add_second_cards(
    hopes: Struct, chance: float, mind: Struct, deal: Struct, hand: Grid, loose: Grid, count: int
) -> None:
    """The first card melded, and left the eleven of `hand`."""
    kept = loose ^ top_card(loose)
    fits, between, top = completing(hand), total(kept), top_worth(kept)
    cards = unseen_cards(deal) & ~hand & (fits | up_to(top - 1))
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        after, melded, second = between - top + worth(card), 0, mind.beliefs.drawn[card]
        if holds(fits, card):
            left = own_melds(hand | 1 << card)[1]
            melded, second = size(loose) + 1 - size(left), mind.beliefs.coming[card]
            left ^= top_card(left)
            after = total(left) - top_worth(left)
        if after < between:
            _add(hopes, chance * second, mind.endings, deal, count, after, melded)


@inlined
def _add(hopes: Struct, chance: float, endings: Struct, deal: Struct, count: int, after: int, melded: int) -> None:
    hopes.gain += chance * (count - after)
    hopes.squared_gain += chance * (count - after) ** 2
    hopes.new_meld += chance * (melded >= 3)
    hopes.longer_meld += chance * (0 < melded < 3)
    hopes.low += chance * max(USUAL_LIMIT - after, 0)
    hopes.gin += chance * (after == 0)
    hopes.rescue += chance * max(endings.caught[after] - endings.caught[count], 0.0)
    if may_knock_with(deal, after):
        hopes.knock += chance
        hopes.prize += chance * max(endings.knocking[after] - endings.caught[count], 0.0)
