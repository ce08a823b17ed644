import copy
import pickle

import pytest

import kibitz
from kibitz import IllegalMove, KibitzError
from tests.games.poker.table import deal, played, shown_down, turn


def refused(game, move, rule):
    before = game.record()
    with pytest.raises(IllegalMove, match=rule):
        game.play(game.to_move[0], move)
    assert game.record() == before


def test_the_defaults_are_four_players_with_100_chips_who_ante_1():
    view = turn(deal())
    assert (view.seat, view.standing.dealer, view.stacks, view.pot, len(view.hand)) == (0, 3, (99,) * 4, 4, 5)
    assert view.moves == ("fold", "check", "raise 2")


def test_the_player_on_the_dealers_right_cuts():
    view = turn(deal())
    assert view.history == ((2, "cut", (), view.cut),)
    assert turn(deal(stacks=[9, 9, 0, 9])).history[0].seat == 1


def test_the_first_player_still_in_on_the_dealers_left_opens_each_phase():
    game = deal(moves="fold, check, check, check")
    assert (turn(game).phase, game.to_move) == ("draw", (1,))
    assert (turn(played(game, "pat, pat, pat")).phase, game.to_move) == ("second round", (1,))
    assert turn(game).raise_range == (4, 4)


def test_a_round_ends_when_all_have_matched_the_bet_or_folded():
    game = deal(moves="check, bet 2, raise 4, fold, call")
    assert (game.to_move, turn(game).to_call) == ((1,), 2)
    assert (turn(played(game, "see")).phase, turn(game).pot) == ("draw", 16)


def test_a_check_facing_a_bet_is_refused_and_so_is_a_call_facing_none():
    refused(deal(moves="bet 2"), "stand", "cannot check.*`call` for 2")
    refused(deal(), "call", "no bet to call.*`check`")


def test_a_move_of_another_phase_is_refused():
    refused(deal(), "pat", "not the draw")
    refused(deal(players=2, moves="check, check"), "fold", "This is the draw.*`pat`")


def test_limit_has_one_size_and_stops_at_a_bet_and_three_raises():
    refused(deal(), "raise 3", "fixed size.*`raise 2`")
    refused(deal(), "raise 1", "fixed size")
    refused(deal(moves="bet 2, raise 4, raise 6, raise 8"), "raise 10", "three raises")
    assert turn(deal(bets="5,10", players=2, moves="bet 5, call, pat, pat")).raise_range == (10, 10)


def test_a_raise_is_at_least_the_last_bet_or_raise():
    game = deal(betting="no-limit")
    assert turn(game).raise_range == (2, 99)
    assert turn(played(game, "bet 7")).raise_range == (14, 99)
    assert turn(played(game, "raise 20")).raise_range == (33, 99)
    refused(game, "raise 32", "at least.*from `raise 33` to `raise 99`")
    refused(game, "raise 100", "more chips than you have")


def test_a_pot_limit_raise_is_at_most_the_pot_after_calling():
    game = deal(betting="pot-limit")
    assert turn(game).raise_range == (2, 4)
    assert turn(played(game, "bet 4")).raise_range == (8, 16)
    refused(game, "raise 17", "pot-limit")


def test_the_blinds_sit_on_the_dealers_left_and_the_big_one_may_still_raise():
    game = deal(blinds="1,2", ante=0)
    assert (game.to_move, turn(game).bets, turn(game).pot) == ((2,), (1, 2, 0, 0), 3)
    assert turn(played(game, "call, call, call")).moves == ("fold", "check", "raise 4")
    assert played(game, "check").to_move == (0,)
    assert turn(deal(blinds="1,2")).pot == 7


def test_with_two_players_the_dealer_posts_the_small_blind():
    game = deal(players=2, blinds="1,2")
    assert (game.to_move, turn(game).bets) == ((1,), (2, 1))
    assert played(game, "call, check, pat, pat").to_move == (0,)
    assert turn(deal(stacks=[9, 0, 0, 9], blinds="1,2")).bets == (2, 0, 0, 1)


def test_the_big_blind_is_the_rounds_first_bet():
    assert turn(deal(blinds="5,10", betting="no-limit")).raise_range == (20, 99)
    assert turn(deal(blinds="1,2", moves="raise 4, raise 6, raise 8")).raise_range is None


def test_a_short_all_in_does_not_reopen_the_betting():
    game = deal(players=3, stacks=[100, 100, 20], betting="no-limit", moves="bet 16, call, raise 19")
    assert turn(game).moves == ("fold", "call")
    refused(game, "raise 40", "does not reopen")
    assert turn(played(game, "call")).moves == ("fold", "call")


def test_a_player_who_has_yet_to_act_may_raise_a_short_all_in():
    game = deal(players=3, stacks=[100, 20, 100], betting="no-limit", moves="bet 16, raise 19")
    assert turn(game).raise_range == (35, 99)


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting():
    game = deal(stacks=[100, 16, 21, 100], betting="no-limit", moves="bet 10, raise 15, raise 20, call")
    assert turn(game).raise_range == (30, 99)


def test_nobody_raises_or_bets_against_players_who_are_all_in():
    game = deal(players=2, stacks=[3, 100], moves="bet 2")
    refused(game, "raise 4", "Nobody has the chips")
    assert played(game, "call, pat, pat").over
    refused(deal(players=2, stacks=[100, 2], moves="bet 2"), "raise 4", "too few chips")


def test_an_uncalled_bet_goes_back_and_nobody_shows():
    result = deal(betting="no-limit", moves="bet 50, fold, fold, fold").results[0]
    assert (result.points, result.won, result.shown) == ((3, -1, -1, -1), (4, 0, 0, 0), ())
    assert result.history[-1] == (0, "return", (), 50)


def test_a_short_stack_wins_only_what_it_matched():
    hands = "AC AD AH 2S 3S", "KC KD 9C 8C 4C", "KH KS 9D 8D 4D", "QC JD 7H 5S 2C"
    game = deal(*hands, stacks=[10, 50, 50, 50], betting="no-limit", moves="all in, all in, call, call")
    assert turn(game).pots == ((40, (0, 1, 2, 3), ()), (120, (1, 2, 3), ()))
    result = shown_down(game)
    assert result.points == (30, 10, 10, -50)
    assert [pot.winners for pot in result.pots] == [(0,), (1, 2)]
    assert [shown.name for shown in result.shown] == ["three aces", "a pair of kings", "a pair of kings", "queen high"]


def test_a_stack_short_of_the_ante_plays_for_what_it_paid():
    game = deal("AC AD AH 2S 3S", "KC KD 9C 8C 4C", "QC JD 7H 5S 2C", stacks=[2, 50, 50], ante=5)
    assert game.to_move == (1,)
    assert shown_down(game).points == (4, 1, -5)


TIED = "AC KC QC JC 9D", "AD KD QD JD 9H", "AH KH QH JH 9S"


def test_folded_chips_make_no_pots_of_their_own():
    first = "bet 1, call, call, call, fold, pat, pat, pat, pat"
    game = deal(*TIED, None, None, betting="no-limit", bets="1,1", moves=f"{first}, bet 8, call, call, fold")
    assert game.view(0).paid == (10, 10, 10, 2, 1)
    assert game.results[0].won == (11, 11, 11, 0, 0)


def test_odd_chips_go_one_each_to_the_winners_nearest_the_dealers_left():
    game = deal(*TIED, None, None, dealer=1, moves="check, fold, fold")
    assert shown_down(game).won == (2, 1, 2, 0, 0)


def test_a_player_with_no_chips_is_out_and_the_deal_passes_them_by():
    game = deal("QC JD 7H 5S 2C", "AC AD AH 2S 3S", None, stacks=[1, 9, 9], deals=None, moves="check, fold")
    shown_down(game)
    view = game.view(0)
    assert (game.scores, view.status[0], view.hand, view.standing.dealer) == ((0, 11, 8), "out", (), 1)
    assert view.stock_size == 42


def test_the_match_ends_when_one_player_is_left():
    game = deal("QC JD 7H 5S 2C", "AC AD AH 2S 3S", stacks=[1, 9], deals=None, moves="pat, pat")
    assert (game.over, game.scores, game.winners) == (True, (0, 10), (1,))


def test_scores_wait_for_the_end_of_the_deal_and_stacks_do_not():
    game = deal(scores=[5, 6, 7, 8], moves="bet 2")
    assert (game.scores, turn(game).stacks) == ((5, 6, 7, 8), (2, 5, 6, 7))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_deep_copy_or_a_pickle_plays_on_by_itself(clone):
    game = deal(moves="bet 2")
    assert (turn(played(clone(game), "raise 4")).pot, turn(game).pot) == (10, 6)


def test_huge_stacks_are_counted_exactly():
    game = deal("QC JD 7H 5S 2C", "AC AD AH 2S 3S", stacks=[10**12, 10**12 - 1], betting="no-limit", moves="all in")
    assert shown_down(game).scores == (1, 2 * 10**12 - 2)


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("BET 10", "raise 10"),
        (" raise to 1,000 ", "raise 1000"),
        ("raise10", "raise 10"),
        ("All-in", "raise 4999"),
        ("Stand", "check"),
    ],
)
def test_moves_are_read_as_people_type_them(typed, recorded):
    game = deal(betting="no-limit", stacks=5000)
    game.play(0, typed)
    assert list(game.turns()) == [(0, recorded)]


def test_a_raise_needs_no_amount_when_only_one_is_allowed():
    assert [move for _, move in deal(moves="bet, raise").turns()] == ["raise 2", "raise 4"]
    refused(deal(betting="no-limit"), "raise", "Say how much")


@pytest.mark.parametrize("typed", ["raise -10", "raise 2.5", "raise by 10", "raise 1 0", "raise ten", "bet 1e3"])
def test_an_unclear_amount_is_refused(typed):
    refused(deal(betting="no-limit"), typed, "whole number")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 9}, "2 to 8"),
        ({"stacks": [5, 5]}, "each of the 4 seats"),
        ({"stacks": 0}, "over already"),
        ({"scores": [-1, 5, 5, 5]}, "from 0"),
        ({"blinds": "2,1"}, "small blind first"),
        ({"bets": 2}, "2 values"),
        ({"jokers": 3}, "0 to 2"),
        ({"wild": "X"}, "a rank"),
        ({"players": 2, "hands": ["X1 2C 3C 4C 5C", None]}, "not in this game's deck"),
        ({"players": 2, "hands": ["AS 2C 3C 4C 5C", "AS 2D 3D 4D 5D"]}, "dealt twice"),
    ],
)
def test_impossible_options_are_refused(options, cause):
    with pytest.raises(KibitzError, match=cause):
        kibitz.new("poker", **options)
