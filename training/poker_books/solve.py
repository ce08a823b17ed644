"""One book: a rough solution over whole buckets shows where blockers matter, and the finer game is then solved."""

import numpy as np

from kibitz.ai import cfr
from kibitz.core.jit import Array
from kibitz.core.rng import new_rng
from kibitz.games.poker.ai.abstraction import BUCKETS
from kibitz.games.poker.ai.book import AVERAGES, CERTAIN, Book
from kibitz.games.poker.ai.clusters import DEALT, KINDS, Clusters, deal_sample
from kibitz.games.poker.rules.options import PokerOptions
from training.poker_books.clustering import split, whole_buckets
from training.poker_books.tree import buckets_of, build_tree, public_tree

HANDS_DEALT = 20_000_000
TREMBLE = 0.0002  # every move is made this often in training, so that the book has an answer to bad play too
STEPS = ((1e-3, 50), (1e-5, 25), (0, 10))  # from this reach up, a node's chances are rounded to so many steps


def solve(options: PokerOptions, width: int, iterations: int, hands: int = HANDS_DEALT) -> tuple[Book, float]:
    """The book, and what a best response wins from it within the abstraction."""
    public, rng = public_tree(options), new_rng(0)
    rough = build_tree(public, options, whole_buckets(), np.ones((KINDS, BUCKETS)), hands // 10, rng)
    sample = deal_sample(hands // 20, whole_buckets(), rng, options.deck, options.ace_rule)
    clusters, draws = split(rough, cfr.solve(rough, iterations // 3, TREMBLE), sample, width)
    tree = build_tree(public, options, clusters, draws[:, buckets_of(clusters)[DEALT]].copy(), hands, rng)
    book = book_of(tree, cfr.solve(tree, iterations, TREMBLE), clusters)
    return book, cfr.exploitability(tree, book.chances / np.float32(CERTAIN))


def book_of(tree: cfr.Tree, strategy: Array, clusters: Clusters) -> Book:
    reaches = [cfr.reach_of(tree, seat, strategy) for seat in (0, 1)]
    chances, averages = np.zeros(strategy.shape, np.uint8), np.zeros((len(strategy), BUCKETS), np.uint8)
    for node, children in cfr.decisions(tree):
        seat, reach = tree.mover[node], reaches[0][node].sum() * reaches[1][node].sum()
        chances[children] = _rounded(strategy[children], next(steps for least, steps in STEPS if reach >= least))
        weights, buckets = reaches[seat][node].astype(float) + 1e-40, tree.strength[tree.kind[node, seat]]
        sums = np.array([np.bincount(buckets, weights * row, BUCKETS) for row in strategy[children]])
        averages[children] = ((AVERAGES[1:] + AVERAGES[:-1]) / 2).searchsorted(sums / (sums.sum(axis=0) + 1e-300))
    worth = np.array([cfr.values_of(tree, seat, strategy)[0] for seat in (0, 1)])
    luck = worth - (worth @ tree.dealt[0])[:, None]
    return Book(*(part.astype(np.int16) for part in tree[:5]), chances, averages, luck, *clusters)


def _rounded(weights: Array, steps: int) -> Array:
    """As chances along the first axis that add up to CERTAIN in so many steps. The largest remainders round up."""
    shares = steps * weights / np.maximum(weights.sum(axis=0, dtype=float), 1e-300)
    wholes = np.floor(shares)
    places = (wholes - shares).argsort(axis=0, kind="stable").argsort(axis=0)
    return (wholes + (places < steps - wholes.sum(axis=0)) * (shares > 0)) * (CERTAIN // steps)
