import pytest

from kibitz import IllegalMove
from kibitz.core.cards import read_cards
from tests.games.poker.table import deal, played, shown_down, turn


def at_the_draw(hand, **options):
    return deal(hand, None, moves="check, check", **options)


def throwing(game, count):
    view = turn(game)
    game.play(view.seat, f"draw {' '.join(map(str, view.hand[-count:]))}")
    return game.view(view.seat)


def test_cards_are_drawn_from_the_top_and_only_their_number_is_public():
    game = played(at_the_draw("KS KD 9H 6C 3S", stock="KH 2D"), "Discard 3s,")
    assert (game.view(0).hand, game.view(0).thrown) == (read_cards("KD KH KS 9H 6C"), read_cards("3S"))
    assert game.view(0).hand_name == "three kings"
    assert (game.view(1).history[-1], game.view(1).drawn, game.view(1).thrown) == ((0, "draw", (), 1), (1, None), ())


def test_four_may_be_drawn_only_to_an_ace():
    game = at_the_draw("AS KD 9H 6C 3S")
    assert [move for move in turn(game).moves if len(move.cards) > 3] == ["draw 6C KD 9H 3S"]
    with pytest.raises(IllegalMove, match="an ace or wild"):
        game.play(0, "draw AS 9H 6C 3S")
    with pytest.raises(IllegalMove, match="three cards at most"):
        game.play(0, "draw AS KD 9H 6C 3S")


@pytest.mark.parametrize(("card", "options"), [("2S", {"wild": "2"}), ("X2", {"jokers": 2})])
def test_four_may_be_drawn_to_a_wild_card(card, options):
    view = turn(at_the_draw(f"{card} KD 9H 6C 3S", **options))
    assert "draw 6C KD 9H 3S" in view.moves
    assert view.wild == read_cards(card)


def test_the_standard_rules_allow_any_draw():
    assert len(turn(at_the_draw("QS KD 9H 6C 3S", rules="standard")).moves) == 32


def test_only_cards_in_the_hand_may_be_thrown_and_they_must_be_named():
    game = at_the_draw("AS KD 9H 6C 3S")
    for move, cause in ("draw 9H 2C", "do not hold 2C"), ("draw 3", "Name the cards"), ("draw 9H 9H", "twice"):
        with pytest.raises(IllegalMove, match=cause):
            game.play(0, move)


@pytest.mark.parametrize(("rules", "count"), [("house", 3), ("standard", 5)])
def test_when_the_stock_runs_out_nobody_draws_a_card_that_they_have_just_thrown(rules, count):
    for seed in range(25):
        game = deal(players=8, seed=seed, rules=rules, moves="check," * 8)
        views = [throwing(game, count) for _ in range(8)]
        assert all(set(view.hand).isdisjoint(view.thrown) for view in views)
        assert len({card for view in views for card in view.hand}) == 40
        assert "reshuffle" in [event.verb for event in views[-1].history]


def test_folded_hands_join_the_new_stock():
    drawn = set()
    for seed in range(10):
        game = deal("AS KD 9H 6C 3S", *[None] * 7, seed=seed, moves="fold," + "check," * 7)
        drawn.update(*(throwing(game, 3).hand for _ in range(7)))
    assert drawn >= set(read_cards("AS KD 9H 6C 3S"))


def test_wild_cards_count_at_the_showdown():
    result = shown_down(deal("2C X1 7C 7D 7H", "AS KS QS JS TS", wild="2", jokers=1))
    assert (result.points, result.shown[0].category) == ((1, -1), "five of a kind")
