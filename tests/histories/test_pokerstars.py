import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kibitz
from kibitz import histories
from kibitz.core.cards import as_text
from tests.histories.sample import FILE, HANDS, TEXT, changed, line_of
from tests.terminal import refusal, run, run_json


def test_pots_and_winners():
    assert [(hand.id, hand.betting, hand.bets, hand.unit, hand.pot, hand.rake, hand.winners) for hand in HANDS] == [
        ("501", "limit", (50, 100), "cents", 750, 30, ("Heron",)),
        ("502", "no-limit", (100, 100), "chips", 2440, 0, ("Wren", "Heron")),
        ("503", "pot-limit", (50, 50), "cents", 900, 45, ("Señor Ibis", "Heron")),
        ("504", "limit", (40, 80), "chips", 95, 0, ("Heron",)),
    ]


def test_names_and_chat_are_never_taken_for_actions():
    assert [(player.name, player.paid, player.won) for player in HANDS[0].players] == [
        ("mo: folds", 25, 0),
        ("Heron", 300, 720),
        ("[x] (1) said", 125, 0),
        ("Zoë", 300, 0),
        ("mo", 0, 0),
    ]


def test_a_missed_small_blind_is_dead_and_a_missed_big_one_live():
    assert [(each.ante, each.blind, each.post) for each in HANDS[0].players[:3]] == [
        (0, 25, 0),
        (0, 50, 0),
        (25, 0, 50),
    ]


def test_a_player_out_of_the_hand_is_left_out_but_one_sitting_out_pays():
    assert {each.name: each.paid for each in HANDS[1].players} == {
        "Wren": 410,
        "Heron": 1010,
        "Stilt": 1010,
        "Avocet": 10,
    }


def test_only_the_cards_that_the_history_names_are_known():
    assert [(as_text(player.dealt), as_text(player.cards)) for player in HANDS[1].players] == [
        ("2H 5H 9H JH KH", "2H 5H 9H JH KH"),  # stood pat
        ("7C 2D QD 7H QS", "3C 7C QD 7H QS"),
        ("", "JC AC 8D AD 4S"),
        ("", ""),
    ]


@pytest.mark.parametrize(
    ("header", "game"),
    [
        ("Badugi Limit (10/20)", "Badugi Limit"),
        ("5 Card Omaha Hi/Lo Pot Limit ($1/$2 USD)", "5 Card Omaha Hi/Lo Pot Limit"),
        ("Hold'em No Limit ($1/$2 - $40 Cap -  USD)", "Hold'em No Limit"),
        ("8-Game (Razz Limit, $2/$4 USD)", "Razz Limit"),
        ("Tournament #9, $5+$0.50 USD HORSE (7 Card Stud Limit) - Level I (20/40)", "7 Card Stud Limit"),
        ("Tournament #9, 2000+110 Omaha Pot Limit - Match Round I, Level I (10/20)", "Omaha Pot Limit"),
        ("{5 Card Draw Limit club} Badugi Limit (10/20)", "Badugi Limit"),
    ],
)
def test_another_game_is_named_and_never_misread(header, game):
    history = histories.read(changed("5 Card Draw Limit ($0.50/$1.00 USD)", header))
    assert history.skipped == (("501", 1, f"This hand is {game}, not five-card draw."),)
    assert history.hands == HANDS[1:]


@pytest.mark.parametrize(
    ("old", "new", "at", "reason"),
    [
        ("Zoë: calls $1", "Zoë: calls $2", "Zoë: calls", "has $1.00 to call, not $2.00"),
        ("Zoë: calls $1", "Zoë: calls lots", "Zoë: calls", "Cannot make sense"),
        ("Zoë: calls $1", "Zoe: calls $1", "Zoe: calls", "has no seat"),
        ("Zoë: calls $1", "Zoë: checks", "Zoë: checks", "has $1.00 to call"),
        ("Zoë: calls $1", "", "Total pot", "neither calls nor folds"),
        ("Zoë: bets $1", "Zoë: bets $100", "Zoë: bets", "with only $19.00"),
        ("Seat 2: mo (", "Seat 1: mo (", "Seat 1: mo", "the same seat"),
        ("Zoë: bets $1", "mo: bets $1", "mo: bets", "after folding"),
        ("Heron: checks", "Heron: stands pat", "Heron: stands", "draws again"),
        ("cards [9c 6h 3s]", "cards [9c 6h 2s]", "Heron: discards", "cannot hold"),
        ("[Kh 4d 4c]", "[Kh 4d 9c]", "[Kh 4d 9c]", "cannot have drawn"),
        ("[Kd Ks 9c 6h 3s]", "[Kd Ks 9c 6h]", "Dealt to", "not dealt five"),
        ("[Kd Ks 9c 6h 3s]", "[Kd Ks 9c 6h 1s]", "Dealt to", "not a card"),
        ("mucked [5c", "mucked [4c", "Total pot", "4C is in two hands"),
        ("Total pot $7.50", "Total pot $7.75", "Total pot", "The bets come to $7.50"),
        ("Rake $0.30", "Rake $0.40", "Total pot", "winnings and rake come to $7.60"),
        ("Heron collected $7.20", "mo collected $7.20", "Total pot", "wins after folding"),
        ("*** SUMMARY ***", "", "Seat 6: [x] (1) said folded", "cut short"),
        ("Zoë: mucks hand", "x" * 70_000, "PokerStars", "65,536 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_hand_is_skipped_with_its_line_and_the_rest_are_kept(old, new, at, reason):
    history = histories.read(text := changed(old, new))
    (skipped,) = history.skipped
    assert (skipped.id, skipped.line) == ("501", line_of(at, text))
    assert reason in skipped.reason
    assert history.hands == HANDS[1:]


@pytest.mark.parametrize("lost", [0, 2])
def test_a_hand_that_has_lost_its_first_line_is_reported(lost):
    history = histories.read(changed(f"#50{lost + 1}:", ""))
    assert [(skipped.id, skipped.line) for skipped in history.skipped] == [(None, HANDS[lost].line + 1)]
    assert history.hands == HANDS[:lost] + HANDS[lost + 1 :]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \t\n  "])
def test_encoding_and_line_ends_make_no_difference(encoding, line_end):
    assert histories.read(TEXT.replace("\n", line_end).encode(encoding)).hands == HANDS


@pytest.mark.parametrize(
    "retyped",
    [str.upper, str.lower, lambda text: text.replace(" ", " \u00a0\t"), lambda text: text.replace("\n", "\n\n")],
)
def test_case_and_spacing_make_no_difference(retyped):
    hands = histories.read(retyped(TEXT)).hands
    assert [(hand.actions, hand.pot, hand.currency) for hand in hands] == [
        (hand.actions, hand.pot, hand.currency) for hand in HANDS
    ]


def test_a_name_is_the_same_however_its_accent_is_stored():
    assert histories.read(changed("Zoë: bets", "Zoe\u0308: bets")).hands == HANDS


def test_files_can_be_joined():
    joined = TEXT.encode("utf-8-sig") + TEXT.replace(" #50", " #60").encode("utf-8-sig")
    assert [hand.pot for hand in histories.read(joined).hands] == [750, 2440, 900, 95] * 2


@settings(max_examples=200)
@given(st.integers(0, len(TEXT)), st.integers(0, 40), st.text("0159$.,:[] \nKs", max_size=3))
def test_damage_anywhere_never_changes_a_pot_unnoticed(at, length, junk):
    pots = {hand.pot for hand in histories.read(TEXT[:at] + junk + TEXT[at + length :]).hands}
    assert len(pots) >= 2
    assert pots <= {hand.pot for hand in HANDS}


@pytest.mark.parametrize("content", [b"", b"Dear diary\n", bytes(range(256))])
def test_a_file_without_hands_is_refused(content):
    with pytest.raises(kibitz.KibitzError, match="holds no hands"):
        histories.read(content)


def test_the_import_command(tmp_path):
    (file := tmp_path / "hands.txt").write_text(changed("5 Card Draw No Limit", "Badugi Limit"), "utf-8")
    report = run_json("import", file, "--phh", tmp_path / "hands.phhs")
    assert [(hand["id"], hand["pot"], hand["winners"]) for hand in report["hands"]][-1] == ("504", 95, ["Heron"])
    assert report["skipped"] == [{"id": "502", "line": 49, "reason": "This hand is Badugi Limit, not five-card draw."}]
    assert "3 hands read, 0 skipped" in run("import", tmp_path / "hands.phhs").stdout
    assert "holds one hand" in refusal("import", FILE, "--phh", tmp_path / "hands.phh")


def test_converting_never_writes_over_another_history(tmp_path):
    (other := tmp_path / "monday.txt").write_text(TEXT, "utf-8")
    assert "ends in .phhs" in refusal("import", "--phh", other, FILE)
    assert other.read_text("utf-8") == TEXT


def test_a_file_cut_inside_a_character_keeps_its_names():
    content = TEXT.encode()
    hands = histories.read(content[: content.rindex("€".encode()) + 1]).hands
    assert hands[:3] == HANDS[:3]
    assert "Zoë" in {player.name for hand in hands for player in hand.players}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_the_zeros_that_a_crash_leaves_do_not_change_the_encoding(encoding):
    assert histories.read(f"{TEXT}\n\n".encode(encoding) + bytes(400)).hands[:-1] == HANDS[:-1]
