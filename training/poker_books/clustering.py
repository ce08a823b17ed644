"""Split each bucket by k-means over the ranks seen, along the directions that can change a decision."""

import warnings

import numpy as np
from scipy.cluster.vq import kmeans2

from kibitz.ai import cfr
from kibitz.core.jit import Array
from kibitz.games.poker.ai.abstraction import BUCKETS, GRADES
from kibitz.games.poker.ai.clusters import DEALT, KINDS, RANK_COUNT, Clusters, Sample
from kibitz.games.poker.rules.hands.high import EVERY_SUIT

RANK_SPREAD = 0.35  # the standard deviation of one rank's blocker feature, roughly
POINTS = 8000  # from which a bucket's clusters are found
SHARE_POWER = 0.7  # a bucket's clusters grow as this power of what is at stake in it
MOST_CLUSTERS, MOST_DEALT = 250, 768  # in one bucket, and of hands as they are dealt
PRECISION = 30_000  # the largest whole number in a plane
UNUSUAL_DRAW = 0.002  # the weight of a hand that the strategy never draws so many to


def whole_buckets() -> Clusters:
    return Clusters(np.tile(np.arange(BUCKETS + 1), (KINDS, 1)), np.zeros((KINDS, BUCKETS, RANK_COUNT + 1), np.int16))


def draws_made(tree: cfr.Tree, strategy: Array) -> Array:
    """[kind, cluster dealt]: how often such a hand comes to that kind."""
    draws, reaches = np.zeros((KINDS, tree.dealt.shape[1])), [cfr.reach_of(tree, seat, strategy) for seat in (0, 1)]
    for node, children in cfr.decisions(tree):
        seat = tree.mover[node]
        if tree.kind[children[0], seat] != tree.kind[node, seat]:
            reach = reaches[seat][node] / np.maximum(tree.dealt[seat], 1e-30) * reaches[1 - seat][node].sum() / 2
            draws[tree.kind[children, seat]] += reach * strategy[children]
    draws[DEALT] = 1
    return draws + UNUSUAL_DRAW


def metrics(tree: cfr.Tree, strategy: Array) -> Array:
    """[kind, bucket, rank, rank]: how blockers move the gap between a hand's two best moves, where that is close."""
    found, hands = np.tile(1e-30 * np.eye(RANK_COUNT), (KINDS, BUCKETS, 1, 1)), np.arange(tree.dealt.shape[1])
    for seat in 0, 1:
        values, reach, slopes = cfr.values_of(tree, seat, strategy), cfr.reach_of(tree, seat, strategy), []
        for rank in range(RANK_COUNT):
            blockers = tree.blockers.copy()
            blockers[seat, :, :, 1 + rank] += 1
            slopes.append(cfr.values_of(tree._replace(blockers=blockers), seat, strategy) - values)
        slopes = np.stack(slopes, axis=2)
        for node, children in cfr.decisions(tree):
            if tree.mover[node] != seat:
                continue
            second, best = children[values[children].argsort(axis=0)[-2:]]
            slope = np.float64(slopes[best, hands] - slopes[second, hands])
            slope -= slope.mean(axis=1, keepdims=True)
            swing = RANK_SPREAD * np.linalg.norm(slope, axis=1) + 1e-30
            weight = reach[node] * np.exp(-(((values[best, hands] - values[second, hands]) / swing) ** 2) / 2) / swing
            kind = tree.kind[node, seat]
            np.add.at(found[kind], tree.strength[kind], weight[:, None, None] * slope[:, :, None] * slope[:, None])
    return found


def split(tree: cfr.Tree, strategy: Array, sample: Sample, width: int) -> tuple[Clusters, Array]:
    """So many clusters of each kind at most, and their `draws_made`. The sample is sorted by the tree's clusters."""
    chance, draws = np.random.default_rng(0), draws_made(tree, strategy)
    starts, planes = np.zeros((KINDS, BUCKETS + 1), int), np.zeros((KINDS, width, RANK_COUNT + 1), np.int16)
    for kind, metric in enumerate(metrics(tree, strategy)):
        buckets, weights = tree.strength[kind, sample.clusters[kind]], draws[kind, sample.clusters[DEALT]]
        stakes = np.trace(metric, axis1=1, axis2=2) ** SHARE_POWER
        spare = min(width, MOST_DEALT) - BUCKETS if kind == DEALT else width - GRADES
        for bucket, extra in enumerate(spare * stakes / stakes.sum()):
            rows, found = np.flatnonzero(buckets == bucket), np.zeros((int(kind == DEALT or bucket < GRADES), 1))
            if len(rows) and extra >= 1:
                seen = chance.choice(sample.seen[kind, rows], POINTS, p=weights[rows] / weights[rows].sum())
                found = _planes(seen, metric[bucket], min(1 + int(extra), MOST_CLUSTERS), chance)
            starts[kind, bucket + 1] = starts[kind, bucket] + len(found)
            planes[kind, starts[kind, bucket] : starts[kind, bucket + 1]] = found
    return Clusters(starts, planes), draws


def _planes(seen: Array, metric: Array, count: int, chance: np.random.Generator) -> Array:
    """The nearest centre is the one for which a linear function is highest."""
    sizes, axes = np.linalg.eigh(metric / np.trace(metric))
    projection = axes * np.sqrt(sizes.clip(0))
    counts = np.bitwise_count(seen[:, None] & EVERY_SUIT << np.arange(RANK_COUNT))
    points = (counts - counts.mean(axis=0)) @ projection
    with warnings.catch_warnings(action="ignore"):  # of empty clusters, which are dropped
        centres, labels = kmeans2(points, count, iter=20, minit="points", rng=chance)
    centres = centres[np.unique(labels)]
    slopes = centres @ projection.T
    planes = np.column_stack([slopes, -slopes @ counts.mean(axis=0) - (centres**2).sum(axis=1) / 2])
    return np.rint(planes * PRECISION / max(np.abs(planes).max(), 1e-30))
