"""Positions from what a player at a real table remembers."""

import pytest

import kibitz
from kibitz.core.cards import DECK, SUITS, as_text
from kibitz.games import spec_of
from tests.games.hearts.tables import views

COACH = spec_of("hearts").coach
ENDING = {"hand": "QS 4H", "trick": "3D", "left": "KS 5D 9H TH 2S", "taken": "3,4,3,0"}


def voids_of(view):
    """Each seat's, from the cards that did not follow suit."""
    plays, voids = [event for event in view.history if event.verb == "play"], [set(), set(), set(), set()]
    for number, (seat, _, (card,), _) in enumerate(plays):
        if card.suit != (led := plays[number - number % 4].cards[0].suit):
            voids[(seat - view.seat) % 4].add(SUITS[led])
    return voids


def remembered(view):
    voids = zip(("left", "across", "right"), voids_of(view)[1:], strict=True)
    return {
        "hand": as_text(view.hand),
        "trick": as_text(view.trick),
        "left": as_text(card for card in DECK if card not in view.hand + view.played),
        "taken": ",".join(map(str, view.taken[view.seat :] + view.taken[: view.seat])),
        "voids": ", ".join(f"{place}: {' '.join(suits)}" for place, suits in voids),
        "direction": "hold",
    }


@pytest.mark.parametrize("options", [{}, {"jack_of_diamonds": True}])
def test_memory_is_enough_for_the_same_moves_and_honest_beliefs(options):
    for _, view in views(1, passing="hold", **options):
        if len(view.played) < 51:
            typed = COACH.position(None, options, remembered(view))
            assert (typed.moves, typed.trick) == (view.moves, view.trick)
            for seat, held in kibitz.advise(typed, effort=0.02).beliefs.items():
                assert sum(held.values()) == pytest.approx(len(view.hand) - (seat >= 4 - len(view.trick)))
                assert not any(chance for card, chance in held.items() if card[1] in voids_of(view)[seat])


def test_the_cards_gone_say_as_much_as_those_left():
    out = f"{ENDING['hand']} {ENDING['trick']} {ENDING['left']}".split()
    gone = {**ENDING, "left": "", "gone": as_text(card for card in DECK if str(card) not in out)}
    assert COACH.position(None, {}, gone) == COACH.position(None, {}, ENDING)
    assert kibitz.advise(COACH.position(None, {}, gone)).best == "QS"


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"left": "KS 5D"}, "--left takes 5, not 2"),
        ({"left": "KS 5D 9H TH QS"}, "QS is in two places"),
        ({"taken": ""}, "worth 10 points"),
        ({"taken": "10"}, "4 numbers"),
        ({"voids": "north: clubs"}, "not understood"),
        ({"voids": "left: S, across: spades, right: ♠"}, "No deal fits"),
        ({"played": "2C"}, "--played tells the whole deal"),
    ],
)
def test_a_memory_that_cannot_be_right_is_refused(answers, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        COACH.position(None, {}, {**ENDING, **answers})
