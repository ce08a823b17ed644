"""The expert and the coach under lowball, several draws and openers."""

import random

import pytest

import kibitz
from kibitz.games import spec_of
from tests.games.conformance import positions
from tests.games.poker.table import deal, turn


def advice_on(rules, hand, actions=None, **options):
    answers = {"hand": hand} | ({"actions": actions} if actions else {})
    return kibitz.advise(spec_of("poker").coach.position(rules, options, answers), effort=0.3)


def test_a_lowball_hand_throws_its_high_card_and_the_odds_are_exact():
    advice = advice_on("triple-draw", "2S 3D 4H 7C KS")
    assert advice.best == "draw KS"
    assert advice.choices[0].facts["nine_or_better"] == pytest.approx(16 / 47)


def test_the_best_low_stands_pat_and_is_never_folded():
    assert advice_on("single-draw", "7S 5D 4H 3C 2S").best == "pat"
    advice = advice_on("triple-draw", "7S 5D 4H 3C 2S", "raise 4, fold")
    assert (advice.choice("fold").probability, advice.choice("fold").value) == (0, -1)


def test_a_seat_that_raises_and_stands_pat_is_read_as_holding_a_made_low():
    def made(count):
        advice = advice_on("single-draw", "KS QD 4H 3C 2S", f"call, raise 8, call, draw {count}", players=2)
        return sum(share for kind, share in advice.beliefs[0].items() if "throw" not in kind and "worse" not in kind)

    assert made(0) > 0.6 > 0.3 > made(2)


def test_the_opener_is_known_to_hold_jacks_and_a_small_pair_is_told_that_it_may_not_open():
    held = advice_on("jackpots", "9S 9D 4H 3C 2S", "bet 2").beliefs[0]
    assert held["no pair"] + held["a pair, up to nines"] + held["four to a straight or flush"] < 0.01
    assert "may not open" in advice_on("jackpots", "9S 9D 4H 3C 2S", "none").reason


def test_beyond_its_training_the_coach_says_that_it_searches():
    assert "rests on search" in advice_on("triple-draw", "2S 3D 4H 7C KS", wild="K,Q").reason
    assert "rests on search" not in advice_on("triple-draw", "2S 3D 4H 7C KS", wild="K").reason


@pytest.mark.parametrize("rules", ["jackpots", "single-draw", "triple-draw"])
def test_values_are_possible_and_the_experts_moves_come_first(rules):
    chance, expert = random.Random(1), kibitz.bot("expert")
    for game in positions(kibitz.new("poker", rules=rules, seed=1, deals=4, stacks="30,100,9,50"), chance):
        view = turn(game)
        advice, mix = kibitz.advise(view, effort=0.03), expert.probabilities(view)
        assert {choice.move: choice.probability for choice in advice.choices[: len(mix)]} == mix
        own = view.scores[view.seat]
        most = sum(min(own, chips) for chips in view.scores) - own
        assert all(-own <= choice.value <= most and choice.reason for choice in advice.choices)


def test_the_attacker_says_that_it_does_not_know_the_variants():
    with pytest.raises(kibitz.KibitzError, match="only one draw"):
        spec_of("poker").exploit(None, deal(rules="triple-draw").options, None, 1, 1)
