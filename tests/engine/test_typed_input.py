"""What people type gives the clean result or a message, and never a wrong result or a traceback."""

from functools import reduce
from itertools import repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kibitz
from kibitz.core.cards import as_text, read_cards
from kibitz.games import GAMES, spec_of

GOOFSPIEL = {"mine": "1,2,3", "theirs": "4,5,6", "upcard": "7", "prizes": "8,9"}
PIECES = [*"0123456789 ,.-;[]²٣İ♠\0", "QS", "10h", "X1", "draw", "discard", "raise", "pass", "none", "9" * 30]
TYPED = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)


@pytest.mark.parametrize("typed", ["Q ♠ 10 ♦", "♠ Q, ♦ 10", "q s t d", "“QS”–TD", "{QS,\u00a0TD}"])
def test_spacing_and_typeset_marks_make_no_difference_to_cards(typed):
    assert as_text(read_cards(typed)) == "QS TD"


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [("gin", "7 ♥", "discard 7H"), ("gin", "DİSCARD 7H", "discard 7H"), ("poker", "Raise 1,000.00", "raise 1000")],
)
def test_a_move_as_typed(game, typed, move):
    assert spec_of(game).rules.read_move(typed) == move


def test_a_thousand_is_never_taken_for_one():
    with pytest.raises(kibitz.KibitzError, match="whole number"):
        spec_of("poker").rules.read_move("raise 1.000")
    with pytest.raises(kibitz.KibitzError, match="whole number"):
        kibitz.new("poker", ante="1.000")
    with pytest.raises(kibitz.KibitzError, match="without a separator"):
        kibitz.new("poker", stacks="1,000, 2,000")


def test_a_run_of_cards_is_never_taken_for_its_ends():
    coach = spec_of("goofspiel").coach
    assert coach.position(None, {}, {**GOOFSPIEL, "mine": "1-3-5", "prizes": "8-9"}).hand == (1, 3, 5)
    with pytest.raises(kibitz.KibitzError, match="two cards or a run"):
        coach.position(None, {}, {"mine": "1-5", "theirs": "2-6", "upcard": "3", "prizes": "7"})


def test_an_option_in_capitals_is_not_lost():
    assert spec_of("goofspiel").coach.position(None, {"ORDER": "9,8"}, GOOFSPIEL).prizes == (9, 8)


@pytest.mark.parametrize(
    "value", [10**5000, reduce(lambda inner, _: [inner], range(20_000), []), repeat(2)], ids=["huge", "deep", "endless"]
)
def test_a_value_that_cannot_be_spelled_out_is_refused(value):
    game = kibitz.new("goofspiel")
    for attempt in kibitz.deadwood, lambda given: kibitz.new("poker", stacks=given), lambda given: game.play(0, given):
        with pytest.raises(kibitz.KibitzError):
            attempt(value)


@settings(max_examples=300)
@given(st.sampled_from(list(GAMES)), TYPED)
def test_any_text_is_refused_or_is_a_move_that_reads_back_the_same(game, typed):
    rules = spec_of(game).rules
    try:
        move = rules.read_move(typed)
    except kibitz.KibitzError:
        return
    assert rules.read_move(str(move)) == move
