"""The value network's inputs on what the next card or two would do. After each, the highest loose card is thrown."""

import numpy as np

from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.jit import Struct, inlined, kernel
from kibitz.games.gin.rules.grid import Grid, top_card, top_worth, total, up_to, worth
from kibitz.games.gin.rules.kernels import may_knock_with, unseen_cards
from kibitz.games.gin.rules.melds import completing, own_melds
from kibitz.games.gin.rules.options import USUAL_LIMIT

# Each is a sum over the cards that would lower the count, weighed by their chances.
_IMPROVEMENTS = np.dtype(
    [
        (name, "f4")
        for name in ("gain", "squared_gain", "new_meld", "longer_meld", "knock", "low", "gin", "rescue", "prize")
    ]
)
DRAW_FEATURES = np.dtype(
    [
        ("from_stock", _IMPROVEMENTS),
        ("from_opponent", _IMPROVEMENTS),
        ("two_cards", _IMPROVEMENTS),
        ("outs_held_fast", "f4"),
        ("outs_held_loose", "f4"),
    ]
)


@kernel
def encode_draws(next_draws: Struct, workspace: Struct, deal: Struct, hand: Grid, loose: Grid) -> None:
    for improvements in (next_draws.from_stock, next_draws.from_opponent, next_draws.two_cards):
        improvements.gain = improvements.squared_gain = improvements.new_meld = improvements.longer_meld = 0
        improvements.knock = improvements.low = improvements.gin = improvements.rescue = improvements.prize = 0
    next_draws.outs_held_fast = next_draws.outs_held_loose = 0
    beliefs, count, top, unseen = workspace.beliefs, total(loose), top_worth(loose), unseen_cards(deal)
    fits = cards = completing(hand) & unseen
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        left = own_melds(hand | 1 << card)[1]
        after, melded = total(left) - top_worth(left), size(loose) + 1 - size(left)
        if after < count:
            next_draws.outs_held_fast += beliefs.held[card] - beliefs.loose[card]
            next_draws.outs_held_loose += beliefs.loose[card]
            _add(next_draws.from_stock, beliefs.drawn[card], workspace.knock_values, deal, count, after, melded)
            _add(next_draws.from_opponent, beliefs.thrown[card], workspace.knock_values, deal, count, after, melded)
            _add_second_cards(
                next_draws.two_cards, beliefs.coming[card], workspace, deal, hand | 1 << card, left, count
            )
    cards = unseen & ~fits & up_to(top - 1)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        _add(
            next_draws.from_stock,
            beliefs.drawn[card],
            workspace.knock_values,
            deal,
            count,
            count - top + worth(card),
            0,
        )


@inlined
def _add_second_cards(
    improvements: Struct, chance: float, workspace: Struct, deal: Struct, hand: Grid, loose: Grid, count: int
) -> None:
    """The first card melded, and left the eleven of `hand`."""
    kept = loose ^ top_card(loose)
    fits, between, top = completing(hand), total(kept), top_worth(kept)
    cards = unseen_cards(deal) & ~hand & (fits | up_to(top - 1))
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        after, melded, second = between - top + worth(card), 0, workspace.beliefs.drawn[card]
        if holds(fits, card):
            left = own_melds(hand | 1 << card)[1]
            melded, second = size(loose) + 1 - size(left), workspace.beliefs.coming[card]
            left ^= top_card(left)
            after = total(left) - top_worth(left)
        if after < between:
            _add(improvements, chance * second, workspace.knock_values, deal, count, after, melded)


@inlined
def _add(
    improvements: Struct, chance: float, knock_values: Struct, deal: Struct, count: int, after: int, melded: int
) -> None:
    improvements.gain += chance * (count - after)
    improvements.squared_gain += chance * (count - after) ** 2
    improvements.new_meld += chance * (melded >= 3)
    improvements.longer_meld += chance * (0 < melded < 3)
    improvements.low += chance * max(USUAL_LIMIT - after, 0)
    improvements.gin += chance * (after == 0)
    improvements.rescue += chance * max(knock_values.caught[after] - knock_values.caught[count], 0.0)
    if may_knock_with(deal, after):
        improvements.knock += chance
        improvements.prize += chance * max(knock_values.knocking[after] - knock_values.caught[count], 0.0)
