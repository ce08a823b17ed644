"""Histories as rooms really write them, and as people really keep them."""

import re
from dataclasses import replace
from datetime import date, datetime

import pytest

import kibitz
from kibitz import histories
from tests.histories.sample import HANDS, TEXT, changed
from tests.histories.test_phh import BY_HAND, without_lines
from tests.terminal import run_json


def survives_phh(hand):
    return histories.read(histories.to_phh(hand)).hands == (replace(hand, line=1),)


def test_a_cash_out_is_kept_apart_from_the_pot():
    text = changed("Heron collected $7.20 from pot", "Heron cashed out the hand for $6.10 | Cash Out Fee $0.06")
    text = changed(
        "Kings full of Fours\nSeat 6", "Kings full of Fours (pot not awarded as player cashed out)\nSeat 6", text
    )
    hand = histories.read(text).hands[0]
    assert [(each.won, each.cashed_out) for each in hand.players if each.name == "Heron"] == [(720, 610)]
    assert (hand.pot, hand.rake, survives_phh(hand)) == (750, 30, True)


def test_a_capped_game_is_read_and_reviewed():
    text = changed(
        "Heron: raises $1 to $2\nZoë: calls $1",
        "Heron: raises $1 to $2 and has reached the cap\nZoë: calls $1 and has reached the cap",
    )
    hand = histories.read(changed("$1.00 USD)", "$1.00 - $3 Cap - USD)", text)).hands[0]
    assert (hand.cap, hand.pot, survives_phh(hand)) == (300, 750, True)


@pytest.mark.parametrize("buy_in", ["250 SC ", "100FPP ", "", "€4,55+€0,45 EUR "])
def test_any_buy_in_is_read(buy_in):
    assert histories.read(changed("#78, Freeroll  ", f"#78, {buy_in}")).hands == HANDS


def test_a_local_time_is_kept():
    hand = histories.read(changed("21:15:07 CET [2019/03/02 15:15:07 ET]", "9:15:07 CET")).hands[0]
    assert (hand.time, hand.time_zone_abbreviation, survives_phh(hand)) == (datetime(2019, 3, 2, 9, 15, 7), "CET", True)


def test_a_date_without_a_time_is_kept():
    (hand,) = histories.read(f"{BY_HAND}year = 2020\nmonth = 2\nday = 3\ntime_zone_abbreviation = 'PST'").hands
    assert (hand.day, hand.time, hand.time_zone_abbreviation, survives_phh(hand)) == (
        date(2020, 2, 3),
        None,
        "PST",
        True,
    )


def test_a_cancelled_hand_is_skipped_as_that():
    (skipped,) = histories.read(changed("*** DEALING HANDS ***", "Hand cancelled")).skipped
    assert skipped.reason == "The hand was cancelled."


def test_another_rooms_history_is_told_what_is_read():
    with pytest.raises(kibitz.KibitzError, match="PokerStars histories in English, PHH"):
        histories.read("Full Tilt Poker Game #1: Table Elm - $1/$2 - Limit 5 Card Draw\n*** SUMMARY ***\n")


def test_decimal_commas_are_read():
    assert histories.read(re.sub(r"(?<=\d)\.(?=\d)", ",", TEXT)).hands == HANDS


def test_a_hand_counts_once_in_one_file_or_several(tmp_path):
    twice = histories.read(f"{TEXT}\n{TEXT}")
    assert (twice.hands, ["counts once" in each.reason for each in twice.skipped]) == (HANDS, [True] * len(HANDS))
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(TEXT, "utf-8")
    assert len(run_json("import", *tmp_path.iterdir())["hands"]) == len(HANDS)


@pytest.mark.parametrize(
    "spoilt",
    [
        lambda text: text[: text.index("ë") + 1].encode()[:-1] + b"\n\n" + text.encode(),
        lambda text: text.encode() + text.encode("cp1252"),
        lambda text: text.encode("cp1252") + text.encode(),
    ],
)
def test_names_and_euros_survive_a_cut_or_a_join(spoilt):
    text = TEXT.replace("$", "€").replace("USD", "EUR")
    history = histories.read(spoilt(text))
    assert without_lines(history.hands) == without_lines(histories.read(text).hands)
    assert all(re.search("cut short|counts once", each.reason) for each in history.skipped)


@pytest.mark.slow
def test_a_review_is_the_same_on_several_cores():
    hands = [replace(hand, id=str(number)) for number, hand in enumerate(HANDS * 15)]
    assert histories.review(hands, effort=0.05, jobs=2) == histories.review(hands, effort=0.05)
