from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from benchmarks.goofspiel_duel import FOR_THE_MARGIN, exact, opening
from kibitz.games.goofspiel.solver.analysis import analyse


@cache
def chances(position):
    """Of a win, a draw and a loss, by asking for both players' advice in every position."""
    if not position.prizes:
        return np.sign(position.lead) == np.array([1, 0, -1])
    total = np.zeros(3)
    for turned in map(position.turned, position.prizes):
        rival = replace(turned.under(FOR_THE_MARGIN), mine=turned.theirs, theirs=turned.mine)
        for (bid, mine), (reply, theirs) in product(analyse(turned).strategy.items(), analyse(rival).strategy.items()):
            if mine and theirs:
                total += mine * theirs * chances(turned.after(bid, reply))
    return total / len(position.prizes)


@pytest.mark.slow
def test_the_published_duel_is_the_one_that_the_bots_would_play():
    wins, draws, losses = exact(4)
    assert (wins, draws, losses) == pytest.approx(chances(opening(4)), abs=1e-4)
    assert wins > losses
