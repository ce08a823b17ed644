"""Openers, the bug, lowball and several draws."""

import random
from itertools import combinations, combinations_with_replacement, product

import numpy as np
import pytest

import kibitz
from kibitz import poker, poker_hand
from kibitz.core.cards import DECK, RANKS, read_cards
from tests.games.poker.oracle import HANDS
from tests.games.poker.table import deal, played, shown_down, turn

JACKS, TENS, NOTHING = "JC JD 2H 5S 8C", "TC TD AH KS QC", "3C 4D 7H 9S KC"


def test_the_first_bet_needs_jacks_and_later_ones_do_not():
    game = deal(TENS, JACKS, NOTHING, rules="jackpots")
    assert (turn(game).moves, turn(game).lacks_openers) == (("fold", "check"), True)
    with pytest.raises(kibitz.IllegalMove, match="pair of jacks or better"):
        game.play(0, "raise 2")
    played(game, "check, raise 2, raise 4, raise 6, call, call, pat, pat, pat")
    assert turn(game).raise_range == (4, 4)


def test_a_void_deals_pot_is_played_for_in_the_next():
    game = deal(TENS, JACKS, NOTHING, rules="jackpots", deals=4, moves="check, check, check")
    assert (game.results[0].void, game.results[0].shown, game.scores) == (True, (), (100, 100, 100))
    assert (game.deal, turn(game).pot, turn(game).stacks) == (1, 6, (98, 98, 98))
    played(game, "fold, check, check")
    assert (
        turn(game).pot
        == turn(game).sample(1).view(0).pot
        == kibitz.load(turn(game).sample(1).record()).view(0).pot
        == 9
    )
    played(game, "fold, fold")
    assert (sorted(game.scores), turn(game).pot) == ([97, 97, 106], 3)


def test_the_chips_go_back_if_the_match_ends_on_a_void_deal():
    game = deal(TENS, NOTHING, rules="jackpots", deals=2, moves="check, check, check, check")
    assert (game.over, game.scores) == (True, (100, 100))


def test_a_deal_that_the_antes_leave_no_betting_in_is_played_out():
    game = deal(TENS, NOTHING, rules="jackpots", stacks="1,50", moves="pat, pat")
    assert game.scores == (2, 49)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("X1 KS KD 7C 2H", "a pair of kings"),
        ("X1 AS KD 7C 2H", "a pair of aces"),
        ("X1 KS KD KC 2H", "three kings"),
        ("X1 KS KD 7C 7H", "two pair, kings and sevens"),
        ("X1 AS AD 7C 7H", "a full house, aces over sevens"),
        ("X1 9S 8D 6C 5H", "a nine-high straight"),
        ("X1 AS 9S 6S 2S", "an ace-high flush"),
        ("X1 9S 8S 7S 6S", "a ten-high straight flush"),
        ("X1 AS AD AC AH", "five aces"),
        ("X1 X2 KS KD 3C", "two pair, aces and kings"),
        ("X1 QS 9D 6C 2H", "ace high"),
    ],
)
def test_the_bug_is_an_ace_or_completes_a_straight_or_flush(cards, name):
    assert poker_hand(cards, bug=True).name == name


def test_the_bug_counts_at_the_table():
    assert shown_down(deal("X1 KS KD 7C 2H", "AC AD 3H 4S 9C", jokers=1, bug=True)).points[1] > 0
    assert turn(deal("X1 TS TD 7C 2H", NOTHING, jokers=1, bug=True, openers="jacks")).lacks_openers
    assert not turn(deal("X1 TS TD 7C 2H", NOTHING, jokers=1, openers="jacks")).lacks_openers


@pytest.mark.parametrize(
    ("ranking", "best_first"),
    [
        ("deuce-to-seven", "75432 76432 86542 87432 KQJT8 A5432 A6432 22345 AA234 33224 65432 AKQJT 22233"),
        ("ace-to-five", "5432A 6432A 65432 75432 KQJT9 AA234 22A34 KKQJT AA223 AAA23 AAA22 AAAAK"),
    ],
)
def test_the_order_of_low_hands(ranking, best_first):
    hands = [
        poker_hand(map("".join, zip(ranks, "CDHSC", strict=True)), ranking=ranking) for ranks in best_first.split()
    ]
    assert hands == sorted(set(hands), reverse=True)


def test_low_hands_are_named_as_players_name_them():
    assert poker_hand("AS 5D 4C 3H 2S", ranking="deuce-to-seven").name == "A-5-4-3-2"
    assert poker_hand("AS 5S 4S 3S 2S", ranking="deuce-to-seven").name == "an ace-high flush"
    assert poker_hand("AS 5S 4S 3S TS", ranking="Ace to five").name == "10-5-4-3-A"
    assert poker_hand("AS AD 4S 4H TS", ranking="ace-to-five").name == "two pair, fours and aces"
    assert turn(deal("AS 5S 4S 3S TS", NOTHING, ranking="ace-to-five")).hand == read_cards("TS 5S 4S 3S AS")


@pytest.mark.slow
@pytest.mark.parametrize(("ranking", "classes"), [("deuce-to-seven", 7462), ("ace-to-five", 6175)])
def test_every_low_hand_is_ordered_as_in_pokerkit(ranking, classes):
    """PokerKit rates a hand by its ranks and whether it is of one suit, so it is asked once for each such kind."""
    hands = np.fromiter((card for hand in combinations(range(52), 5) for card in hand), np.int8).reshape(-1, 5)
    suited = (hands // 13 == hands[:, :1] // 13).all(axis=1)
    kinds = 2 * (5 ** (hands % 13).astype(np.int64)).sum(axis=1) + suited
    _, firsts, kind_of = np.unique(kinds, return_index=True, return_inverse=True)
    theirs = [
        HANDS[ranking]("".join(str(DECK[card]).capitalize() for card in hand)).entry.index for hand in hands[firsts]
    ]
    their_places = np.unique(theirs, return_inverse=True)[1][kind_of]
    distinct, our_places = np.unique(-poker.strengths(hands, ranking=ranking), return_inverse=True)
    assert (len(hands), len(distinct)) == (2_598_960, classes)
    assert np.array_equal(our_places, their_places)


@pytest.mark.parametrize("ranking", ["deuce-to-seven", "ace-to-five"])
def test_a_wild_card_makes_the_lowest_hand_that_any_card_would(ranking):
    chance = random.Random(1)
    for wilds, _ in product((1, 2), range(150)):
        naturals = chance.sample([card for card in DECK if card.rank < 8 or card.rank == RANKS.index("A")], 5 - wilds)
        fills = [fill for fill in combinations_with_replacement(DECK, wilds) if len({*fill, *naturals}) == 5]
        best = poker.strengths([[*naturals, *fill] for fill in fills], ranking=ranking).max()
        assert poker_hand([*naturals, *["X1", "X2"][:wilds]], ranking=ranking).strength == best


@pytest.mark.parametrize(("draws", "bets"), [(1, [2, 4]), (2, [2, 2, 4]), (3, [2, 2, 4, 4])])
def test_the_first_half_of_the_rounds_have_the_small_bet(draws, bets):
    game, met = deal(JACKS, NOTHING, draws=draws), []
    while not game.over:
        view = turn(game)
        met.append((view.phase, view.draws_left, view.raise_range[0]))
        played(game, "check, check" + ", pat, pat" * bool(view.draws_left))
    names = "first round", "second round", "third round", "fourth round"
    assert met == list(zip(names, range(draws, -1, -1), bets, strict=False))


def test_a_view_keeps_every_discard_and_the_latest_draw():
    game = deal(JACKS, NOTHING, draws=2, moves="check, check, draw 2H 5S, draw KC, check, check")
    assert turn(game).drawn == (None, None)
    played(game, "draw 8C")
    assert (game.view(0).drawn, game.view(0).thrown) == ((1, None), read_cards("8C 2H 5S"))


def test_players_who_are_all_in_take_every_draw_and_the_lowest_wins():
    game = deal(
        "7C 5D 4H 3S 2C", "AC AD AH AS KC", rules="triple-draw", stacks=2, moves="call, pat, pat, pat, pat, pat"
    )
    assert (turn(game).phase, turn(game).draws_left) == ("draw", 0)
    assert played(game, "pat").scores == (4, 0)


def test_six_players_can_draw_five_cards_three_times():
    game = deal(rules="triple-draw", players=6)
    while not game.over:
        view = turn(game)
        game.play(view.seat, view.moves[-1] if view.phase == "draw" else view.moves[1])
        assert view.phase != "draw" or set(view.hand).isdisjoint(game.view(view.seat).hand)
    assert len({card for shown in game.results[0].shown for card in shown.cards}) == 30


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rules": "jackpots", "blinds": "1,2"}, "A blind opens"),
        ({"rules": "jackpots", "ranking": "ace-to-five"}, "bad hand"),
        ({"bug": True}, "this deck has none"),
        ({"bug": True, "jokers": 1, "ranking": "deuce-to-seven"}, "only high hands"),
        ({"rules": "triple-draw", "players": 7}, "6 at most"),
        ({"void_deals": 1}, "want of openers"),
    ],
)
def test_options_that_clash_are_refused_with_the_reason(options, reason):
    with pytest.raises(kibitz.KibitzError, match=reason):
        kibitz.new("poker", **options)
