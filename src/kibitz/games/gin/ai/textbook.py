"""The folk advice, followed faithfully. It is a kernel, so that training and benchmarks can play it in bulk."""

from collections.abc import Mapping

from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.gin.rules.grid import NO_CARD, Grid, beside, of_same_rank, total
from kibitz.games.gin.rules.kernels import (
    DISCARD,
    DISCARDING,
    DRAW,
    KNOCK,
    OFFERED,
    PASS,
    TAKE,
    legal_cards,
    move_of,
    unseen_cards,
)
from kibitz.games.gin.rules.melds import completing, deadwood, in_runs, own_melds
from kibitz.games.gin.rules.options import LAST_CARDS, MOST_DEADWOOD, USUAL_LIMIT
from kibitz.games.gin.rules.state import MOVES, known_state
from kibitz.games.gin.rules.view import GinView

MAXIMS: Mapping[str, str] = {
    "fourth-card": "One meld will need four cards, so pick up a discard that lengthens a meld.",
    "short-melds": "Don't chase long melds: keep no loose card in the hope of joining it to a finished run.",
    "live-draws": "Hold pairs and near-runs whose missing cards are still unseen.",
    "follow-discards": "Throw what the opponent has been throwing.",
    "knock-early": "Knock as soon as you can.",
}
FOURTH_CARD, SHORT_MELDS, LIVE_DRAWS, FOLLOW_DISCARDS, KNOCK_EARLY = (1 << place for place in range(len(MAXIMS)))
ALL_MAXIMS = (1 << len(MAXIMS)) - 1

# In points of deadwood. Each is the best of a few round values, tried against the others under both presets.
_LIVE_CARD = 2.0  # each unseen card that would complete a meld
_SAME_RANK = 1.0  # a discard of a rank that the opponent has thrown
_NEXT_IN_SUIT = 0.5  # a discard next to one that the opponent has thrown


@kernel
def textbook_move(deal: Struct, maxims: int) -> int:
    hand = deal.hands[deal.seat]
    knocks = legal_cards(deal, KNOCK)
    if deal.phase == DISCARDING and holds(knocks, NO_CARD):
        return move_of(KNOCK, NO_CARD)  # big gin
    if knocks:
        card, count = _leanest(hand, knocks)
        if _wants_to_knock(deal, count, maxims):
            return move_of(KNOCK, card)
    if deal.phase == DISCARDING:
        return move_of(DISCARD, _discard(deal, maxims))
    if legal_cards(deal, TAKE) and _wants_upcard(deal, maxims):
        return move_of(TAKE, NO_CARD)
    return move_of(PASS if deal.phase == OFFERED else DRAW, NO_CARD)


@inlined
def _leanest(hand: Grid, cards: Grid) -> tuple[int, int]:
    """Which of the cards to give up for the least deadwood, and that deadwood."""
    best, least = NO_CARD, MOST_DEADWOOD + 1
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        count = deadwood(hand & ~(1 << card))
        if count < least:
            best, least = card, count
    return best, least


@inlined
def _wants_to_knock(deal: Struct, count: int, maxims: int) -> bool:
    """With no limit, it keeps to the usual one. Without the maxim, it waits for gin or for its last turn."""
    limit = USUAL_LIMIT if deal.knock_limit == MOST_DEADWOOD else deal.knock_limit
    hurried = maxims & KNOCK_EARLY != 0 or deal.stock_size <= LAST_CARDS + 1 + deal.knocks_instead
    return bool(count <= (limit if hurried else 0))


@inlined
def _wants_upcard(deal: Struct, maxims: int) -> bool:
    """It takes a card that it can meld, or that lets it knock."""
    hand = deal.hands[deal.seat]
    _, count = _leanest(hand | 1 << deal.upcard, hand)
    loose, loose_after = own_melds(hand)[1], own_melds(hand | 1 << deal.upcard)[1]
    if count >= total(loose):
        return False
    if _wants_to_knock(deal, count, maxims):
        return True
    return not holds(loose_after, deal.upcard) and (loose_after != loose or maxims & FOURTH_CARD != 0)


@inlined
def _discard(deal: Struct, maxims: int) -> int:
    """The card that leaves the least deadwood, allowing for live draws and for what is safe to throw."""
    hand, other = deal.hands[deal.seat], 1 - deal.seat
    cards, unseen = legal_cards(deal, DISCARD), unseen_cards(deal)
    best, least = _leanest(hand, cards)
    if _wants_to_knock(deal, least, maxims):
        return best
    if own_melds(hand)[1] & cards:
        cards &= own_melds(hand)[1]
    lowest_cost = float(MOST_DEADWOOD)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        kept = hand & ~(1 << card)
        loose = own_melds(kept)[1]
        cost = float(total(loose))
        if maxims & LIVE_DRAWS:
            links = 0 if maxims & SHORT_MELDS else beside(loose, 1) & beside(in_runs(kept), 1)
            cost -= _LIVE_CARD * size((completing(loose) | links) & unseen)
        if maxims & FOLLOW_DISCARDS:
            cost -= _SAME_RANK * holds(of_same_rank(deal.thrown[other]), card)
            cost -= _NEXT_IN_SUIT * holds(beside(deal.thrown[other], 1), card)
        if cost < lowest_cost:
            best, lowest_cost = card, cost
    return best


@kernel
def _choose(deals: Array, maxims: int) -> int:
    return textbook_move(deals[0], maxims)


class Textbook(Player[GinView]):
    maxims = MAXIMS

    def choose(self, view: GinView) -> Move:
        followed = sum(1 << place for place, maxim in enumerate(MAXIMS) if self.follows(maxim))
        return MOVES[_choose(known_state(view), followed)]
