import numpy as np
import pytest

import kibitz


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kibitz.new("herts"), 'Did you mean "hearts"'),
        (lambda: kibitz.new("gin", rules="ross"), "Choose house, standard or oklahoma"),
        (lambda: kibitz.new("gin", seed="seven"), "whole number"),
        (lambda: kibitz.new("gin", dealer=2), "from 0 to 1"),
        (lambda: kibitz.new("gin", scores=[1, 2, 3]), "each of the 2 seats"),
        (lambda: kibitz.new("gin", scores=[100, 0]), "over already"),
        (lambda: kibitz.new("gin", deals=0), "from 1"),
        (lambda: kibitz.new("hearts", hands="2C"), "one hand for each seat"),
        (lambda: kibitz.new("hearts", hands=["2C"] * 4), "2C is dealt twice"),
        (lambda: kibitz.new("hearts", hands=["2C", None, None, None]), "13 cards, not 1"),
        (lambda: kibitz.new("hearts").view(-1), "no seat"),
        (lambda: kibitz.new("hearts").play("0", "2C"), "no seat"),
        (lambda: kibitz.new("hearts").play(0, None), "."),
        (lambda: kibitz.new("hearts").closing_view(0), "No deal"),
        (lambda: kibitz.bot("expret"), 'Did you mean "expert"'),
        (lambda: kibitz.bot("expert", effort=0), "above 0"),
        (lambda: kibitz.bot("perfect").choose(kibitz.new("hearts").view(0)), "for Hearts"),
        (lambda: kibitz.bot("textbook", without="luck").choose(kibitz.new("hearts").view(0)), "Unknown maxim"),
        (lambda: kibitz.bot("random").choose(kibitz.new("gin").view(1)), "no move to make"),
        (lambda: kibitz.advise(kibitz.new("gin")), "game.view"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        call()


def test_names_and_numbers_as_people_give_them():
    game = kibitz.new(" Gin Rummy ", rules="STANDARD", seed=np.int64(3), knock_limit="None", deals="2", scores="10, 20")
    assert (game.name, game.options.knock_limit, game.options.deals, game.scores) == ("gin", None, 2, (10, 20))
    assert game.view(np.int64(0)) == game.view(0)
    assert kibitz.bot("Plus_Two").name == "plus-two"


def test_matches_without_a_seed_differ():
    assert kibitz.new("hearts").view(0).hand != kibitz.new("hearts").view(0).hand


def test_a_closing_view_shows_the_deal_that_has_just_ended():
    game = kibitz.new("goofspiel", order=[1], deals=2)
    game.play(0, 1)
    game.play(1, 1)
    assert (game.view(0).hand, game.closing_view(0).hand) == ((1,), ())
    assert game.closing_view(0).standing.last_deal == game.results[0]


def test_a_move_cannot_be_changed():
    with pytest.raises(AttributeError):
        kibitz.new("goofspiel").view(0).moves[0].amount = 13


def test_every_public_name_exists():
    assert all(getattr(kibitz, name) for name in dir(kibitz))
