"""The measuring stick: Ross's Goofspiel (random order, ties discarded, margin) solved on one thread.

    python solve.py 11        # prints JSON: CPU seconds after compiling, and the opening payoffs' checksum

Needs NumPy and Numba. It has no guard against cycling or lost precision, and solves one rule set only.
"""

import json
import sys
import time
from itertools import combinations

import numpy as np
from lanes import WIDTH, any_lane, load, splat, store, where
from numba import njit

MAX_PIVOTS = 60


@njit
def squeeze(mine, theirs):
    """Drop the ranks that neither hand holds: only the order of the bids matters."""
    x = y = place = 0
    while mine | theirs:
        if (mine | theirs) & 1:
            x |= (mine & 1) << place
            y |= (theirs & 1) << place
            place += 1
        mine >>= 1
        theirs >>= 1
    return x, y


@njit
def patterns(hands):
    """Squeezed pairs of hands, sorted; of a pair and its mirror image, only one."""
    return np.array([a << 16 | b for a in hands for b in hands if a <= b and (a | b) & ((a | b) + 1) == 0])


@njit
def distinct_bids(mine, theirs):
    """Neighbouring cards with none of the opponent's between or equal are the same bid."""
    alone = mine & ~theirs
    bids = mine & ~(alone & alone << 1)
    return np.array([card for card in range(16) if bids >> card & 1])


@njit(error_model="numpy", inline="always")
def simplex(table, rows, cols, pivot_col, pivot_row):
    """Pivot WIDTH tableaux in lockstep, each on its own row and column, until all are optimal."""
    stride, zero, one, none = cols + 1, splat(0.0), splat(1.0), splat(-1.0)
    for _ in range(MAX_PIVOTS):
        steepest, col = splat(-1e-11), none
        for j in range(cols):
            cost = load(table, rows * stride + j)
            better = cost < steepest
            steepest, col = where(better, cost, steepest), where(better, splat(j), col)
        if not any_lane(col > none):
            return
        for i in range(rows + 1):
            store(pivot_col, i, zero)
        for j in range(cols):
            chosen = col == splat(j)
            if any_lane(chosen):
                for i in range(rows + 1):
                    store(pivot_col, i, where(chosen, load(table, i * stride + j), load(pivot_col, i)))
        bound, pivot, row = one, zero, none
        for i in range(rows):
            entry, rhs = load(pivot_col, i), load(table, i * stride + cols)
            better = (entry > splat(1e-9)) & (rhs * pivot < bound * entry)
            bound, pivot, row = where(better, rhs, bound), where(better, entry, pivot), where(better, splat(i), row)
        scale = where(row > none, one / pivot, zero)
        for j in range(stride):
            store(pivot_row, j, zero)
        for i in range(rows):
            chosen = row == splat(i)
            if any_lane(chosen):
                for j in range(stride):
                    store(pivot_row, j, where(chosen, load(table, i * stride + j), load(pivot_row, j)))
        # Nudging the pivot's own row and column by one turns the whole exchange into a rank-1 update.
        for j in range(stride):
            store(pivot_row, j, (load(pivot_row, j) + where(col == splat(j), one, zero)) * scale)
        for i in range(rows + 1):
            factor = load(pivot_col, i) - where(row == splat(i), one, zero)
            for j in range(stride):
                store(table, i * stride + j, load(table, i * stride + j) - factor * load(pivot_row, j))


@njit
def aligned(slots):
    raw = np.empty(slots * WIDTH + 8)
    start = np.int64(-(raw.ctypes.data // 8) % 8)
    return raw[start : start + slots * WIDTH]


@njit(error_model="numpy")
def solve_layer(size, pairs, later_pairs, later, upcards, parents, prize_sets):
    """Values with `size` cards in hand, from the values `later` with one fewer. Lanes run over later prize sets."""
    values = np.zeros((len(pairs), -(-prize_sets // WIDTH) * WIDTH), np.float32)
    table, future, result = aligned(14 * 14), aligned(13 * 13), aligned(1)
    pivot_col, pivot_row = aligned(14), aligned(14)
    child, mirror = np.empty((13, 13), np.int64), np.empty((13, 13))
    total = np.empty(prize_sets + 1)  # the last slot takes the padding lanes
    for p, pair in enumerate(pairs):
        mine, theirs = pair >> 16, pair & 0xFFFF
        if mine == theirs:
            continue
        my_bids, their_bids = distinct_bids(mine, theirs), distinct_bids(theirs, mine)
        rows, cols = len(my_bids), len(their_bids)
        for i in range(rows):
            for j in range(cols):
                x, y = squeeze(mine ^ 1 << my_bids[i], theirs ^ 1 << their_bids[j])
                mirror[i, j] = 1.0 if x <= y else -1.0
                child[i, j] = np.searchsorted(later_pairs, min(x, y) << 16 | max(x, y))
        total[:] = 0.0
        for block in range(later.shape[1] // WIDTH):
            lowest = splat(1e9)
            for i in range(rows):
                for j in range(cols):
                    cell, source = i * cols + j, np.uint64(child[i, j])
                    for lane in range(WIDTH):
                        future[np.uint64(cell * WIDTH + lane)] = later[source, np.uint64(block * WIDTH + lane)]
                    value = splat(mirror[i, j]) * load(future, cell)
                    store(future, cell, value)
                    lowest = where(value < lowest, value, lowest)
            for choice in range(len(upcards)):
                stake = load(upcards[choice], block)
                shift = splat(1.0) + stake - lowest  # makes every payoff positive
                for i in range(rows):
                    for j in range(cols):
                        won = splat(np.sign(my_bids[i] - their_bids[j])) * stake
                        store(table, i * (cols + 1) + j, won + load(future, i * cols + j) + shift)
                    store(table, i * (cols + 1) + cols, splat(1.0))
                for j in range(cols + 1):
                    store(table, rows * (cols + 1) + j, splat(-1.0 if j < cols else 0.0))
                simplex(table, rows, cols, pivot_col, pivot_row)
                store(result, 0, splat(1.0) / load(table, rows * (cols + 1) + cols) - shift)
                for lane in range(WIDTH):
                    total[parents[choice, block * WIDTH + lane]] += result[lane]
        for s in range(prize_sets):
            values[p, s] = total[s] / size
    return values


def solve(cards):
    """For each hand size below `cards`: (pairs of hands, prize sets, values[pair, prize set])."""
    layers = [(np.array([0]), np.array([0]), np.zeros((1, WIDTH), np.float32))]
    for size in range(1, cards):
        later_pairs, later_sets, later = layers[-1]
        sets = np.array(sorted(sum(1 << card for card in chosen) for chosen in combinations(range(cards), size)))
        upcards = np.ones((cards - size + 1, later.shape[1]))
        parents = np.full(upcards.shape, len(sets))
        for s, rest in enumerate(later_sets):
            missing = np.array([card for card in range(cards) if not rest >> card & 1])
            upcards[:, s], parents[:, s] = missing + 1, np.searchsorted(sets, rest | 1 << missing)
        pairs = patterns(sets)
        layers.append((pairs, sets, solve_layer(size, pairs, later_pairs, later, upcards, parents, len(sets))))
    return layers


def value(layers, mine, theirs, prizes):
    """The expected margin before the next prize is turned up."""
    a, b, rest = (sum(1 << card - 1 for card in group) for group in (mine, theirs, prizes))
    pairs, sets, values = layers[len(mine)]
    x, y = squeeze(a, b)
    found = values[np.searchsorted(pairs, min(x, y) << 16 | max(x, y)), np.searchsorted(sets, rest)]
    return float(found if x <= y else -found)


def payoffs(layers, mine, theirs, upcard, prizes):
    """This round's matrix game; `prizes` are those still face down."""
    return np.array(
        [
            [upcard * np.sign(a - b) + value(layers, set(mine) - {a}, set(theirs) - {b}, prizes) for b in theirs]
            for a in mine
        ]
    )


if __name__ == "__main__":
    cards = int(sys.argv[1])
    solve(4)
    start = time.process_time()
    layers = solve(cards)
    seconds = time.process_time() - start
    hand = range(1, cards + 1)
    checksum = sum(abs(payoffs(layers, hand, hand, up, set(hand) - {up})).sum() for up in hand)
    print(json.dumps({"cards": cards, "seconds": round(seconds, 3), "checksum": round(checksum, 3)}))
