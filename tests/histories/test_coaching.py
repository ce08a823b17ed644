from dataclasses import replace

import pytest

import kibitz
from kibitz import histories
from kibitz.core.cards import as_text
from kibitz.histories.replay import decisions
from tests.histories.sample import FILE, HANDS, TEXT, changed
from tests.histories.test_phh import random_match
from tests.terminal import run, run_json

QUICK = 0.05


def seen_by_heron(hand):
    place = [player.name for player in hand.players].index("Heron")
    return [(as_text(view.hand), view.pot, view.to_call, move) for _, view, move in decisions(hand, place, 0)]


def test_the_coach_sees_the_real_pot_with_its_dead_blind():
    assert seen_by_heron(HANDS[0]) == [
        ("KD KS 9C 6H 3S", 250, 50, "call"),
        ("KD KS 9C 6H 3S", 350, 0, "draw 9C 6H 3S"),
        ("KD KH KS 4C 4D", 350, 0, "check"),
        ("KD KH KS 4C 4D", 450, 100, "raise 200"),
    ]


def test_a_big_blind_who_is_short_still_sets_the_price():
    assert seen_by_heron(HANDS[3])[0] == ("TD TH TS 5C 2S", 55, 40, "raise 80")


def test_a_history_gives_the_views_that_the_game_itself_gave():
    def facts(view):
        return view.hand, view.thrown, view.moves, view.pot, view.to_call, view.raise_range, len(view.opponents)

    for seed in range(10):
        game = random_match(seed)
        rebuilt = [
            facts(decision.view)
            for hand in histories.read(game).hands
            for decision in sorted(each for place in range(len(hand.players)) for each in decisions(hand, place, 0))
        ]
        assert rebuilt == [facts(game.rewound(turn).view(seat)) for turn, (seat, _) in enumerate(game.turns())]


def test_every_decision_of_the_hero_is_graded():
    review = histories.review(HANDS, effort=QUICK)
    assert sorted(verdict.deal for verdict in review.moves) == [0, 0, 0, 0, 1, 1, 2, 2, 2, 3, 3]
    assert {HANDS[verdict.deal].players[verdict.seat].name for verdict in review.moves} == {"Heron"}
    assert [round(account.outcome) for account in review.accounts] == [450, 190, -1, 55]
    assert not review.skipped


def test_cards_shown_later_do_not_change_the_advice():
    other = histories.read(changed("mucked [5c 6d 7d 8s 9h]", "mucked [Ac Ad Ah As 2d]")).hands[0]
    assert histories.review(other, effort=QUICK) == histories.review(HANDS[0], effort=QUICK)


def test_another_player_is_graded_only_where_their_cards_are_known():
    review = histories.review(HANDS, player="señor  ibis", effort=QUICK)
    assert [(verdict.deal, verdict.played) for verdict in review.moves] == [(2, "raise 300")]


def test_folding_a_full_house_is_the_costliest_mistake():
    folded = replace(HANDS[0], actions=(*HANDS[0].actions[:12], histories.Action(1, "fold")))
    worst = histories.review(folded, effort=QUICK).moves[0]
    assert (worst.played, worst.turn) == ("fold", 12)
    assert worst.loss > 300


def test_a_move_that_our_rules_forbid_ends_that_hand_s_review():
    review = histories.review(histories.read(TEXT.replace("Draw No Limit", "Draw Pot Limit")), effort=QUICK)
    assert [(skipped.id, "pot-limit" in skipped.reason) for skipped in review.skipped] == [("502", True)]
    assert {verdict.deal for verdict in review.moves} == {0, 2, 3}


def test_a_draw_in_a_round_of_betting_is_not_graded():
    hand = HANDS[0]
    early = replace(hand, actions=(*hand.actions[:4], hand.actions[6]))
    review = histories.review(early, effort=QUICK)
    assert (review.moves, len(review.skipped)) == ((), 1)


def test_the_player_must_be_known():
    with pytest.raises(kibitz.KibitzError, match='Did you mean "Heron"'):
        histories.review(HANDS, player="Herron")
    with pytest.raises(kibitz.KibitzError, match="Name a player"):
        histories.review(replace(HANDS[0], hero=None))


def test_the_review_command():
    moves = run_json("review", FILE, "--deal", 3, "--effort", QUICK)["moves"]
    assert {(move["hand"], move["deal"], move["player"]) for move in moves} == {("503", 2, "Heron")}
    assert "11 moves reviewed" in run("review", FILE, "--effort", QUICK).stdout


def test_a_hand_is_also_chosen_by_the_number_that_import_lists():
    moves = run_json("review", FILE, "--deal", 503, "--effort", QUICK)["moves"]
    assert {(move["hand"], move["deal"]) for move in moves} == {("503", 2)}


def test_an_empty_review_says_why():
    hidden = next(player.name for player in HANDS[0].players if not player.cards)
    assert "while all five of their cards" in run("review", FILE, "--deal", 1, "--player", hidden).stdout
