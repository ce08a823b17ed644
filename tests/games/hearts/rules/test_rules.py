import random
from itertools import combinations

import pytest

import kibitz
from kibitz.core.cards import as_text
from kibitz.core.rng import new_rng
from kibitz.games.hearts.rules.deal import new_state
from kibitz.games.hearts.rules.options import HeartsOptions
from kibitz.games.hearts.rules.random_play import random_deals
from tests.games.hearts.tables import CLUBS, DIAMONDS, HEARTS, SPADES, finish_deal, legal, mover, play, table

SUITS = CLUBS, DIAMONDS, HEARTS, SPADES
POINTS_AND_DIAMONDS = "QS AH KH QH 2D 3D 4D 5D 6D 7D 8D 9D TD"


def refusal(game, move, seat=None):
    before = game.record()
    with pytest.raises(kibitz.IllegalMove) as refused:
        game.play(game.to_move[0] if seat is None else seat, move)
    assert game.record() == before
    return str(refused.value)


@pytest.mark.parametrize(("direction", "taker"), [("left", 1), ("across", 2), ("right", 3)])
def test_a_pass_travels_its_way_once_all_four_are_sealed(direction, taker):
    game = table(*SUITS, passing=direction)
    for seat, cards in (0, "2C 3C 4C"), (3, "2S 3S 4S"), (1, "2D 3D 4D"):
        game.play(seat, f"pass {cards}")
    assert (game.to_move, game.view(taker).received, game.view(0).held) == ((2,), (), (10, 10, 13, 10))
    assert not any(event.cards for event in game.view(2).history)
    game.play(2, "pass 2H 3H 4H")
    assert as_text(game.view(taker).received) == as_text(game.view(0).passed) == "2C 3C 4C"
    assert (game.to_move, legal(game)) == ((taker,), "2C")


def test_every_three_cards_are_listed_as_a_pass():
    view = kibitz.new("hearts", seed=3).view(1)
    assert [move.cards for move in view.moves] == list(combinations(view.hand, 3))


def test_a_pass_is_three_cards_of_the_hand_and_cannot_be_changed():
    game = table(*SUITS, passing="left")
    assert refusal(game, "2C").startswith("A pass is three cards")
    assert refusal(game, "pass 2C 3C 4C 5C").startswith("A pass is three cards")
    assert refusal(game, "pass 2C 3D QS").startswith("You do not hold 3D or QS")
    assert "twice" in refusal(game, "pass 2C 2C 3C")
    game.play(0, "pass 2C 3C 4C")
    assert "no move to make" in refusal(game, "pass 5C 6C 7C", seat=0)


@pytest.mark.parametrize("typed", ["pass 2C TC AC", "PASS ac,10c,2c", "A♣ 2♣ 10♣", " pass  Ac2cTc ", "pass ♣2 ♣A ♣10"])
def test_a_pass_is_read_as_people_type_it(typed):
    game = table(*SUITS, passing="left")
    game.play(0, typed)
    assert game.record()["deals"][0]["moves"] == [[0, "pass 2C TC AC"]]


@pytest.mark.parametrize(
    ("options", "cycle"), [({}, "left right across hold left"), ({"passing": "hold, across"}, "hold across hold")]
)
def test_the_passes_go_round_their_cycle(options, cycle):
    game = kibitz.new("hearts", seed=1, ends_at=1000, **options)
    for direction in cycle.split():
        assert (mover(game).direction, mover(game).passing) == (direction, direction != "hold")
        finish_deal(game)


def test_the_two_of_clubs_opens():
    game = table(DIAMONDS, HEARTS, CLUBS, SPADES)
    assert (game.to_move, legal(game)) == ((2,), "2C")
    assert refusal(game, "AC") == "The lowest club opens the first trick: play 2C."
    assert refusal(game, "AS") == "You do not hold AS: play 2C."
    assert refusal(game, "pass 2C 3C 4C") == "There is nothing to pass now: play 2C."


def test_a_player_follows_suit():
    game = table("2C", "4C JC 2H 3H 4H 5H 6H 7H 8H 9H TH JH AS", played="2C")
    assert refusal(game, "AS") == "You must follow clubs: play 4C or JC."


def test_the_highest_card_of_the_led_suit_takes_the_trick_and_leads():
    game = table("2C", "KC", "AC", SPADES, played="2C KC AC AS")
    assert game.to_move == (2,)
    last_trick = {"leader": 0, "cards": ["2C", "KC", "AC", "AS"], "winner": 2, "points": 0}
    assert game.view(0).to_dict()["last_trick"] == last_trick


def test_no_points_on_the_first_trick():
    game = table(CLUBS, POINTS_AND_DIAMONDS, played="2C")
    assert legal(game) == "2D 3D 4D 5D 6D 7D 8D 9D TD"
    assert refusal(game, "QS").startswith("No heart or queen of spades may be thrown on the first trick: play 2D")


def test_a_hand_of_nothing_but_points_may_throw_any_on_the_first_trick():
    assert len(mover(table(CLUBS, "QS" + HEARTS[2:], played="2C")).moves) == 13


def test_points_may_be_allowed_on_the_first_trick():
    assert len(mover(table(CLUBS, POINTS_AND_DIAMONDS, played="2C", first_trick_points=True)).moves) == 13


def test_hearts_may_not_be_led_until_broken():
    game = table("AC 5H 9H 3D 3C 4C 5C 6C 7C 8C 9C TC JC", "2C", "QC", "KC", played="2C QC KC AC")
    assert legal(game) == "3C 4C 5C 6C 7C 8C 9C TC JC 3D"
    assert refusal(game, "5H").startswith("Hearts are not broken, so you may not lead one: play 3C")


def test_a_leader_with_one_other_card_must_lead_it():
    game = table("AC 3D" + HEARTS[5:], "2C", "QC", "KC", played="2C QC KC AC")
    assert legal(game) == "3D"


def test_a_leader_with_nothing_but_hearts_may_lead_any():
    game = table("AC" + HEARTS[2:], "2C", "QC", "KC", played="2C QC KC AC")
    assert legal(game) == HEARTS[3:]


@pytest.mark.parametrize(
    ("thrown", "queen_breaks", "broken"), [("3H", False, True), ("QS", False, False), ("QS", True, True)]
)
def test_what_breaks_hearts(thrown, queen_breaks, broken):
    game = table("2H" + CLUBS[2:], "2C" + DIAMONDS[2:], "2D 3H" + SPADES[5:], queen_breaks_hearts=queen_breaks)
    play(game, f"2C 2D 2S AC KC 3D {thrown} 3S")
    assert mover(game).hearts_broken == ("2H" in legal(game)) == broken


def test_taking_all_26_gives_them_to_everyone_else():
    result = finish_deal(table(*SUITS))
    assert (result.points, result.taken, result.moon) == ((0, 26, 26, 26), (26, 0, 0, 0), 0)
    assert as_text(result.penalties[0]) == f"{HEARTS} QS"


def test_a_shooter_keeps_the_jack_of_diamonds():
    assert finish_deal(table(*SUITS, jack_of_diamonds=True)).points == (-10, 26, 26, 26)


def test_taking_nothing_is_no_moon():
    game = kibitz.new("hearts", seed=1543, passing="hold")
    result = finish_deal(game)
    assert [len(cards) for cards in result.penalties] == [0, 9, 4, 1]
    assert (result.points, result.moon) == ((0, 9, 16, 1), None)


def test_the_jack_of_diamonds_takes_ten_off_and_changes_nothing_else():
    for seed in range(20):
        plain, omnibus = (finish_deal(kibitz.new("hearts", seed=seed, jack_of_diamonds=on)) for on in (False, True))
        taker = next(trick.winner for trick in plain.tricks if "JD" in as_text(trick.cards))
        assert omnibus.points == tuple(points - 10 * (seat == taker) for seat, points in enumerate(plain.points))


@pytest.mark.parametrize(
    ("options", "before", "over"),
    [({}, 74, False), ({}, 75, True), ({"rules": "standard"}, 73, False), ({"rules": "standard"}, 74, True)],
)
def test_the_match_ends_when_a_score_reaches_its_limit(options, before, over):
    game = table(*SUITS, scores=[0, before, 0, 0], **options)
    finish_deal(game)
    assert game.over == over


def test_the_lowest_scores_share_the_win():
    game = table(*SUITS, scores=[26, 0, 10, 30], ends_at=50)
    finish_deal(game)
    assert (game.scores, game.winners) == ((26, 26, 36, 56), (0, 1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 7}, '"players" must be a whole number from 3 to 6'),
        ({"passing": "left up"}, "across, hold or scatter"),
        ({"ends_at": 0}, '"ends_at" must be'),
        ({"scores": [0, 0, 0, 101]}, "over already"),
        ({"hands": [CLUBS, CLUBS, HEARTS, SPADES]}, "2C is dealt twice"),
    ],
)
def test_impossible_options_are_refused(options, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        kibitz.new("hearts", **options)


@pytest.mark.slow
def test_batch_deals_score_as_friendly_ones_do():
    points = random_deals(new_state(HeartsOptions(), "left"), new_rng(1), 100_000)
    assert set(points.sum(axis=1)) == {26, 78}
    game, chance = kibitz.new("hearts", seed=1, ends_at=10**6, passing="left"), random.Random(1)
    friendly = [finish_deal(game, chance.choice).points for _ in range(500)]
    for cost in 0, 13:
        assert (points == cost).mean() == pytest.approx(sum(each.count(cost) for each in friendly) / 2000, abs=0.03)
