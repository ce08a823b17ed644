"""A local best response to the expert at heads-up limit.

The responder knows the expert's strategy, but not its cards. Unlike the usual local best response, it does not assume
that the rest of the deal is checked down: at every turn it maximises over the whole remaining tree. It also uses what
the expert's abstraction leaves out: the cards that it has seen, every possible throw at its exact odds, and its exact
strength within a grade.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from kibitz.ai.cfr import NONE, Tree
from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng, new_rng
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.abstraction import BUCKETS, DRAW_SIZES, bucket_of, grade_of, grade_of_hand, usual_throw
from kibitz.games.poker.ai.draw_transitions import some_cards
from kibitz.games.poker.ai.expert import odds_of
from kibitz.games.poker.ai.public_belief import BETTING_MOVES
from kibitz.games.poker.rules.hands import HAND_SIZE, strength
from kibitz.games.poker.rules.moves import throws
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.view import PokerView
from training.poker_book import BOTH

POOL = 250_000  # hands for the expert, each with its draws, from which those that clash with the responder's are struck
UNREACHED = 1e-7


class Pool(NamedTuple):
    """Hands for the expert. All but `dealt` are by [cards drawn, hand]."""

    dealt: Array
    used: Array  # the cards dealt and drawn
    strengths: Array
    grades: Array


@kernel
def _fill_pool(rng: Rng, deck: Cards, ace_rule: bool, pool: Pool) -> None:
    dealt, used, strengths, grades = pool
    for row in range(len(dealt)):
        hand, fresh = some_cards(rng, deck, HAND_SIZE), 0
        dealt[row] = bucket_of(hand, 0)
        for count in range(DRAW_SIZES):
            value = strength(hand ^ usual_throw(hand, 0, count, ace_rule) | fresh, 0)
            used[count, row], strengths[count, row], grades[count, row] = hand | fresh, value, grade_of(value)
            fresh |= some_cards(rng, deck ^ hand ^ fresh, 1)


def deal_pool(hands: int, rng: Rng, deck: Cards, ace_rule: bool) -> Pool:
    pool = Pool(np.empty(hands, np.uint8), *(np.empty((DRAW_SIZES, hands), kind) for kind in ("i8", "i4", "u1")))
    _fill_pool(rng, deck, ace_rule, pool)
    return pool


@cache
def _pool(options: PokerOptions) -> Pool:
    """Sorted by bucket, so that counting it stays in the processor's cache."""
    pool = deal_pool(POOL, new_rng(1), options.deck, options.ace_rule)
    order = pool.dealt.argsort()
    return Pool(*(np.ascontiguousarray(table[..., order]) for table in pool))


@kernel
def _count(pool: Pool, count: int, seen: Cards, becomes: Array, met: Array) -> None:
    """Without the cards seen: how often each bucket is met, and its grades after this draw."""
    dealt, used, _, grades = pool
    becomes[:] = 0
    for row in range(POOL):
        becomes[dealt[row], grades[count, row]] += used[count, row] & seen == 0
    for bucket in range(BUCKETS):
        met[bucket] = becomes[bucket].sum()
        becomes[bucket] /= max(met[bucket], 1)


class Outlook(NamedTuple):
    """All that the responder knows in one deal."""

    tree: Tree
    book: Array  # the expert's chances, [node, move, hand]
    seat: int
    met: Array  # how often the expert is dealt each bucket
    becomes: Array  # the expert's draws
    odds: Array  # the responder's, for each throw
    sizes: Array  # how many cards each throw is
    tiebreak: float = 0.0  # the responder's wins less its losses against hands of its own grade


@kernel
def _search(outlook: Outlook, node: int, theirs: Array, spare: Array) -> int:
    """Fill `spare[0]` with the node's value to each of the responder's grades, all alike before it draws.

    `theirs` is the chance that the expert holds each hand and plays to here.
    """
    tree, values, below, narrowed, total = outlook.tree, spare[0], spare[2], spare[1], theirs.sum()
    if tree.mover[node] == NONE or total < UNREACHED:
        values[:], beaten = tree.stake[node] * (total if tree.ending[node] == outlook.seat else -total), 0.0
        for grade in range(BUCKETS if tree.ending[node] == BOTH else 0):
            values[grade] = tree.stake[node] * (2 * beaten + theirs[grade] * (1 + outlook.tiebreak) - total)
            beaten += theirs[grade]
        return 0
    mine, drawing = tree.mover[node] == outlook.seat, (tree.transition[node, 0] != NONE)
    values[:] = -np.inf if mine else 0
    for move in range(DRAW_SIZES):
        child = tree.children[node, move]
        if child == NONE or (mine and drawing and move > outlook.sizes[-1]):
            continue
        for hand in range(BUCKETS):
            narrowed[hand] = theirs[hand] * (1 if mine else outlook.book[node, move, hand])
        if drawing and not mine:
            narrowed[:] = narrowed @ outlook.becomes[move]
        _search(outlook, child, narrowed, spare[2:])
        if drawing and mine:
            below[:] = (outlook.odds @ below)[outlook.sizes == move].max()
        for grade in range(BUCKETS):
            values[grade] = max(values[grade], below[grade]) if mine else values[grade] + below[grade]
    return 0


class Spot(NamedTuple):
    """A point in a deal, as the responder sees it."""

    hand: Cards
    thrown: Cards = 0
    node: int = 0
    theirs: tuple[tuple[int, int], ...] = ()  # each of the expert's moves so far, after its node
    their_draw: int | None = None
    draws: int = 0  # how many players have drawn


class Responder:
    """Plays one deal, from the view in which it is dealt its hand."""

    def __init__(self, view: PokerView, tree: Tree, book: Array) -> None:
        self.tree, self.pool, self.dealt = tree, _pool(view.options), mask_of(view.hand)
        self.throws = throws(self.dealt, 0, view.options.ace_rule)
        odds = np.array([odds_of(view, move) for move in self.throws], np.float32)
        sizes = np.array([len(move.cards) for move in self.throws])
        met, becomes = np.zeros(BUCKETS, np.float32), np.zeros((DRAW_SIZES, BUCKETS, BUCKETS), np.float32)
        for count in reversed(range(DRAW_SIZES - view.options.ace_rule)):
            _count(self.pool, count, self.dealt, becomes[count], met)
        self.outlook = Outlook(tree, book, int(view.seat == view.standing.dealer), met, becomes, odds, sizes)
        self.later_outlooks: dict[tuple[Cards, Cards, int], Outlook] = {}

    def _look_again(self, hand: Cards, thrown: Cards, count: int) -> Outlook:
        """After the draw it has seen more cards, and knows its own strength."""
        seen, met, becomes = hand | thrown, self.outlook.met.copy(), self.outlook.becomes.copy()
        _count(self.pool, count, seen, becomes[count], met)
        _, used, strengths, grades = self.pool
        level = np.flatnonzero(grades[count] == grade_of_hand(hand, 0))
        results = np.sign(strength(hand, 0) - strengths[count, level[used[count, level] & seen == 0]])
        return self.outlook._replace(met=met, becomes=becomes, tiebreak=float(results.sum() / max(len(results), 1)))

    def _outlook_at(self, spot: Spot) -> Outlook:
        if spot.their_draw is None or spot.draws < BOTH:
            return self.outlook
        if (known := (spot.hand, spot.thrown, spot.their_draw)) not in self.later_outlooks:
            self.later_outlooks[known] = self._look_again(*known)
        return self.later_outlooks[known]

    def after(self, spot: Spot, move: int) -> Spot:
        """The next spot, but for any change of cards."""
        drawing = bool(self.tree.transition[spot.node, 0] != NONE)
        if self.tree.mover[spot.node] != self.outlook.seat:
            spot = spot._replace(theirs=(*spot.theirs, (spot.node, move)))
            spot = spot._replace(their_draw=move) if drawing else spot
        return spot._replace(node=self.tree.children[spot.node, move], draws=spot.draws + drawing)

    def decide(self, spot: Spot) -> tuple[int, Array]:
        """Its move or the number of its throw, and what it expects of each grade then, times the chance of the spot."""
        outlook, worth = self._outlook_at(spot), {}
        theirs = outlook.met
        for node, move in spot.theirs:
            theirs = theirs * outlook.book[node, move]
            theirs = theirs @ outlook.becomes[move] if (self.tree.transition[node, 0] != NONE) else theirs
        chance, theirs = theirs.sum() / outlook.met.sum(), theirs / max(theirs.sum(), np.float32(UNREACHED))
        for move in moves_at(self.tree, spot.node):
            spare = np.empty((64, BUCKETS), np.float32)
            _search(outlook, self.tree.children[spot.node, move], theirs, spare)
            worth[move] = spare[0]
        if self.tree.transition[spot.node, 0] != NONE:
            best = int(np.argmax([odds @ worth[size] for odds, size in zip(outlook.odds, outlook.sizes, strict=True)]))
            return best, chance * worth[outlook.sizes[best]]
        best = max(worth, key=lambda move: worth[move][grade_of_hand(spot.hand, 0)])
        return best, chance * worth[best]

    def choose(self, view: PokerView) -> Move:
        spot = Spot(mask_of(view.hand), mask_of(view.thrown))
        for event in view.history:
            if event.verb in ("pat", "draw", *BETTING_MOVES):
                spot = self.after(spot, BETTING_MOVES.get(event.verb, event.amount or 0))
        best, _ = self.decide(spot)
        return self.throws[best] if view.phase == "draw" else view.moves[best]


def moves_at(tree: Tree, node: int) -> list[int]:
    return [move for move, child in enumerate(tree.children[node].tolist()) if child != NONE]
