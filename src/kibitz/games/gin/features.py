"""How a position is described to the network that values it."""

import math

import numpy as np

from kibitz.bits import holds, lowest, size, without_lowest
from kibitz.games.gin.grid import ACES, NO_CARD, ROW, Grid, beside, of_same_rank, top_card, top_worth, total, worth
from kibitz.games.gin.kernels import DISCARD, DRAW, KNOCK, may_knock_with, score, unseen_cards
from kibitz.games.gin.melds import completing, open_ends, own_melds
from kibitz.games.gin.options import HAND_SIZE, USUAL_LIMIT
from kibitz.games.gin.stakes import gain, is_endgame
from kibitz.jit import Array, Struct, inlined, kernel

# Marks on a scale, from which the network can make any curve that it needs.
_STOCK_MARKS = (3, 4, 6, 10)
_TO_GO_SCALES = (8.0, 20.0, 50.0)
_DEADWOOD_MARKS = (1, 3, 6, 10, 15, 22, 32)
_THEIR_DEADWOODS = (2, 7, 14, 30)
LARGEST_BONUS = 50  # in training, and so as the network is told
_OFFSET = 100  # inputs may not be negative

_OUTLOOK = ("gain", "squared_gain", "new_meld", "longer_meld", "knock", "low", "gin")
FEATURES = np.dtype(
    [
        # The rules and the match.
        ("knocks_instead", "f4"),
        ("limit", "f4", 2),
        ("bonuses", "f4", 2),
        ("closeness", "f4", (2, len(_TO_GO_SCALES))),
        # The table and the opponent.
        ("stock", "f4"),
        ("stock_below", "f4", len(_STOCK_MARKS)),
        ("freshness", "f4"),
        ("their_takes", "f4"),
        ("they_took", "f4", 3),
        ("their_last_worths", "f4", 3),
        ("their_deadwood", "f4"),
        ("their_loose_cards", "f4"),
        ("their_total", "f4"),
        # The move.
        ("discards", "f4"),
        ("knocks", "f4"),
        ("draws", "f4"),
        ("thrown_worth", "f4"),
        ("thrown_danger", "f4", 3),
        # The ten cards that it leaves.
        ("deadwood", "f4"),
        ("deadwood_below", "f4", len(_DEADWOOD_MARKS)),
        ("may_knock", "f4"),
        ("hands_over_match", "f4"),
        ("knock_gains", "f4", len(_THEIR_DEADWOODS)),
        ("layoffs", "f4", 2),
        ("loose_cards", "f4", 8),
        ("top_worths", "f4", 3),
        ("lowest_totals", "f4", 4),
        ("cards_by_outs", "f4", 4),
        ("worth_by_outs", "f4", 4),
        ("neighbours", "f4", 2),
        ("loose_danger", "f4"),
        ("shown", "f4"),
        ("outs_given_away", "f4"),
        ("outs_baited", "f4"),
        # What the next card may do for them.
        ("from_stock", [(name, "f4") for name in _OUTLOOK]),
        ("from_opponent", [(name, "f4") for name in _OUTLOOK]),
        ("outs_held_fast", "f4"),
        ("two_draws", [(name, "f4") for name in _OUTLOOK]),
    ]
)


@kernel
def describe_table(inputs: Struct, beliefs: Struct, stakes: Struct, deal: Struct) -> None:
    """The part that is the same whatever the move."""
    other = 1 - deal.seat
    inputs.knocks_instead = deal.knocks_instead
    inputs.limit[0], inputs.limit[1] = min(deal.knock_limit, USUAL_LIMIT), math.log1p(deal.knock_limit)
    inputs.bonuses[0] = 0 if deal.exchanges else min(deal.gin_bonus, LARGEST_BONUS)
    inputs.bonuses[1] = 0 if deal.exchanges else min(deal.undercut_bonus, LARGEST_BONUS)
    for side, seat in enumerate((deal.seat, other)):
        for place, scale in enumerate(_TO_GO_SCALES):
            inputs.closeness[side, place] = is_endgame(stakes) * math.exp(-stakes.to_go[seat] / scale)
    inputs.stock, inputs.freshness = deal.stock_size, 1 / (1 + deal.throws[other])
    for place, mark in enumerate(_STOCK_MARKS):
        inputs.stock_below[place] = max(mark + 1 - deal.stock_size, 0)
    inputs.their_takes = size(deal.shown[other])
    for age in range(3):
        inputs.they_took[age] = deal.took[other] >> age & 1
        inputs.their_last_worths[age] = worth(deal.recent[other, age])
    possible = unseen_cards(deal) | deal.shown[other]
    inputs.their_loose_cards, inputs.their_deadwood = _expected(beliefs.loose, possible)
    inputs.their_total = _expected(beliefs.held, possible)[1]


@inlined
def _expected(chances: Array, cards: Grid) -> tuple[float, float]:
    """How many of the cards to expect, and how many points."""
    count = points = 0.0
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        count += chances[card]
        points += chances[card] * worth(card)
    return count, points


@kernel
def danger(chances: Array, card: int) -> float:
    """How many melds of three the card would make for an opponent who holds each other card by these chances."""
    rank, suit = card % ROW, card // ROW
    a, b, c = (
        chances[rank + ROW * ((suit + 1) % 4)],
        chances[rank + ROW * ((suit + 2) % 4)],
        chances[rank + ROW * ((suit + 3) % 4)],
    )
    below, above = chances[card - 1], chances[card + 1]  # past either end of a suit lie spare slots, with no chance
    return float(a * b + a * c + b * c + below * (chances[card - 2] + above) + above * chances[card + 2])


@kernel
def describe_plan(inputs: Struct, beliefs: Struct, stakes: Struct, deal: Struct, plan: Struct) -> None:
    hand, verb, card = plan.kept, plan.verb, plan.card
    inputs.discards, inputs.knocks, inputs.draws = verb == DISCARD, verb == KNOCK, verb == DRAW
    thrown = verb == DISCARD
    inputs.thrown_worth = worth(card) if thrown else 0
    inputs.thrown_danger[0] = min(danger(beliefs.held, card), 1.0) if thrown else 0
    inputs.thrown_danger[1] = danger(beliefs.loose, card) if thrown else 0
    inputs.thrown_danger[2] = inputs.thrown_danger[0] * inputs.thrown_worth
    sets, loose = own_melds(hand)
    _describe_deadwood(inputs, stakes, deal, total(loose))
    inputs.layoffs[0], inputs.layoffs[1] = _expected(beliefs.loose, open_ends(sets, hand & ~sets & ~loose))
    _describe_loose_cards(inputs, beliefs, unseen_cards(deal), loose)
    _describe_outlook(inputs, beliefs, deal, hand, loose)
    outs = completing(loose) & unseen_cards(deal)
    shown = hand & (deal.shown[deal.seat] | ~deal.hands[deal.seat])
    inputs.shown = size(shown)
    inputs.outs_given_away = size(outs & (of_same_rank(shown) | beside(shown, 1)))
    inputs.outs_baited = size(outs & of_same_rank(deal.thrown[deal.seat] | (card != NO_CARD) << card))


@inlined
def _describe_deadwood(inputs: Struct, stakes: Struct, deal: Struct, count: int) -> None:
    inputs.deadwood, inputs.may_knock = count, may_knock_with(deal, count)
    for place, mark in enumerate(_DEADWOOD_MARKS):
        inputs.deadwood_below[place] = max(mark - count, 0)
    inputs.hands_over_match = deal.exchanges and is_endgame(stakes) and count >= stakes.to_go[1 - deal.seat]
    for place, theirs in enumerate(_THEIR_DEADWOODS):
        inputs.knock_gains[place] = _OFFSET
        if may_knock_with(deal, count):
            own_points, their_points = score(deal, count, theirs)
            inputs.knock_gains[place] += min(max(gain(stakes, deal.seat, own_points, their_points), -_OFFSET), _OFFSET)


@inlined
def _describe_loose_cards(inputs: Struct, beliefs: Struct, unseen: Grid, loose: Grid) -> None:
    """An out is an unseen card that would meld a loose one."""
    _describe_worths(inputs, loose)
    for count in range(len(inputs.loose_cards)):
        inputs.loose_cards[count] = size(loose) > count
    for outs in range(len(inputs.cards_by_outs)):
        inputs.cards_by_outs[outs] = inputs.worth_by_outs[outs] = 0
    inputs.neighbours[0] = inputs.neighbours[1] = inputs.loose_danger = 0
    cards = loose
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        near = ACES << card % ROW | beside(1 << card, 1) | beside(1 << card, 2)
        outs = min(size(completing(loose & near) & near & unseen), len(inputs.cards_by_outs) - 1)
        inputs.cards_by_outs[outs] += 1
        inputs.worth_by_outs[outs] += worth(card)
        partners = size(near & unseen) if holds(completing(unseen), card) else 0
        inputs.neighbours[0] += partners
        inputs.neighbours[1] += partners * worth(card)
        inputs.loose_danger += min(danger(beliefs.held, card), 1.0)


@inlined
def _describe_worths(inputs: Struct, loose: Grid) -> None:
    for place in range(len(inputs.top_worths)):
        inputs.top_worths[place] = 0
    for place in range(len(inputs.lowest_totals)):
        inputs.lowest_totals[place] = total(loose)
    for place in range(size(loose)):
        if place < len(inputs.top_worths):
            inputs.top_worths[place] = top_worth(loose)
        if size(loose) <= len(inputs.lowest_totals):
            inputs.lowest_totals[size(loose) - 1] = total(loose)
        loose ^= top_card(loose)


@inlined
def _describe_outlook(inputs: Struct, beliefs: Struct, deal: Struct, hand: Grid, loose: Grid) -> None:
    """Try each card that could come next, and throw the highest loose card after it."""
    for outlook in (inputs.from_stock, inputs.from_opponent, inputs.two_draws):
        outlook.gain = outlook.squared_gain = outlook.new_meld = outlook.longer_meld = 0
        outlook.knock = outlook.low = outlook.gin = 0
    inputs.outs_held_fast = 0
    count, top, unseen = total(loose), top_worth(loose), unseen_cards(deal)
    fits = cards = completing(hand) & unseen
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        left = own_melds(hand | 1 << card)[1]
        after, melded = total(left) - top_worth(left), size(loose) + 1 - size(left)
        if after < count:
            chance = _in_stock(beliefs, deal, card)
            inputs.outs_held_fast += beliefs.held[card] - beliefs.loose[card]
            _add(inputs.from_stock, chance, deal, count, after, melded)
            _add(inputs.from_opponent, beliefs.loose[card], deal, count, after, melded)
            _add_second_draws(inputs.two_draws, chance, beliefs, deal, hand | 1 << card, left, count)
    cards = unseen & ~fits & ((1 << max(top - 1, 0)) - 1) * ACES
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        _add(inputs.from_stock, _in_stock(beliefs, deal, card), deal, count, count - top + worth(card), 0)


@inlined
def _add_second_draws(
    outlook: Struct, chance: float, beliefs: Struct, deal: Struct, hand: Grid, loose: Grid, count: int
) -> None:
    """The first draw melded, and left the eleven cards of `hand`."""
    cards, top = unseen_cards(deal) & ~hand, top_card(loose)
    fits, between = completing(hand), total(loose ^ top)
    cards &= fits | ((1 << max(top_worth(loose ^ top) - 1, 0)) - 1) * ACES
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        left = own_melds(hand | 1 << card)[1] if holds(fits, card) else loose | 1 << card
        melded = size(loose) + 1 - size(left)
        left ^= top_card(left)
        after = total(left) - top_worth(left)
        if after < between:
            _add(outlook, chance * _in_stock(beliefs, deal, card), deal, count, after, melded)


@inlined
def _in_stock(beliefs: Struct, deal: Struct, card: int) -> float:
    """The chance of drawing the card next. Discards that nobody named count as part of the stock."""
    hidden = HAND_SIZE - size(deal.shown[1 - deal.seat])
    return float((1 - beliefs.held[card]) / (size(unseen_cards(deal)) - hidden))


@inlined
def _add(outlook: Struct, chance: float, deal: Struct, count: int, after: int, melded: int) -> None:
    outlook.gain += chance * (count - after)
    outlook.squared_gain += chance * (count - after) ** 2
    outlook.new_meld += chance * (melded >= 3)
    outlook.longer_meld += chance * (0 < melded < 3)
    outlook.knock += chance * may_knock_with(deal, after)
    outlook.low += chance * max(USUAL_LIMIT - after, 0)
    outlook.gin += chance * (after == 0)
