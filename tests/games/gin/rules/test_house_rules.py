"""Oklahoma, doubling and big gin."""

import pytest

import kibitz
from kibitz.interop.coded_game import CodedGame
from tests.games.gin.by_hand import played, typed

FIVE_OUT = "AC 2C 3C 7D 8D 9D JH QH KH 5H"  # 5 deadwood
ALL_MELDED = "AC 2C 3C 4C 7D 8D 9D JH QH KH"
RAGGED = "2D 4D 6H 8H TC QC 3S 5S 7S 9S"  # 64, with nothing to lay off on either


def drawn(upcard, hand=FIVE_OUT, draw="KD", **options):
    """Seat 0 has drawn, after both passed the upcard."""
    settings = {"rules": "oklahoma", "hands": [hand, RAGGED], "stock": f"{upcard} {draw}"} | options
    return played("pass", "pass", "draw", **settings)


@pytest.mark.parametrize(("upcard", "limit"), [("AH", 0), ("2H", 2), ("4H", 4), ("5D", 5), ("9C", 9), ("KC", 10)])
def test_the_first_upcard_sets_the_limit(upcard, limit):
    game = drawn(upcard)
    assert game.view(0).knock_limit == game.view(1).to_dict()["knock_limit"] == limit
    assert ("knock KD" in game.view(0).moves) == (limit >= 5)
    if limit < 5:
        with pytest.raises(kibitz.IllegalMove, match=f"with {limit} deadwood at most, and would have 5"):
            game.play(0, "knock KD")


@pytest.mark.parametrize(
    ("upcard", "hand", "points", "bonus"),
    [("KC", FIVE_OUT, 59, 0), ("KS", FIVE_OUT, 118, 0), ("AH", ALL_MELDED, 89, 25), ("AS", ALL_MELDED, 178, 50)],
)
def test_a_spade_doubles_the_deal_and_its_bonus(upcard, hand, points, bonus):
    game = drawn(upcard, hand)
    game.play(0, "knock KD")
    assert (game.results[0].points, game.results[0].bonus) == ((points, 0), bonus)


@pytest.mark.parametrize("knock", ["after_draw", "instead"])
def test_big_gin_throws_nothing_and_has_its_own_bonus(knock):
    game = drawn("KS", ALL_MELDED, "TH", big_gin_bonus=True, knock=knock, deals=1, hands=[ALL_MELDED, RAGGED])
    view = game.view(0)
    assert {kibitz.bot(name).choose(view) for name in ("textbook", "club", "expert")} == {"knock"}
    assert kibitz.advise(view, effort=0.1).reason.startswith("Go big gin")
    game.play(0, "Big gin")
    assert (game.results[0].ending, game.scores) == ("big gin", (2 * (64 + 31), 0))
    assert game.view(1).sample(1).view(1) == kibitz.load(game.record()).view(1) == game.view(1)


def test_big_gin_needs_its_option_and_all_eleven_cards():
    assert "knock" not in drawn("KS", ALL_MELDED, "TH").view(0).moves
    with pytest.raises(kibitz.IllegalMove, match="needs all eleven cards in melds"):
        drawn("KS", ALL_MELDED, big_gin_bonus=31).play(0, "knock")


def test_big_gin_is_an_action():
    game = drawn("KS", ALL_MELDED, "TH", big_gin_bonus=31).rewound(0)
    match = CodedGame(game)
    assert [match.act(move).tolist() for move in ("pass", "pass", "draw", "knock")][-1] == [190, -190]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"knock_limit": "Upcard"}, "needs a first upcard"),
        ({"spades_double": "yes"}, "needs a first upcard"),
        ({"big_gin_bonus": 31}, "no bonuses"),
    ],
)
def test_options_that_do_not_go_together_are_refused(options, reason):
    with pytest.raises(kibitz.KibitzError, match=reason):
        kibitz.new("gin", **options)


def test_a_typed_position_names_the_first_upcard_once_it_is_covered():
    assert typed("oklahoma", hand=FIVE_OUT, upcard="4S").knock_limit == 4
    with pytest.raises(kibitz.KibitzError, match="--first-upcard"):
        typed("oklahoma", hand=FIVE_OUT, upcard="4S", i_threw="KD")
    view = typed("oklahoma", hand=f"{FIVE_OUT} KD", upcard="4S", first_upcard="5H")
    assert (view.multiplier, kibitz.advise(view, effort=0.1).choice("knock KD").facts["they_knock"]) == (1, 0)


def test_the_coach_counts_a_doubled_deal_twice():
    plain, doubled = (kibitz.advise(drawn(card, ALL_MELDED, deals=1).view(0)).value for card in ("KC", "KS"))
    assert doubled == pytest.approx(2 * plain, rel=0.1)
