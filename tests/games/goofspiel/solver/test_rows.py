"""The kernels that go along a row in whole vectors, on rows that end anywhere."""

import numpy as np
import pytest

from kibitz.core.jit import kernel
from kibitz.games.goofspiel.solver.layers.matrices import CELLS, average
from kibitz.games.goofspiel.solver.layers.plan import ROUTES
from kibitz.games.goofspiel.solver.layers.screening import find_doubts
from kibitz.games.goofspiel.solver.layers.situations import FIRST_OPEN
from kibitz.games.goofspiel.solver.simplex.batch import MOST_LANES, THEIRS, USUAL_LANES, new_batches

pytestmark = pytest.mark.parametrize("lanes", [USUAL_LANES, MOST_LANES])
LONGEST, UNTOUCHED = 140, 7


@kernel
def write_means(batches, solved, games, row):
    average(batches[0], solved, games, row)


@kernel
def write_doubts(batches, cells, later, reach, doubts):
    find_doubts(batches[0], cells[0], later, reach, doubts, doubts.shape[1])


def test_a_mean_is_rounded_once_and_none_is_written_past_its_row(lanes):
    rng = np.random.default_rng(1)
    solved, games = (
        rng.uniform(-91, 91, 500).astype(np.float32),
        rng.integers(500, size=(LONGEST // lanes + 1, 13, lanes), dtype=np.uint32),
    )
    means = np.float32(solved[games].mean(axis=1, dtype=float).ravel())
    for count in range(LONGEST):
        row = np.full(2 * LONGEST, UNTOUCHED, np.float32)
        write_means(new_batches(1, lanes), solved, games, row[: FIRST_OPEN + count])
        assert row[: FIRST_OPEN + count].tolist() == [-1, 1, *means[:count]]
        assert (row[FIRST_OPEN + count :] == UNTOUCHED).all()


@pytest.mark.parametrize("sure", [np.float32(1), np.int16(32767)])
def test_doubts_are_found_as_far_as_a_pair_reaches_and_no_further(sure, lanes):
    results = np.random.default_rng(1).integers(-1, 2, LONGEST)
    later, cells = np.array([-1, 1, *results], sure.dtype) * sure, np.zeros(1, CELLS)
    cells["counts"][0, [0, -1]], cells["row_starts"] = 1, FIRST_OPEN  # the last route is a mirrored one
    cells["my_bids"], cells["their_bids"] = 1, 1 << THEIRS
    for count in range(LONGEST):
        doubts = np.full((ROUTES, 2 * LONGEST), UNTOUCHED, np.uint32)
        write_doubts(new_batches(1, lanes), cells, later, np.full(ROUTES, count), doubts)
        for route, mine in (0, results[:count]), (-1, -results[:count]):
            assert doubts[route, :count].tolist() == ((mine < 1) | (mine > -1) << THEIRS).tolist()
        assert (doubts[:, count:] == UNTOUCHED).all()
