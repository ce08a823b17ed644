import numpy as np
import pytest

from kibitz.games.poker.ai.abstraction import BUCKETS
from kibitz.games.poker.ai.book import book_for
from kibitz.games.poker.ai.clusters import DEALT
from kibitz.games.poker.rules.match import RULES
from tests.games.poker.table import deal, turn
from training.poker_books.solve import solve

OPTIONS = RULES.options(None, {"players": 2})


@pytest.mark.slow
def test_a_small_solve_nears_equilibrium_on_the_tree_of_the_shipped_book():
    book, gain = solve(OPTIONS, width=192, iterations=45, hands=200_000)
    assert 0 < gain < 0.25
    assert book.starts[DEALT, -1] > BUCKETS
    np.testing.assert_equal(book[:5], book_for(turn(deal(players=2)).standing)[:5])
