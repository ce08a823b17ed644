import random
import re
from itertools import islice

import pytest

import kibitz
from kibitz.core.cards import read_cards
from kibitz.games import spec_of
from tests.games.conformance import positions
from tests.games.evidence import facts_told
from tests.games.gin.by_hand import is_meld, knocked, played, typed

EIGHT = "5H 6H 7H 9C 9D 9S JS QS KS 8C"
FIVE = "AC AD AS TC JC QC 2D 3D 4D 5S"


def test_a_hand_alone_is_enough():
    advice = kibitz.advise(typed(hand=EIGHT))
    assert [choice.move for choice in advice.choices] == ["knock", "draw"]
    assert (advice.exact, advice.unit, advice.reason[:22]) == (False, "points", "Knock with 8 deadwood:")


def test_every_move_gets_a_value_and_breaking_a_meld_is_costly():
    view = typed(hand="5H 6H 7H 9C 9D 9S JS QS 4C 2D KD")
    advice = kibitz.advise(view)
    values = {choice.move: choice.value for choice in advice.choices}
    assert (sorted(values), advice.best) == (sorted(view.moves), "discard KD")
    assert [choice.loss for choice in advice.choices] == sorted(choice.loss for choice in advice.choices)
    assert values["discard 9C"] < advice.value - 5
    assert advice == kibitz.advise(view)


def test_it_warns_of_a_knock_that_loses_the_match():
    advice = kibitz.advise(typed(hand=EIGHT, upcard="KD", stock="23", scores=(30, 93)))
    knock = next(choice for choice in advice.choices if choice.move == "knock")
    assert (advice.best, knock.win_chance < 0.1) == ("draw", True)
    assert "this deal loses you the match" in knock.reason


def test_it_says_when_a_throw_makes_gin():
    assert kibitz.advise(typed(hand="5H 6H 7H 9C 9D 9S JS QS KS 8H 2D", upcard="QC")).reason.startswith(
        "Throw 2D, which makes gin"
    )


def test_it_says_why_a_higher_card_is_kept():
    advice = kibitz.advise(typed("standard", hand="5H 6H 7H 2C 2D 2S AS 3H 4D KC QD", they_took="KH KS"))
    taken = {choice.move: choice.facts["discard_taken"] for choice in advice.choices}
    assert taken["discard KC"] > 0.5 > taken["discard QD"]


def test_a_void_deal_is_exactly_level():
    advice = kibitz.advise(typed(hand=EIGHT + " KD", stock="2"))
    assert (advice.exact, {choice.value for choice in advice.choices}) == (True, {0})


def test_the_outcome_is_the_margin():
    outcome = spec_of("gin").coach.outcome
    assert [outcome(knocked(EIGHT, FIVE).view(0).standing, seat) for seat in range(2)] == [-3, 3]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({}, "0 cards"),
        ({"hand": "5H 6H"}, "2 cards"),
        ({"hand": EIGHT, "upcard": "5H"}, "5H is in two places"),
        ({"hand": EIGHT, "upcard": "2C 3C"}, "one card"),
        ({"hand": EIGHT, "upcard": "X1"}, "jokers"),
        ({"hand": EIGHT, "taken": "5H"}, "eleven-card hand"),
        ({"hand": EIGHT, "stock": "2"}, "from 3 to 31"),
        ({"hand": EIGHT, "upcard": "2C", "i_threw": "3C 4C", "stock": "30"}, "from 3 to 29"),
        ({"hand": EIGHT, "they_took": FIVE + " KD"}, "more cards than"),
        ({"hand": EIGHT, "scores": (100, 0)}, "over already"),
    ],
)
def test_an_impossible_position_is_refused(answers, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        typed(**answers)


@pytest.mark.parametrize("preset", ["house", "standard"])
def test_every_move_has_a_reason_that_its_facts_and_the_cards_bear_out(preset):
    told, chance = set(), random.Random(1)
    for game in islice(positions(played(seed=1, rules=preset, deals=2, knock_limit=20), chance), 30):
        view = game.view(game.to_move[0])
        advice = kibitz.advise(view, effort=0.15)
        told |= facts_told(advice, spec_of("gin").coach.facts(view))
        for choice in advice.choices:
            deed, kept = choice.reason.split(":")[0], set(view.hand) - set(choice.move.cards)
            if found := re.search(r"(\d+) deadwood", deed):
                assert int(found[1]) == kibitz.deadwood(kept)
            if found := re.search("making (.+)", deed):
                assert is_meld(read_cards(found[1]))
                assert view.upcard in set(read_cards(found[1])) <= {*kept, view.upcard}
        held = advice.beliefs[1 - view.seat]
        shown = set(map(str, game.view(1 - view.seat).hand)) - held.keys()
        assert sum(held.values()) + len(shown) == pytest.approx(10)
    assert len(told) >= 3
