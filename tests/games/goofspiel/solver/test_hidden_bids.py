import random

import pyspiel
import pytest

import kibitz
from kibitz import goofspiel
from kibitz.interop import openspiel

HIDDEN = {"bids": "hidden", "order": "descending", "goal": "win"}


def after(rounds, **options):
    game = kibitz.new("goofspiel", seed=1, bids="hidden", order="descending", **options)
    for bids in rounds:
        for seat, card in enumerate(bids):
            game.play(seat, card)
    return game


@pytest.mark.parametrize("cards", [4, 9])
def test_bids_that_go_the_same_way_look_the_same_until_the_end(cards):
    one, other = (after(rounds, cards=cards).view(0) for rounds in ([(2, 3), (4, 1)], [(2, 4), (4, 2)]))
    assert (one, one.to_dict(), kibitz.advise(one)) == (other, other.to_dict(), kibitz.advise(other))
    assert (one.hands[1], one.rounds[0].bids) == ((), (2, 0))
    assert after([(1, 2), (2, 1)], cards=2).view(0).rounds[0].bids == (1, 2)


def test_a_sample_fits_a_table_of_six_with_many_ties():
    chance, game = random.Random(1), after([], players=6)
    while len(game.view(0).rounds) < 12:
        view = game.view(game.to_move[0])
        game.play(view.seat, view.hand[-1] if chance.random() < 0.7 else chance.choice(view.hand))
        if view.seat == 5:
            assert game.view(2).sample(1).view(2) == game.view(2)


def test_openspiel_measures_the_exploitability_that_we_report():
    from open_spiel.python.algorithms.exploitability import exploitability

    game = openspiel.game("goofspiel", cards=4, **HIDDEN)
    assert isinstance(game, pyspiel.Game)
    theirs = exploitability(game, openspiel.policy(game))
    assert theirs == pytest.approx(goofspiel.solve(4, **HIDDEN).exploitability, abs=1e-6)
    assert theirs < 0.001


@pytest.mark.parametrize(
    "options", [{"cards": 3}, {"values": "2,2,9", "ties": "carry"}, {"bid_cards": "1,3,5,6/2,3,4,7", **HIDDEN}]
)
def test_a_best_response_gains_no_more_than_the_exploitability_allows(options):
    rules = {**options, "bids": "hidden"}
    assert -1e-3 < goofspiel.exploit("perfect", **rules).gain <= 4 * goofspiel.solve(**rules).exploitability + 1e-6
    assert goofspiel.exploit("random", **rules).gain > 0.05


def test_the_coach_values_each_bid_by_what_the_seat_knows():
    advice = kibitz.advise(after([(4, 4), (1, 1)], cards=4).view(0))  # two ties: they hold the 2 and the 3
    assert advice.choice("3").value - advice.choice("2").value == pytest.approx(1, abs=0.01)  # whichever they bid
    assert kibitz.advise(after([], cards=5).view(1)).value == pytest.approx(0, abs=0.01)


def test_a_game_too_large_to_solve_says_so():
    with pytest.raises(kibitz.KibitzError, match="up to 7 cards"):
        goofspiel.solve(8, **HIDDEN)
