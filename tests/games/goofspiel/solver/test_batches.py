"""The two ways to solve a batch of matrix games, on matrices that Goofspiel never makes."""

import numpy as np
import pytest

from kibitz.core.jit import kernel
from kibitz.games.goofspiel.solver.simplex.batch import MOST_BIDS, MOST_LANES, THEIRS, USUAL_LANES, new_batches
from kibitz.games.goofspiel.solver.simplex.lockstep import solve_by_simplex
from kibitz.games.goofspiel.solver.simplex.single import solve_matrix
from kibitz.games.goofspiel.solver.simplex.supports import faults_of, try_supports

pytestmark = pytest.mark.parametrize("lanes", [USUAL_LANES, MOST_LANES])
SHIFT, TOLERANCE = 1.25, 1e-5


@kernel
def guess(batch, rows, columns, supports):
    return try_supports(batch, rows, columns, supports)


@kernel
def faults(batch, supports, lane):
    return faults_of(batch, supports, lane)


def batch_of(games):
    (batch,), shifted = new_batches(1, len(games), TOLERANCE), np.float32(games + SHIFT)
    batch["payoffs"][: games.size] = shifted.T.ravel()
    batch["shift"], batch["least"] = SHIFT, shifted.min(axis=(1, 2))
    return batch


def values_of(games):
    return np.array([solve_matrix(game, *map(np.empty, game.shape))[0] for game in games])


@pytest.mark.parametrize("steps", [1, 64], ids=["degenerate", "fine"])
def test_the_simplex_is_within_its_bound_for_every_shape(steps, lanes):
    rng = np.random.default_rng(steps)
    for rows, columns in np.ndindex(MOST_BIDS, MOST_BIDS):
        games = rng.integers(-steps, steps + 1, (lanes, rows + 1, columns + 1)) / steps
        solve_by_simplex(batch := batch_of(games), rows + 1, columns + 1, 2**lanes - 1)
        assert (np.abs(batch["values"] - values_of(games)) <= batch["worst"] + 2e-7).all()
        assert batch["worst"].max() < TOLERANCE


def test_a_guess_proves_the_lanes_that_it_fits_and_never_a_wrong_value(lanes):
    rng, fitted, own = np.random.default_rng(1), 0, 0
    for rows, columns in rng.integers(1, 9, (300, 2)):
        games = rng.integers(-64, 65, (lanes, rows, columns)) / 64
        solve_by_simplex(solved := batch_of(games), rows, columns, 2**lanes - 1)
        proved = guess(batch := batch_of(games), rows, columns, int(solved["supports"][0]))
        fits = proved >> np.arange(lanes) & 1 == 1
        assert (np.abs(batch["values"] - values_of(games))[fits] < TOLERANCE).all()
        fitted, own = fitted + fits.sum(), own + fits[0]
    assert own > 285
    assert fitted < 300 * lanes / 2


def test_the_faults_of_a_guess_name_the_bids_to_drop_or_add(lanes):
    games = np.array([[[1, -1], [-1, 1]], [[1, 0.5], [-1, 0]]] * (lanes // 2), float)
    batch = batch_of(games)
    both, first = 0b11 << THEIRS | 0b11, 0b01 << THEIRS | 0b01
    assert guess(batch, 2, 2, both) == int("01" * (lanes // 2), 2)
    # To leave me indifferent in the second game, their first bid would weigh -1/3.
    assert [faults(batch, both, lane) for lane in range(lanes)] == [0, 0b01 << THEIRS] * (lanes // 2)
    assert guess(batch, 2, 2, first) == 0
    assert faults(batch, first, 0) == 0b10 << THEIRS


def test_a_guess_too_large_to_try_shows_none_of_an_earlier_ones_faults(lanes):
    """Or a pair's values would depend on which pairs its thread had solved before."""
    batch = batch_of(np.random.default_rng(1).uniform(-1, 1, (lanes, MOST_BIDS, MOST_BIDS)))
    small, large = (((1 << bids) - 1) * (1 + (1 << THEIRS)) for bids in (5, 10))
    guess(batch, MOST_BIDS, MOST_BIDS, small)
    assert faults(batch, large, 0)
    assert guess(batch, MOST_BIDS, MOST_BIDS, large) == faults(batch, large, 0) == 0


def test_payoffs_that_the_shift_leaves_negative_prove_nothing_and_are_solved_with_care(lanes):
    games = np.array([[[1, -3], [-1, 1]]] * lanes, float)
    batch = batch_of(games)
    assert guess(batch, 2, 2, 0b11 << THEIRS | 0b11) == 0
    solve_by_simplex(batch, 2, 2, 2**lanes - 1)
    assert batch["values"] == pytest.approx(-1 / 3)
