"""Fit what Hearts players' cards tell of their hands, by the likelihood of the real hands in self-play.

    python -m training.hearts_tells

The Hearts networks read these odds, so train them on after a new fit.
"""

import math

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE, sample_move, trained
from kibitz.ai.weights import save_weights
from kibitz.core.bits import holds
from kibitz.core.jit import Array, Struct, copy_into, inlined, kernel
from kibitz.core.rng import Rng, below, fraction, new_rng
from kibitz.games.hearts.ai import policy
from kibitz.games.hearts.ai.inputs.odds import share_out
from kibitz.games.hearts.ai.inputs.tells import CARDS, FILE, ROWS, STEPS_TO_A_NAT, STRONGEST, VERSION
from kibitz.games.hearts.rules.kernels import left_of
from training.card_game import DEAL_OVER
from training.games.hearts import TABLES, blank_tables, make_move, new_deal, play_on

DEALS, SEED = 300_000, 1
STUDIED = 0.3  # of decisions. Those of one deal have much the same to teach
RATE = 0.1  # AdaGrad's
CELL = np.dtype([("nats", "f8"), ("squared_gradients", "f8")])


def fit(deals: int, seed: int) -> Array:
    table = np.zeros((ROWS, CARDS), np.int8)
    nets = trained(policy.NETWORK, policy.FILE, policy.VERSION)
    _fit(table, np.zeros(table.shape, CELL), nets, blank_tables(TABLES), deals, new_rng(seed))
    return table


@kernel
def _fit(rounded: Array, cells: Array, nets: Array, blanks: Array, deals: int, rng: Rng) -> None:
    work, table = np.zeros(1, WORKSPACE)[0], np.zeros(1, blanks.dtype)[0]
    for _ in range(deals):
        copy_into(table, blanks[below(rng, len(blanks))])
        new_deal(table, rng)
        seat = play_on(table, work)
        while seat != DEAL_OVER:
            if fraction(rng) < STUDIED:
                _learn(rounded, cells, table.odds, table.position, seat)
            best = policy.consider(nets[0], work, table.position, table.match, seat)
            make_move(table, work.moves[sample_move(work, best, rng)])
            seat = play_on(table, work)


@inlined
def _learn(rounded: Array, cells: Array, odds: Struct, position: Struct, seat: int) -> None:
    """In a log-linear model, a weight's gradient is what happened less what was expected."""
    share_out(odds, rounded, position, seat)
    for step in range(1, position.deal.seats):
        hand, reading = position.deal.hands[left_of(position.deal, seat, step)], odds.readings[step]
        for row in reading.rows[: reading.count]:
            for card in range(CARDS):
                cell, gradient = cells[row, card], holds(hand & odds.unplaced, card) - odds.shares[step, card]
                cell.squared_gradients += gradient**2
                cell.nats += RATE * gradient / math.sqrt(1 + cell.squared_gradients)
                rounded[row, card] = min(max(round(STEPS_TO_A_NAT * cell.nats), -STRONGEST), STRONGEST)


if __name__ == "__main__":
    record = {"command": "python -m training.hearts_tells", "seed": SEED, "deals": DEALS}
    save_weights(FILE, VERSION, {"tells": fit(DEALS, SEED), **record})
