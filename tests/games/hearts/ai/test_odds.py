from itertools import islice

import numpy as np
import pytest

from kibitz.core.cards import mask_of
from kibitz.core.rng import new_rng
from kibitz.games.hearts.ai.inputs.odds import ODDS, count_cards
from kibitz.games.hearts.ai.inputs.terms import SUITS
from kibitz.games.hearts.ai.search import Search
from kibitz.games.hearts.rules.determinize import knowledge, sample_openings
from kibitz.games.hearts.rules.kernels import DEAL, QUEEN
from tests.games.hearts.tables import CLUBS, mover, table, views


def odds_of(view, seed=0):
    (position,), (odds,) = Search(view).deals(1, new_rng(seed)), np.zeros(1, ODDS)
    count_cards(odds, position, view.seat)
    return odds


def even_guesses(view, count):
    """[guess, step round the table]: the hand."""
    deals = np.zeros(count, DEAL)
    sample_openings(knowledge(view), deals, new_rng(1))
    return np.roll(deals["hands"][:, : view.players], -view.seat, axis=1) & ~mask_of(view.played)


@pytest.mark.parametrize("players", [3, 4, 6])
def test_the_odds_are_near_those_of_dealing_out_the_unseen_cards(players):
    lengths, voids = [], []
    for _, view in islice(views(2, players=players), 8, None, 5):
        if not view.passing:
            odds, hands = odds_of(view), even_guesses(view, 400)[:, 1:]
            counts = np.bitwise_count(hands[..., None] & np.array(SUITS) & ~QUEEN)
            lengths.append(odds["lengths"][1:players] - counts.mean(0))
            voids.append(odds["voids"][1:players] - (counts == 0).mean(0))
    assert len(lengths) > 10
    assert np.abs(lengths).mean() < 0.06
    assert np.abs(voids).mean() < 0.02
    assert np.abs([lengths, voids]).max() < 0.35


def test_the_odds_are_the_same_wherever_the_hidden_cards_lie():
    for _, view in islice(views(1), 0, 40, 7):
        assert odds_of(view, 1) == odds_of(view, 2)


def test_a_card_is_an_exit_only_if_some_seat_may_have_to_beat_it():
    hand = "2C AC 2D 3D 4D 5D 6D AS 2H 3H 4H 5H 6H"
    clubs, diamonds, _, spades = odds_of(mover(table(hand)))["exits"]
    assert (clubs, diamonds, spades) == (1, 1, 0)
    assert not odds_of(mover(table(CLUBS)))["exits"].any()
