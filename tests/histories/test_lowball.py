"""Histories of lowball and of several draws."""

import random

import pytest
from pokerkit import HandHistory

import kibitz
from kibitz import histories
from kibitz.core.cards import read_cards
from kibitz.histories.replay import decisions
from tests.games.conformance import positions

TRIPLE_DRAW = """PokerStars Hand #900:  Triple Draw 2-7 Lowball Limit ($1/$2 USD) - 2020/01/02 20:00:00 ET
Table 'Quince' 6-max Seat #1 is the button
Seat 1: Heron ($40 in chips)
Seat 2: Wren ($40 in chips)
Heron: posts small blind $0.50
Wren: posts big blind $1
*** DEALING HANDS ***
Dealt to Heron [2s 3d 7h Kc Qs]
Heron: raises $1 to $2
Wren: calls $1
*** FIRST DRAW ***
Wren: discards 2 cards
Heron: discards 2 cards [Kc Qs]
Dealt to Heron [2s 3d 7h] [4c Jd]
Wren: checks
Heron: bets $1
Wren: calls $1
*** SECOND DRAW ***
Wren: discards 1 card
Heron: discards 1 card [Jd]
Dealt to Heron [2s 3d 7h 4c] [5h]
Wren: checks
Heron: bets $2
Wren: calls $2
*** THIRD DRAW ***
Wren: discards 1 card
Heron: stands pat on [2s 3d 7h 4c 5h]
Wren: bets $2
Heron: folds
Uncalled bet ($2) returned to Wren
Wren collected $9.75 from pot
*** SUMMARY ***
Total pot $10 | Rake $0.25
"""


def test_a_pokerstars_triple_draw_is_followed_draw_by_draw():
    (hand,) = histories.read(TRIPLE_DRAW).hands
    assert (hand.ranking, hand.draws, hand.pot, hand.rake, hand.winners) == ("deuce-to-seven", 3, 1000, 25, ("Wren",))
    assert hand.players[1].draws == (read_cards("4C JD"), read_cards("5H"), ())
    names = [decision.view.hand_name for decision in decisions(hand, 1, 0)]
    assert names == ["K-Q-7-3-2"] * 2 + ["J-7-4-3-2"] * 2 + ["7-5-4-3-2"] * 3
    worst = histories.review(hand, effort=0.1).moves[0]
    assert (worst.played, worst.grade) == ("fold", "blunder")


def test_single_draw_is_told_by_its_first_line():
    skipped = histories.read(TRIPLE_DRAW.replace("Triple Draw", "Single Draw")).skipped
    assert "draws again, and this game has 1 draw" in skipped[0].reason


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("rules", "code"), [("single-draw", "N2L1D"), ("triple-draw", "F2L3D")])
def test_played_lowball_goes_through_phh_to_pokerkit_and_back(rules, code):
    for seed in range(25):
        game = kibitz.new(
            "poker", rules=rules, seed=seed, deals=1, players=2 + seed % 2, stacks=[100, 8][seed % 3 == 0]
        )
        list(positions(game, random.Random(seed), "always-call"))
        (hand,) = histories.read(game).hands
        text = histories.to_phh(hand)
        assert text.startswith(f'variant = "{code}"')
        unpaid = "\n".join(line for line in text.splitlines() if not line.startswith("winnings"))
        assert histories.read(unpaid).hands[0].players == hand.players
        *_, final = HandHistory.loads(text)
        assert final.stacks == [player.stack - player.paid + player.won for player in hand.players]


def test_openers_cannot_be_written():
    with pytest.raises(kibitz.KibitzError, match="openers"):
        histories.read(kibitz.new("poker", rules="jackpots"))


def test_a_big_blind_ante_larger_than_any_bet_goes_to_the_winner():
    text = """
        variant = "N2L1D"
        antes = [0, 30, 0]
        blinds_or_straddles = [5, 10, 0]
        min_bet = 10
        starting_stacks = [500, 500, 500]
        actions = ["d dh p3 8h5s4d3d2c", "p3 cbr 20", "p1 f", "p2 f"]
    """
    (hand,) = histories.read(text).hands
    assert (hand.pot, hand.rake, hand.players[2].won) == (55, 0, 55)
    assert next(decisions(hand, 2, 0)).view.winnable == 45
