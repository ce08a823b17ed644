"""What a local best response wins from the expert at heads-up limit: `python -m benchmarks.poker_response [PAIRS]`.

The responder knows the expert's strategy, but not its cards. Unlike the usual local best response, it does not assume
that the rest of the deal is checked down: at every turn it maximises over the whole remaining tree. It also uses what
the expert's abstraction leaves out: the cards that it has seen, every possible throw at its exact odds, and its exact
strength within a grade. It plays real deals against the real bot, each from both seats.
"""

import sys
from functools import cache
from typing import NamedTuple

import numpy as np

import kibitz
from kibitz.arena.results import Estimate, estimate
from kibitz.cards import mask_of
from kibitz.dice import Dice, new_dice
from kibitz.engine.moves import Move
from kibitz.games.poker.book import CERTAIN, Book, book_for
from kibitz.games.poker.census import census, some_cards
from kibitz.games.poker.expert import odds_of
from kibitz.games.poker.grades import DRAW_SIZES, SHAPES, grade_of, grade_of_hand, shape_of, usual_throw
from kibitz.games.poker.hands import HAND_SIZE, strength
from kibitz.games.poker.moves import throws
from kibitz.games.poker.options import PokerOptions
from kibitz.games.poker.reading import BETTING_MOVES
from kibitz.games.poker.view import PokerView
from kibitz.jit import Array, kernel
from training.poker_book import BOTH, HANDS_DEALT, NOWHERE, Tree, build_tree, gather, reach_of

POOL = 250_000  # hands for the expert, each with its draws, from which those that clash with the responder's are struck
FIRST_SEED = 7_000_000
UNREACHED = 1e-7


@kernel
def _fill_pool(
    dice: Dice, deck: int, ace_rule: bool, shapes: Array, used: Array, strengths: Array, grades: Array
) -> None:
    for row in range(POOL):
        hand, fresh = some_cards(dice, deck, HAND_SIZE), 0
        shapes[row] = shape_of(hand, 0)
        for count in range(DRAW_SIZES):
            value = strength(hand ^ usual_throw(hand, 0, count, ace_rule) | fresh, 0)
            used[count, row], strengths[count, row], grades[count, row] = hand | fresh, value, grade_of(value)
            fresh |= some_cards(dice, deck ^ hand ^ fresh, 1)


@cache
def _pool(options: PokerOptions) -> tuple[Array, ...]:
    """Sorted by shape, so that counting it stays in the processor's cache."""
    shapes, draws = np.empty(POOL, np.uint8), (DRAW_SIZES, POOL)
    tables = np.empty(draws, np.int64), np.empty(draws, np.int32), np.empty(draws, np.uint8)
    _fill_pool(new_dice(1), options.deck, options.ace_rule, shapes, *tables)
    order = shapes.argsort()
    return shapes[order], *(np.ascontiguousarray(table[:, order]) for table in tables)


@kernel
def _count(pool: tuple[Array, ...], count: int, seen: int, becomes: Array, met: Array) -> None:
    """Without the cards seen: how often each shape is met, and its grades after this draw."""
    shapes, used, _, grades = pool
    becomes[:] = 0
    for row in range(POOL):
        becomes[shapes[row], grades[count, row]] += used[count, row] & seen == 0
    for shape in range(SHAPES):
        met[shape] = becomes[shape].sum()
        becomes[shape] /= max(met[shape], 1)


class Outlook(NamedTuple):
    """All that the responder knows in one deal."""

    tree: Tree
    book: Array  # the expert's chances, [node, move, hand]
    seat: int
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
    if tree.mover[node] == NOWHERE or total < UNREACHED:
        values[:], beaten = tree.stake[node] * (total if tree.left_in[node] == outlook.seat else -total), 0.0
        for grade in range(SHAPES if tree.left_in[node] == BOTH else 0):
            values[grade] = tree.stake[node] * (2 * beaten + theirs[grade] * (1 + outlook.tiebreak) - total)
            beaten += theirs[grade]
        return 0
    mine, drawing = tree.mover[node] == outlook.seat, tree.drawing[node]
    values[:] = -np.inf if mine else 0
    for move in range(DRAW_SIZES):
        child = tree.children[node, move]
        if child == NOWHERE or (mine and drawing and move > outlook.sizes[-1]):
            continue
        for hand in range(SHAPES):
            narrowed[hand] = theirs[hand] * (1 if mine else outlook.book[node, move, hand])
        if drawing and not mine:
            narrowed[:] = narrowed @ outlook.becomes[move]
        _search(outlook, child, narrowed, spare[2:])
        if drawing and mine:
            below[:] = (outlook.odds @ below)[outlook.sizes == move].max()
        for grade in range(SHAPES):
            values[grade] = max(values[grade], below[grade]) if mine else values[grade] + below[grade]
    return 0


class Responder:
    """Plays one deal, from the view in which it is dealt its hand."""

    def __init__(self, view: PokerView, tree: Tree, book: Array) -> None:
        self.pool, self.met = _pool(view.options), np.zeros(SHAPES, np.float32)
        self.throws = throws(mask_of(view.hand), 0, view.options.ace_rule)
        odds = np.array([odds_of(view, move) for move in self.throws], np.float32)
        sizes = np.array([len(move.cards) for move in self.throws])
        becomes = np.zeros((DRAW_SIZES, SHAPES, SHAPES), np.float32)
        for count in reversed(range(DRAW_SIZES - view.options.ace_rule)):
            _count(self.pool, count, mask_of(view.hand), becomes[count], self.met)
        self.outlook = Outlook(tree, book, int(view.seat == view.standing.dealer), becomes, odds, sizes)

    def _look_again(self, view: PokerView) -> None:
        """After the draw it has seen more cards, and knows its own strength."""
        count, seen, mine = view.drawn[1 - view.seat], mask_of(view.hand + view.thrown), strength(mask_of(view.hand), 0)
        _count(self.pool, count, seen, self.outlook.becomes[count], self.met)
        _, used, strengths, grades = self.pool
        level = np.flatnonzero(grades[count] == grade_of_hand(mask_of(view.hand), 0))
        results = np.sign(mine - strengths[count, level[used[count, level] & seen == 0]])
        self.outlook = self.outlook._replace(tiebreak=float(results.sum() / max(len(results), 1)))

    def _follow(self, view: PokerView) -> tuple[int, Array]:
        """The node, and the expert's range there."""
        node, theirs, tree = 0, self.met, self.outlook.tree
        for event in view.history:
            if event.verb in ("pat", "draw", *BETTING_MOVES):
                move = BETTING_MOVES.get(event.verb, event.amount or 0)
                if event.seat != view.seat:
                    theirs = theirs * self.outlook.book[node, move]
                    theirs = theirs @ self.outlook.becomes[move] if tree.drawing[node] else theirs
                node = tree.children[node, move]
        return node, theirs / max(theirs.sum(), np.float32(UNREACHED))

    def choose(self, view: PokerView) -> Move:
        if view.phase == "second round":
            self._look_again(view)
        node, theirs = self._follow(view)

        @cache
        def after(move: int) -> Array:
            spare = np.empty((64, SHAPES), np.float32)
            _search(self.outlook, self.outlook.tree.children[node, move], theirs, spare)
            return spare[0]

        if view.phase == "draw":
            worth = [odds @ after(size) for odds, size in zip(self.outlook.odds, self.outlook.sizes, strict=True)]
            return self.throws[np.argmax(worth)]
        grade = grade_of_hand(mask_of(view.hand), 0)
        return max(view.moves[not view.to_call :], key=lambda move: after(BETTING_MOVES[move.verb])[grade])


def winnings(pairs: int, book: Book) -> Estimate:
    """The responder's chips a deal, against the expert that plays from this book."""
    tree, chances = build_tree(new_deal(0).options), book.chances / np.float32(CERTAIN)
    expert, results = kibitz.bot("expert", seed=FIRST_SEED), []
    for seed in range(FIRST_SEED, FIRST_SEED + pairs):
        results.append([])
        for seat in 0, 1:
            game = new_deal(seed)
            players = {seat: Responder(game.view(seat), tree, chances), 1 - seat: expert}
            while not game.over:
                game.play(game.to_move[0], players[game.to_move[0]].choose(game.view(game.to_move[0])))
            results[-1].append(game.results[0].points[seat])
    return estimate(results)


def expected_winnings(hands: int, book: Book) -> Estimate:
    """What the responder's own search says that it wins: far less noisy than play, but blind to later cards.

    The abstraction's value of each shape, whose mean is known, takes out the luck of the deal.
    """
    options = new_deal(0).options
    tree, chances, counted = build_tree(options), book.chances / np.float32(CERTAIN), census(options, HANDS_DEALT)
    values, spare, luck = np.zeros_like(chances[:, 0]), np.empty((64, SHAPES), np.float32), []
    for seat in 0, 1:
        gather(tree, seat, chances, counted, reach_of(tree, 1 - seat, chances, counted), values, True)
        luck.append(values[0] - counted.shapes @ values[0])
    results = []
    for seed in range(FIRST_SEED, FIRST_SEED + hands):
        view = new_deal(seed).view(0)
        responder, shape = Responder(view, tree, chances), shape_of(mask_of(view.hand), 0)
        results.append([])
        for seat in 0, 1:
            _search(responder.outlook._replace(seat=seat), 0, responder.met / responder.met.sum(), spare)
            results[-1].append(float(spare[0, 0] - luck[seat][shape]))
    return estimate(results)


def new_deal(seed: int) -> kibitz.Game:
    return kibitz.new("poker", players=2, deals=1, seed=seed)


def report(victim: str, won: Estimate) -> None:
    print(f"From {victim}, the responder wins {won.mean:+.3f} ± {won.high - won.mean:.3f} antes a deal.", flush=True)


if __name__ == "__main__":
    pairs, book = int(sys.argv[1]) if sys.argv[1:] else 5_000, book_for(new_deal(0).view(0).standing)
    report("the expert, by its own search", expected_winnings(max(2, pairs // 5), book))
    report("the expert, in play", winnings(pairs, book))
    # A control, to show that the responder can find a leak. The bot shares this array.
    book.chances[:] = CERTAIN * (np.arange(DRAW_SIZES)[:, None] == book.chances.argmax(axis=1, keepdims=True))
    report("an expert that never mixes its moves", winnings(max(2, pairs // 10), book))
