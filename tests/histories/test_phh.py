import random
import re
from dataclasses import replace
from decimal import Decimal
from typing import ClassVar

import pokerkit
import pytest
from pokerkit import BettingStructure, HandHistory

import kibitz
from kibitz import histories
from tests.histories.sample import FILE, HANDS, changed, line_of

BY_HAND = """\
variant = "N5D"  # no names, no winnings
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [10, 50, inf]
actions = [
  "d dh p1 ??????????", "d dh p2 AsAd7c4h2s", "d dh p3 ??????????",
  "p3 cbr 20", "p1 cc", "p2 cc # a loose call",
  "p1 sd", "p2 sd 7c4h2s", "p3 sd ??", "d dh p2 9c8c3d", "d dh p3 ??", "",
  "p2 cc", "p3 cc",
  "p1 sm 5c5d5hKsQs", "p2 sm -", "p3 sm",
]
"""


def five_card_draw(structure, cap=None):
    """PokerKit's 2-7 single draw, turned into the high game."""

    class FiveCardDraw(pokerkit.NoLimitDeuceToSevenLowballSingleDraw):
        hand_types = (pokerkit.StandardHighHand,)
        betting_structure = structure
        max_completion_betting_or_raising_count = cap

        def __init__(self, min_bet=None, small_bet=None, big_bet=None, **table):
            super().__init__(min_bet=min_bet or small_bet, **table)
            first, second = self.streets
            self.streets = first, replace(second, min_completion_betting_or_raising_amount=min_bet or big_bet)

    return FiveCardDraw


class DrawHistory(HandHistory):
    game_types: ClassVar = {
        "F5D": five_card_draw(BettingStructure.FIXED_LIMIT, cap=4),
        "P5D": five_card_draw(BettingStructure.POT_LIMIT),
        "N5D": five_card_draw(BettingStructure.NO_LIMIT),
    }
    required_field_names: ClassVar = {
        code: HandHistory.required_field_names["F2L3D" if code == "F5D" else "N2L1D"] for code in game_types
    }


def random_match(seed):
    chance = random.Random(seed)
    players = chance.randint(2, 5)
    game = kibitz.new(
        "poker",
        seed=seed,
        deals=3,
        draw="any",
        players=players,
        stacks=[chance.choice([chance.randint(1, 30), 100]) for _ in range(players)],
        betting=(betting := chance.choice(["limit", "pot-limit", "no-limit"])),
        bets=(2, 4) if betting == "limit" else (2, 2),
        blinds=chance.choice([None, (1, 2)]),
    )
    while not game.over:
        moves = game.view(game.to_move[0]).moves
        game.play(game.to_move[0], chance.choice(moves if "call" in moves else [m for m in moves if m != "fold"]))
    return game


def without_lines(hands):
    return [replace(hand, line=1) for hand in hands]


def without_winnings(text):
    return re.sub(r"winnings = .*\n", "", text)


def test_what_is_written_reads_back_the_same():
    assert without_lines(histories.read(histories.to_phh(HANDS)).hands) == without_lines(HANDS)
    assert histories.read(histories.to_phh(HANDS[0])).hands == HANDS[:1]


def test_the_stored_sample_still_opens():
    assert without_lines(histories.read(FILE.with_name("hands.phhs")).hands) == without_lines(HANDS)


def test_any_name_survives():
    players = (replace(HANDS[0].players[0], name="'\"\\\n[1]\x7f😀"), *HANDS[0].players[1:])
    assert histories.read(histories.to_phh([replace(HANDS[0], players=players)])).hands[0].players == players


@pytest.mark.parametrize(
    "retyped", [str.lower, lambda text: text.replace(" ", "\u00a0"), lambda text: text.upper().replace("INF", "inf")]
)
def test_the_winners_are_worked_out_if_the_file_does_not_give_them(retyped):
    (hand,) = histories.read(retyped(BY_HAND)).hands
    assert [(player.paid, player.won) for player in hand.players] == [(10, 30), (20, 20), (20, 0)]
    assert (hand.unit, hand.hero) == ("chips", "p2")


def test_dead_money_goes_to_the_main_pot():
    (hand,) = histories.read(changed("antes = [0, 0, 0]", "antes = [0, 2, 0]", BY_HAND)).hands
    assert [player.won for player in hand.players] == [32, 20, 0]


def test_finishing_stacks_give_the_rake():
    (hand,) = histories.read(changed("inf]", "60]\nfinishing_stacks = [29.5, 50, 40]", BY_HAND)).hands
    assert (hand.unit, hand.pot, hand.rake) == ("cents", 5000, 50)


def test_a_match_becomes_hands_whose_winners_follow_from_their_actions():
    for seed in range(60):
        game = random_match(seed)
        hands = histories.read(game).hands
        assert [[each.won for each in sorted(hand.players, key=lambda each: each.seat)] for hand in hands] == [
            [won for won, gain, stack in zip(deal.won, deal.points, deal.scores, strict=True) if stack - gain]
            for deal in game.results
        ]
        assert without_lines(histories.read(without_winnings(histories.to_phh(hands))).hands) == list(hands)


@pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")
def test_pokerkit_replays_what_is_written_to_the_same_stacks():
    played = [hand for seed in range(15) for hand in histories.read(random_match(seed)).hands]
    hands = [*HANDS[:3], *(hand for hand in played if len(hand.winners) == 1)]
    for hand, theirs in zip(hands, DrawHistory.loads_all(histories.to_phh(hands)), strict=True):
        *_, end = theirs
        scale = Decimal(100 if hand.unit == "cents" else 1)
        raked = [gain * scale - each.won + each.paid for gain, each in zip(end.payoffs, hand.players, strict=True)]
        assert (sum(raked), end.status) == (hand.rake, False)
        assert all(share >= 0 if each.won else share == 0 for share, each in zip(raked, hand.players, strict=True))


def test_what_pokerkit_writes_is_read():
    rewritten = DrawHistory.dumps_all(DrawHistory.loads_all(histories.to_phh(HANDS)))
    assert without_lines(histories.read(rewritten).hands) == without_lines(HANDS)


@pytest.mark.parametrize(
    ("old", "new", "at", "reason"),
    [
        ("N5D", "FB", "[2]", "This hand is badugi (FB), not five-card draw."),
        ("N5D", "XYZ", "[2]", "Five-card draw is F5D, P5D or N5D, and lowball N2L1D or F2L3D."),
        ("min_bet = 2", "min_bet = = 2", "= = 2", "not valid TOML"),
        ("min_bet = 2", "min_bet = true", "[2]", "`min_bet` is missing"),
        ("min_bet = 2", "min_bet = 0.001", "[2]", "not a whole number of cents"),
        ("min_bet = 2", "min_bet = 1e999999", "[2]", "An amount must be"),
        ("[1, 2, 0]", "[1, nan, 0]", "[2]", "one number for each player"),
        ("min_bet = 2", "min_bet = 2\ncurrency = 'USD.'", "[2]", "three letters"),
        ("[1, 2, 0]", "[1, 2]", "[2]", "one number for each player"),
        ("p3 sd ??", "p9 sd ??", "p9 sd", "Action 9"),
        ("p3 sd ??", "d db AsKsQs", "d db", "no such action"),
        ('"p3 sm"', '""', "[2]", "winner is unknown"),
        ('"p2 cc", "p3 cc",', "", "[2]", "stops before its end"),
        ("min_bet = 2", "x = " + "[" * 17 + "]" * 17, "[2]", "16 levels"),
        ("min_bet = 2", "x = " + "[" * 9000, "[2]", "16 levels"),
        ("min_bet = 2", "x." * 9000 + "x = 1", "[2]", "16 levels"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_hand_is_skipped_with_its_line_and_the_rest_are_kept(old, new, at, reason):
    history = histories.read(text := f"[1]\n{BY_HAND}[2]\n{changed(old, new, BY_HAND)}[3]\n{BY_HAND}")
    (skipped,) = history.skipped
    assert (skipped.id, skipped.line, [hand.id for hand in history.hands]) == ("2", line_of(at, text), ["1", "3"])
    assert reason in skipped.reason


def test_wild_cards_cannot_be_written():
    with pytest.raises(kibitz.KibitzError, match="wild cards"):
        histories.read(kibitz.new("poker", wild="2"))
