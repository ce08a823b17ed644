"""The two ways to solve a batch of matrix games, on matrices that Goofspiel never makes."""

import numpy as np
import pytest

from kibitz.core.jit import kernel
from kibitz.games.goofspiel.solver.simplex.batch import EVERY_LANE, MOST_BIDS, THEIRS, new_batches
from kibitz.games.goofspiel.solver.simplex.lockstep import solve_by_simplex
from kibitz.games.goofspiel.solver.simplex.single import solve_matrix
from kibitz.games.goofspiel.solver.simplex.supports import faults_of, try_supports
from kibitz.games.goofspiel.solver.tracing.values import WIDTH

SHIFT, TOLERANCE = 1.25, 1e-5


@kernel
def guess(batch, rows, columns, supports):
    return try_supports(batch, rows, columns, supports)


@kernel
def faults(batch, supports, lane):
    return faults_of(batch, supports, lane)


def batch_of(games):
    (batch,), shifted = new_batches(1, TOLERANCE), np.float32(games + SHIFT)
    batch["payoffs"][: games.size] = shifted.T.ravel()
    batch["shift"], batch["least"] = SHIFT, shifted.min(axis=(1, 2))
    return batch


def values_of(games):
    return np.array([solve_matrix(game, *map(np.empty, game.shape))[0] for game in games])


@pytest.mark.parametrize("steps", [1, 64], ids=["degenerate", "fine"])
def test_the_simplex_is_within_its_bound_for_every_shape(steps):
    rng = np.random.default_rng(steps)
    for rows, columns in np.ndindex(MOST_BIDS, MOST_BIDS):
        games = rng.integers(-steps, steps + 1, (WIDTH, rows + 1, columns + 1)) / steps
        solve_by_simplex(batch := batch_of(games), rows + 1, columns + 1, EVERY_LANE)
        assert (np.abs(batch["values"] - values_of(games)) <= batch["worst"] + 2e-7).all()
        assert batch["worst"].max() < TOLERANCE


def test_a_guess_proves_the_lanes_that_it_fits_and_never_a_wrong_value():
    rng, fitted, own = np.random.default_rng(1), 0, 0
    for rows, columns in rng.integers(1, 9, (300, 2)):
        games = rng.integers(-64, 65, (WIDTH, rows, columns)) / 64
        solve_by_simplex(solved := batch_of(games), rows, columns, EVERY_LANE)
        proved = guess(batch := batch_of(games), rows, columns, int(solved["supports"][0]))
        lanes = proved >> np.arange(WIDTH) & 1 == 1
        assert (np.abs(batch["values"] - values_of(games))[lanes] < TOLERANCE).all()
        fitted, own = fitted + lanes.sum(), own + lanes[0]
    assert own > 285
    assert fitted < 1200


def test_the_faults_of_a_guess_name_the_bids_to_drop_or_add():
    games = np.array([[[1, -1], [-1, 1]], [[1, 0.5], [-1, 0]]] * (WIDTH // 2), float)
    batch = batch_of(games)
    both, first = 0b11 << THEIRS | 0b11, 0b01 << THEIRS | 0b01
    assert guess(batch, 2, 2, both) == 0b01010101
    # To leave me indifferent in the second game, their first bid would weigh -1/3.
    assert [faults(batch, both, lane) for lane in range(WIDTH)] == [0, 0b01 << THEIRS] * (WIDTH // 2)
    assert guess(batch, 2, 2, first) == 0
    assert faults(batch, first, 0) == 0b10 << THEIRS


def test_a_guess_too_large_to_try_shows_none_of_an_earlier_ones_faults():
    """Or a pair's values would depend on which pairs its thread had solved before."""
    batch = batch_of(np.random.default_rng(1).uniform(-1, 1, (WIDTH, MOST_BIDS, MOST_BIDS)))
    small, large = (((1 << bids) - 1) * (1 + (1 << THEIRS)) for bids in (5, 10))
    guess(batch, MOST_BIDS, MOST_BIDS, small)
    assert faults(batch, large, 0)
    assert guess(batch, MOST_BIDS, MOST_BIDS, large) == faults(batch, large, 0) == 0


def test_payoffs_that_the_shift_leaves_negative_prove_nothing_and_are_solved_with_care():
    games = np.array([[[1, -3], [-1, 1]]] * WIDTH, float)
    batch = batch_of(games)
    assert guess(batch, 2, 2, 0b11 << THEIRS | 0b11) == 0
    solve_by_simplex(batch, 2, 2, EVERY_LANE)
    assert batch["values"] == pytest.approx(-1 / 3)
