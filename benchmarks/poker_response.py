"""What a local best response wins from the expert at heads-up limit: `python -m benchmarks.poker_response [PAIRS]`.

Its winnings are measured twice: averaged over every line of play against many hands at once, which is precise, and in
real deals against the real bot, which is noisy but takes nothing on trust.
"""

import sys

import numpy as np

import kibitz
from benchmarks.poker_responder import Responder, Spot, deal_pool, moves_at
from kibitz.ai.cfr import NONE, Tree, values_of
from kibitz.arena.results import Estimate, estimate
from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng, new_rng
from kibitz.games.poker.ai.abstraction import BUCKETS, DRAW_SIZES, bucket_of, grade_of_hand
from kibitz.games.poker.ai.book import CERTAIN, Book, book_for
from kibitz.games.poker.ai.draw_transitions import draw_transitions, some_cards
from kibitz.games.poker.rules.hands import HAND_SIZE, strength
from kibitz.games.poker.rules.options import PokerOptions
from training.poker_book import BOTH, HANDS_DEALT, build_tree

RIVALS = 2_000  # hands for the expert, dealt afresh for each of the responder's, over which its winnings are averaged
FIRST_SEED, FIRST_AVERAGED_SEED = 7_000_000, 8_000_000


class Averager:
    """Follows every move that the expert might make, with many hands at once, while the responder plays as it would.

    The cards are dealt afresh and hidden from the responder, so its beliefs choose its moves but never score them.
    """

    def __init__(self, responder: Responder, options: PokerOptions, rng: Rng) -> None:
        self.responder, self.tree, self.outlook = responder, responder.tree, responder.outlook
        self.fresh = _set_aside(rng, options.deck ^ responder.dealt)
        self.rivals = deal_pool(RIVALS, rng, options.deck ^ responder.dealt ^ self.fresh[-1], options.ace_rule)

    def winnings(self, spot: Spot, weights: Array) -> float:
        """`weights` is the chance that the expert holds each of the rival hands and plays to here."""
        if not weights.any():
            return 0.0
        if self.tree.mover[spot.node] == NONE:
            return float(self.tree.stake[spot.node] * (weights * self._results(spot)).sum())
        if self.tree.mover[spot.node] == self.outlook.seat:
            return self._respond(spot, weights)
        classes = self.rivals.dealt if spot.their_draw is None else self.rivals.grades[spot.their_draw]
        return sum(
            self.winnings(self.responder.after(spot, move), weights * self.outlook.book[spot.node, move, classes])
            for move in moves_at(self.tree, spot.node)
        )

    def _results(self, spot: Spot) -> Array | int:
        if self.tree.ending[spot.node] == BOTH:
            return np.asarray(np.sign(strength(spot.hand, 0) - self.rivals.strengths[spot.their_draw]))
        return 1 if self.tree.ending[spot.node] == self.outlook.seat else -1

    def _respond(self, spot: Spot, weights: Array) -> float:
        """The luck of its draw is taken out: as the odds are exact, that averages zero however wrong `worth` is."""
        best, worth = self.responder.decide(spot)
        if self.tree.transition[spot.node, 0] == NONE:
            return self.winnings(self.responder.after(spot, best), weights)
        count, thrown = self.outlook.sizes[best], mask_of(self.responder.throws[best].cards)
        hand = spot.hand ^ thrown | self.fresh[count]
        luck = float(worth[grade_of_hand(hand, 0)] - self.outlook.odds[best] @ worth)
        return self.winnings(self.responder.after(spot._replace(hand=hand, thrown=thrown), count), weights) - luck


@kernel
def _set_aside(rng: Rng, unseen: Cards) -> list[Cards]:
    """The cards that a draw of each size will get."""
    fresh = [0]
    for _ in range(HAND_SIZE):
        fresh.append(fresh[-1] | some_cards(rng, unseen ^ fresh[-1], 1))
    return fresh


@kernel
def _shape_odds(deck: Cards) -> Array:
    """The exact chance of each bucket, from a deck whose cards are the lowest bits."""
    ways, hand = np.zeros(BUCKETS), (1 << HAND_SIZE) - 1
    while hand <= deck:
        ways[bucket_of(hand, 0)] += 1
        carried = hand + (hand & -hand)  # Gosper's hack: the next number with as many bits set
        hand = carried | (hand ^ carried) // (hand & -hand) >> 2
    return ways / float(ways.sum())


def _tree(options: PokerOptions) -> Tree:
    return build_tree(options, draw_transitions(options, HANDS_DEALT))


def _luck_of_the_deal(options: PokerOptions, tree: Tree, chances: Array) -> Array:
    """[seat, bucket]: the abstraction's value of each hand, less its exact mean."""
    worth = np.array([values_of(tree, seat, chances, best=True)[0] for seat in (0, 1)])
    return np.asarray(worth - (worth @ _shape_odds(options.deck))[:, None])


def averaged_winnings(pairs: int, book: Book) -> Estimate:
    """An unbiased estimate of what `winnings` measures, with far less noise."""
    options = new_deal(0).options
    tree, chances, results = _tree(options), book.chances / np.float32(CERTAIN), []
    luck, rng = _luck_of_the_deal(options, tree, chances), new_rng(FIRST_AVERAGED_SEED)
    for seed in range(FIRST_AVERAGED_SEED, FIRST_AVERAGED_SEED + pairs):
        results.append([])
        for view in map(new_deal(seed).view, (0, 1)):
            responder = Responder(view, tree, chances)
            won = Averager(responder, options, rng).winnings(Spot(responder.dealt), np.full(RIVALS, 1 / RIVALS))
            results[-1].append(won - luck[responder.outlook.seat, bucket_of(responder.dealt, 0)])
    return estimate(results)


def winnings(pairs: int, book: Book) -> Estimate:
    """The responder's chips a deal, against the expert that plays from this book."""
    tree, chances = _tree(new_deal(0).options), book.chances / np.float32(CERTAIN)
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


def new_deal(seed: int) -> kibitz.Game:
    return kibitz.new("poker", players=2, deals=1, seed=seed)


def report(victim: str, won: Estimate) -> None:
    print(f"From {victim}, the responder wins {won.mean:+.3f} ± {won.high - won.mean:.3f} antes a deal.", flush=True)


if __name__ == "__main__":
    pairs, book = int(sys.argv[1]) if sys.argv[1:] else 5_000, book_for(new_deal(0).view(0).standing)
    report("the expert, averaged", averaged_winnings(pairs, book))
    report("the expert, in play", winnings(pairs, book))
    # A control, to show that the responder can find a leak. The bot shares this array.
    book.chances[:] = CERTAIN * (np.arange(DRAW_SIZES)[:, None] == book.chances.argmax(axis=1, keepdims=True))
    report("an expert that never mixes its moves, averaged", averaged_winnings(max(2, pairs // 10), book))
    report("an expert that never mixes its moves, in play", winnings(max(2, pairs // 10), book))
