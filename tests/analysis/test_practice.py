from itertools import combinations

import pytest

import kibitz
from kibitz.analysis.practice import DRILLS, best_bid, deadwood, legal_cards, question, showdown
from kibitz.analysis.practice.flashcards import flashcards
from kibitz.core.cards import read_cards
from kibitz.games import GAMES

SEEDS = range(12)


def test_every_game_has_a_drill():
    assert {drill.game for drill in DRILLS.values()} == set(GAMES)


@pytest.mark.parametrize("drill", DRILLS)
def test_a_seed_always_deals_the_same_question_and_other_seeds_deal_others(drill):
    asked = [question(drill, seed) for seed in SEEDS]
    assert asked[0] == question(drill, 0)
    assert all(one.puzzle != other.puzzle for one, other in combinations(asked, 2))
    assert all(each.is_right(each.answer) for each in asked)


@pytest.mark.parametrize("drill", ["showdown", "deadwood", "legal-cards"])
def test_no_card_is_dealt_twice(drill):
    for seed in SEEDS:
        cards = [card for row in question(drill, seed).puzzle.rows for card in row.cards]
        assert len(cards) == len(set(cards))


@pytest.mark.parametrize(
    ("first", "second", "answer", "reason"),
    [
        ("AS 2D 3C 4H 5S", "KS KD KC 9H 8H", "The first", "a five-high straight. The other hand has only three kings"),
        ("5C 5D QS 9D 7S", "5H 5S KS 9C 8H", "The second", "the king beats the queen"),
        ("AS KD 9C 4H 3S", "AD KC 9H 4S 2D", "The first", "the three beats the two"),
        ("AS KS 9S 4S 3S", "AD KD 9D 4D 3D", "They share the pot", "Suits never break a tie"),
    ],
)
def test_a_showdown_names_what_decided_it(first, second, answer, reason):
    asked = showdown.question_on(list(read_cards(first)), list(read_cards(second)))
    assert asked.answer == (answer,)
    assert reason in asked.reason


def test_deadwood_is_shown_as_a_sum_and_a_card_serves_one_meld():
    asked = deadwood.question_on(read_cards("JC JS JD 8S 8H 8D 6D 7D 9D TD"))
    assert asked.reason == "The best melds leave 8 + 8 = 16."
    assert [row.label for row in asked.working] == ["Set", "Run", "Deadwood"]
    assert asked.is_right([" 16 "])
    assert not asked.is_right(["0"])
    with pytest.raises(kibitz.KibitzError, match="whole number"):
        asked.is_right(["lots"])


def test_a_hand_without_deadwood_is_gin():
    asked = deadwood.question_on(read_cards("6H QH QC 5H KD KH 7H KC 4H QD"))
    assert asked.answer == ("0",)
    assert "gin" in asked.reason


def test_every_legal_card_must_be_picked_and_no_other():
    hands = ["2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC", "QS AH KH QH JH TH 9H 8H 7H 6H 5H 2D 3D", None, None]
    game = kibitz.new("hearts", seed=1, passing="hold", hands=hands)
    game.play(0, "2C")
    asked = legal_cards.question_on(game)
    assert "first trick" in asked.reason
    assert asked.is_right(["3D", "2D"])
    assert not asked.is_right(["2D"])
    assert not asked.is_right(["2D", "3D", "QS"])
    with pytest.raises(kibitz.KibitzError, match="not on offer"):
        asked.is_right(["2C"])


def test_each_rule_that_bars_a_card_comes_up():
    reasons = " ".join(question("legal-cards", seed).reason for seed in range(40))
    assert all(rule in reasons for rule in ("must follow", "not broken", "first trick", "any card"))


def test_the_best_bid_keeps_the_high_card_for_the_large_prize():
    asked = best_bid.question_on([2, 9], [5, 6], 1, [13])
    assert asked.answer == ("2",)
    assert "worth +12.0 points from here on. Compare −12.0 for the 9." in asked.reason


def test_a_position_that_calls_for_a_mix_is_not_asked():
    assert best_bid.question_on([2, 4], [1, 3], 13, [12]) is None


def test_an_unknown_drill_gets_a_suggestion():
    with pytest.raises(kibitz.KibitzError, match='Did you mean "deadwood"'):
        question("dedwood", 0)


def test_the_flashcards_hold_every_games_words_and_the_history():
    fronts = {front for cards in flashcards().values() for front in cards}
    assert {"pip card", "stake", "deadwood", "shooting the moon", "ante", "When did cards arrive in Europe?"} <= fronts
