from itertools import islice

import pytest

import kibitz
from kibitz.core.cards import as_text, read_cards
from kibitz.games import spec_of
from tests.games.evidence import facts_told
from tests.games.hearts.tables import CLUBS, DIAMONDS, HEARTS, SPADES, finish_deal, mover, table, views

COACH = spec_of("hearts").coach
(QUEEN,) = read_cards("QS")
HAND = "2C 5C 9C 3D 7D KD 4H 8H JH 3H QS KS 2S"


def some_views(apart, **options):
    """From the last seat's pass on, since advice on a pass takes the longest."""
    return islice(views(1, **options), 3, None, apart)


def trick_winner(game, view, move):
    """If the others played their lowest."""
    after = game.copy()
    after.play(view.seat, move)
    while after.deal == game.deal and after.view(0).trick:
        after.play(after.to_move[0], mover(after).moves[0])
    return (after.view(0).tricks or after.results[-1].tricks)[-1].winner


@pytest.mark.parametrize("options", [{}, {"jack_of_diamonds": True, "scores": (60, 70, 85, 80), "ends_at": 101}])
def test_every_move_has_a_reason_that_its_facts_and_the_cards_bear_out(options):
    told = set()
    for game, view in some_views(1, **options):
        advice = kibitz.advise(view, effort=0.15)
        told |= facts_told(advice, COACH.facts(view))
        for choice in () if view.passing else advice.choices:
            deed, card = choice.reason.split(":")[0], choice.move.cards[0]
            if deed.startswith(("Duck", "Throw", "Take")):
                assert (trick_winner(game, view, choice.move) == view.seat) == deed.startswith("Take"), deed
            assert ("keeping the queen" in deed) <= (QUEEN in view.hand and card != QUEEN)
            assert ("your last" in deed) <= (sum(each.suit == card.suit for each in view.hand) == 1)
    assert {"takes_queen", "hearts"} <= told


def test_it_keeps_the_queen_from_a_seat_that_she_would_put_out():
    answers = {"hand": "9C TC JC 2H 3H 4H 5H AH 2S 3S 4S QS", "played": "2C AC 4C 3C AD 5D", "direction": "hold"}
    advice = kibitz.advise(COACH.position(None, {"scores": (30, 20, 90, 50)}, answers))
    queen = next(choice for choice in advice.choices if choice.move == "QS")
    assert queen.win_chance < advice.choices[0].win_chance
    assert queen.loss > queen.error
    assert "ends the match, with you behind" in queen.reason


def test_beliefs_share_out_each_unseen_card_and_respect_what_is_known():
    for game, view in some_views(2):
        beliefs = kibitz.advise(view, effort=0.02).beliefs
        hidden = {
            str(card) for seat in beliefs for card in game.view(seat).hand + game.view(seat).passed * view.passing
        }
        assert all(held.keys() == hidden for held in beliefs.values())
        assert all(sum(held[card] for held in beliefs.values()) == pytest.approx(1) for card in hidden)
        assert all(beliefs[(view.seat + 1) % 4][str(card)] == 1 for card in view.passed if str(card) in hidden)


def test_every_move_is_valued_best_first_and_the_same_each_time():
    for _, view in some_views(3):
        advice = kibitz.advise(view, effort=0.05)
        losses = [choice.loss for choice in advice.choices]
        assert sorted(choice.move for choice in advice.choices) == sorted(view.moves)
        assert losses == sorted(losses)
        assert (advice.choices[0].value, losses[0], advice.choices[0].error) == (advice.value, 0, 0)
        assert all(0 <= choice.win_chance <= 1 and -13 <= choice.value <= 25 for choice in advice.choices)
        assert sum(choice.probability for choice in advice.choices) == pytest.approx(1)
        assert advice == kibitz.advise(view, effort=0.05)


def test_cards_that_come_to_the_same_share_the_recommendation():
    game = table("2C", "7C 8C 9C" + HEARTS[8:], played="2C")
    assert [choice.probability for choice in kibitz.advise(mover(game), effort=0.1).choices] == [1 / 3] * 3


def test_exact_advice_is_the_outcome():
    game, exact = kibitz.new("hearts", seed=5, deals=1, jack_of_diamonds=True, passing="hold"), []
    while not game.over:
        advice = kibitz.advise(view := mover(game), effort=0.02)
        exact += [(view.seat, advice.value, advice.error)] * advice.exact
        game.play(view.seat, advice.best)
    assert exact
    assert exact == [(seat, COACH.outcome(game.view(0).standing, seat), 0) for seat, _, _ in exact]


def test_a_moon_is_worth_26_points_against_each_other_seat():
    finish_deal(game := table(CLUBS, DIAMONDS, HEARTS, SPADES, deals=1))
    assert [COACH.outcome(game.view(0).standing, seat) for seat in range(4)] == [-13, 13, 13, 13]


@pytest.mark.slow
def test_the_error_covers_what_a_longer_search_finds():
    covered = []
    for _, view in islice(views(1, passing="hold"), 16, None):
        quick, long = (kibitz.advise(view, effort=effort) for effort in (0.1, 1))
        losses = {choice.move: choice.loss for choice in long.choices}
        covered += [
            abs(choice.loss - (losses[choice.move] - losses[quick.best])) <= 1.1 * choice.error
            for choice in quick.choices
            if choice.error
        ]
    assert sum(covered) > 0.85 * len(covered) > 30


def test_a_hand_alone_asks_which_three_to_pass():
    advice = kibitz.advise(COACH.position(None, {}, {"hand": HAND.lower()}), effort=0.3)
    assert len(advice.choices) == 286
    assert QUEEN in advice.best.cards


def test_a_typed_position_is_the_one_at_the_table():
    for _, view in views(4):
        if not view.passing:
            cards = {name: as_text(getattr(view, name)) for name in ("hand", "passed", "received", "played")}
            typed = COACH.position(None, {}, {**cards, "direction": view.direction.upper()})
            assert (typed.moves, typed.trick, typed.passed) == (view.moves, view.trick, view.passed)
            assert typed.taken == view.taken[view.seat :] + view.taken[: view.seat]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"hand": ""}, "with --hand"),
        ({"hand": "2C 3C"}, "you would hold 13, not 2"),
        ({"hand": HAND.replace("2S", "X1")}, "no jokers"),
        ({"played": "2C"}, "2C is both in --hand and in --played"),
        ({"played": "3C"}, "The 2C opens the play"),
        ({"direction": "up"}, "across, hold or scatter"),
        ({"passed": "3C 4C"}, "three cards, not 2"),
        ({"passed": "3C 4C 5C"}, "You passed 5C to one seat, yet another seat"),
        ({"received": "2C 3C 5C"}, "You received 3C"),
        ({"direction": "hold", "passed": "3C 4C 6C"}, "Nobody passes"),
        ({"hand": HAND[6:], "played": "2C AC 3C 4C 6C 2D 7C 8C TC JC QC"}, "The rules forbid 2D there"),
        ({"hand": HAND[3:], "played": "2C 2D 4D 5D"}, "No deal fits"),
        ({"hand": HAND[3:], "played": "2C AC 3C 4C 2H 6H 5H"}, "No deal fits"),
        ({"hand": HAND[3:], "played": "2C AC 3C 4C 2D 6C 4D", "passed": "5D 6D 6C"}, "You passed 6C to one"),
    ],
)
def test_an_impossible_position_is_refused(answers, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        COACH.position(None, {}, {"hand": HAND, **answers})
