from collections import Counter

import pytest

import kibitz
from kibitz.games import spec_of
from kibitz.games.hearts.ai.match_equity import match_of, win_chance
from tests.games.hearts.tables import mover, table

SENSIBLE = ["textbook", "club", "expert"]


def position(hand, played, **options):
    return spec_of("hearts").coach.position(None, options, {"hand": hand, "played": played, "direction": "hold"})


def move(name, view, **settings):
    return kibitz.bot(name, seed=1, **settings).choose(view)


def test_textbook_passes_unguarded_high_spades_and_keeps_guarded_ones():
    hand = "2C 3C 4C 2D KD AD 2H AH 2S 3S 4S QS AS"
    assert move("textbook", table(hand, passing="left").view(0)) == "pass AH QS AS"
    assert move("textbook", table(hand.replace("4C", "5S"), passing="left").view(0)) == "pass KD AD AH"


@pytest.mark.parametrize(
    ("maxim", "hand", "played", "follows"),
    [
        ("lead-low", "9C TC JC 3D 9D TD JD 2H 3H 4H 5H 6H", "2C 3C 4C AC", "3D"),
        ("last-throws-high", "3C KC 3D 9D TD JD 2H 3H 4H 5H 6H 2S 3S", "2C 9C 4C", "KC"),
        ("count-suits", "9C TC 3D KD 2H 3H 4H 5H 6H 2S 3S 4S", "2C AC 4C 3C 8D 5D", "KD"),
        ("dump-queen", "9C TC JC 2H 3H 4H 5H AH 2S 3S 4S QS", "2C AC 4C 3C 8D 5D", "QS"),
    ],
)
def test_each_maxim_can_be_switched_off(maxim, hand, played, follows):
    view = position(hand, played)
    assert move("textbook", view) == follows != move("textbook", view, without=[maxim])


@pytest.mark.parametrize("name", SENSIBLE)
@pytest.mark.parametrize(
    ("hand", "played", "ducks"),
    [
        ("9C TC 3D 7D KD 2H 6H 9H 3S 4S KS AS", "2C AC 4C 3C 5S 7S QS", "3S 4S"),
        ("9C TC 3D 7D KD 2H 6H 9H TH 3S 4S QS", "2C AC 4C 3C 5S 7S JS", "3S 4S"),
    ],
)
def test_a_bot_ducks_the_queen_when_it_can(name, hand, played, ducks):
    assert move(name, position(hand, played)) in ducks


MOON = "2C AC 4C 3C  KC 2H 5C 6C  QC 3H 7C 8C  AD 2D 3D 4D  AS QS 2S 3S  KS 4H 4S 5S  AH 5H 6H 7H"


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_bot_takes_a_few_hearts_to_stop_a_moon(name):
    assert move(name, position("KH 8H 9H 5D 6D 6S", f"{MOON} QH JH TH")) == "KH"


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_bot_stops_a_moon_that_the_voids_show_to_be_certain(name):
    left_holds_every_club = "2C AC 4C 3C  KC 2H 3H 4H  AS QS 2S 3S  AH 5H 6H 7H  QH JH TH"
    assert move(name, position("KH 8H 9H 5D 6D 7D 6S 7S 8S", left_holds_every_club)) == "KH"


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_bot_keeps_the_heart_that_stops_a_moon(name):
    assert move(name, position("KH 8H 5D 6D 6S 7S", f"{MOON} JC 7D 8D")) != "KH"


@pytest.mark.parametrize("name", ["club", "expert"])
def test_a_bot_shoots_the_moon_with_the_cards_for_it(name):
    game = table("AC KC QC AD KD AH KH QH JH TH AS KS QS", deals=1)
    bots = [kibitz.bot(each, seed=1, effort=0.2) for each in (name, *["textbook"] * 3)]
    while not game.over:
        game.play(game.to_move[0], bots[game.to_move[0]].choose(mover(game)))
    assert game.scores == (0, 26, 26, 26)


def test_expert_spares_a_player_whose_fall_would_end_a_match_that_it_is_losing():
    hand, played = "9C TC JC 2H 3H 4H 5H AH 2S 3S 4S QS", "2C AC 4C 3C AD 5D 6D"
    assert move("expert", position(hand, played, scores=[60, 95, 70, 80])) == "QS"
    assert move("expert", position(hand, played, scores=[60, 95, 55, 80])) != "QS"


def test_expert_keeps_the_queen_from_a_seat_that_she_would_put_out():
    hand, played = "9C TC JC 2H 3H 4H 5H AH 2S 3S 4S QS", "2C AC 4C 3C AD 5D"
    assert move("expert", position(hand, played)) == "QS"
    assert move("expert", position(hand, played, scores=[30, 20, 90, 50])) != "QS"


def test_expert_plays_any_of_equal_cards_so_that_its_choice_tells_nothing():
    view = position("9C TC 3D 7D KD 2H 6H 9H 3S 4S KS AS", "2C AC 4C 3C 5S 7S QS")
    assert {str(kibitz.bot("expert", seed=seed, effort=0.01).choose(view)) for seed in range(12)} == {"3S", "4S"}


def test_club_drops_the_queen_under_the_ace():
    assert move("club", position("JC KC 4H 5H 8H 9H TH AH 7S 8S QS KS", "2C 3C AC 4C 2S AS")) == "QS"


def test_club_passes_for_a_void_where_textbook_passes_high_cards():
    voids = Counter()
    for seed in range(150):
        view = kibitz.new("hearts", seed=seed).view(0)
        minors = [{card for card in view.hand if card.suit == suit} for suit in (0, 1)]
        short = [cards for cards in minors if 0 < len(cards) <= 2 and all(4 <= card.rank <= 8 for card in cards)]
        voids["chances"] += bool(short)
        for name in "textbook", "club":
            voids[name] += any(cards <= set(move(name, view).cards) for cards in short)
    assert voids["club"] >= 3 + voids["textbook"]
    assert voids["club"] < voids["chances"]


def chances_after(points, **options):
    matches = match_of(table(scores=[40, 40, 41, 90], **options).view(0).standing)
    matches["points"][0, :4] = points
    return [win_chance(matches[0], seat) for seat in range(4)]


def test_win_chances_are_exact_once_the_match_is_over():
    assert chances_after([0, 0, 0, 11]) == chances_after([0, 0, 0, 0], deals=1) == [0.5, 0.5, 0, 0]
    first, second, third, _ = open_ = chances_after([0, 0, 0, 10])
    assert first == second > third > 0.25
    assert sum(open_) == pytest.approx(1)


def test_the_fewer_deals_are_left_the_safer_a_lead_is():
    leads = [chances_after([0, 10, 10, 0], deals=deals, ends_at=500)[0] for deals in (1, 2, 5, None)]
    assert 1 == leads[0] > leads[1] > leads[2] > leads[3] > 0.25
