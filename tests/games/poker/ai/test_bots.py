import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import kibitz
from kibitz.core.cards import cards_in, mask_of, read_cards
from kibitz.games.poker.ai.abstraction import BUCKETS, FLOORS
from kibitz.games.poker.ai.draw_odds import draw_odds
from kibitz.games.poker.ai.public_belief import belief_of
from kibitz.games.poker.rules.match import RULES
from kibitz.poker import strengths
from tests.games.poker.table import deal, played, turn

ROUND_CHECKED = "check, check, check, check"


def choice(bot, hand, moves="", **options):
    return kibitz.bot(bot, seed=1).choose(turn(deal(hand, None, None, None, moves=moves, **options)))


def mix(game, bot="expert"):
    return kibitz.bot(bot).probabilities(turn(game))


def test_the_textbook_opens_with_jacks_or_better_at_a_table_of_four():
    assert choice("textbook", "JS JD 9H 6C 3S") == "raise 2"
    assert choice("textbook", "9S 9D KH 6C 3S") == "check"


def test_the_textbook_draws_to_a_flush_only_when_the_pot_pays_for_it():
    assert choice("textbook", "KS 9S 6S 3S 2D", "check, bet 2, call, call") == "call"
    assert choice("textbook", "KS 9S 6S 3S 2D", "check, bet 20, fold, fold", betting="no-limit") == "fold"


@pytest.mark.parametrize(
    ("hand", "draw"),
    [
        ("KS KD 9H 6C 3S", "draw 6C 9H 3S"),
        ("KS KD 9H 9C 3S", "draw 3S"),
        ("7S 7D 7H KC 3S", "draw KC 3S"),
        ("KS 9S 6S 3S 2D", "draw 2D"),
        ("9S 8D 7H 6C KS", "draw KS"),
        ("9S 8D 7H 6C 5S", "pat"),
        ("AS JD 9H 6C 3S", "draw 6C JD 9H 3S"),
    ],
)
def test_the_textbook_makes_the_usual_draws_and_the_expert_keeps_at_least_those_cards(hand, draw):
    assert choice("textbook", hand, ROUND_CHECKED) == draw
    throws = mix(deal(hand, None, None, None, moves=ROUND_CHECKED))
    assert sum(chance for move, chance in throws.items() if set(move.split()[1:]) <= set(draw.split())) > 0.9


def test_the_simplest_bots_do_as_their_names_say():
    assert choice("always-call", "KS JD 9H 6C 3S", "check, bet 2, raise 4, raise 6") == "call"
    assert choice("always-raise", "KS JD 9H 6C 3S", "check, bet 2, raise 4, raise 6") == "raise 8"


@pytest.mark.parametrize("options", [{}, {"wild": "2", "jokers": 2}, {"wild": "J,A"}])
def test_draw_odds_agree_with_dealing_every_draw(options):
    chance, rules = random.Random(1), RULES.options(None, options)
    for count in [0, *[1, 2, 3] * 8, 4]:
        hand = chance.sample(cards_in(rules.deck)[: chance.choice([13, 26, 54])], 5)
        unseen, kept = rules.deck ^ mask_of(hand), hand[count:]
        hands = [(*kept, *drawn) for drawn in combinations(cards_in(unseen), count)]
        grades = FLOORS.searchsorted(strengths(hands, wild=rules.wild), "right") - 1
        odds = draw_odds(mask_of(kept), unseen, rules.wild_cards)
        assert odds * len(hands) == pytest.approx(np.bincount(grades, minlength=BUCKETS))


@pytest.mark.parametrize("ante", [1, 2], ids=["by the book", "by the blueprint"])
def test_the_expert_bluffs_and_calls_bluffs(ante):
    """The dealer's hands can win only by a bluff, and the aces beat little else that bets."""
    moves = "check, check, draw 9H 6C 3S, draw 2C 3D 5H, check"
    game = deal("AS AD 9H 6C 3S", "9S 7D 5H 3D 2C", stock="2D 4C 7H 2S 3H 4D", moves=moves, ante=ante)
    trash = ("9S 7D 4D 3H 2S", "JS 7D 4D 3H 2S", "TS 8D 4D 3H 2S", "QS 7D 4D 3H 2S")
    bluffs = [
        kibitz.bot("expert").probabilities(replace(turn(game), hand=read_cards(hand), thrown=())) for hand in trash
    ]
    assert np.mean([each.get("raise 4", 0) for each in bluffs]) > 0.1
    assert mix(played(game, "bet 4"))["call"] > 0.5


def test_a_seat_that_keeps_raising_is_believed_less():
    """Three players who cap the betting are more likely reckless than all holding better than three sevens."""
    assert mix(deal("7S 7D 7H KC 3S", None, None, None, moves="bet 2, raise 4, raise 6, raise 8")).get("fold", 0) < 0.1


@pytest.mark.parametrize("players", [2, 4])
def test_the_expert_never_folds_four_aces_or_calls_a_raise_with_nothing(players):
    others, moves = [None] * (players - 1), "check, bet 2," + "raise 4, call," * (players > 2)
    assert "fold" not in mix(deal("AS AD AH AC 3S", *others, moves=moves))
    assert mix(deal("QS 9D 7H 4C 2S", *others, moves=moves))["fold"] > 0.9


@pytest.mark.parametrize("players", [2, 4])
def test_a_huge_bet_is_called_only_by_strong_hands(players):
    others, moves = [None] * (players - 1), "check," * (players - 1) + "all in"
    assert mix(deal("KS KD 9H 6C 3S", *others, moves=moves, betting="no-limit")) == {"fold": 1}
    assert mix(deal("KS KD KH 6C 6S", *others, moves=moves, betting="no-limit")) == {"call": 1}


def test_a_bet_between_two_sizes_is_read_as_between_them():
    def held(size):
        return belief_of(turn(deal(players=2, ante=10, stacks=500, betting="no-limit", moves=f"bet {size}"))).ranges[
            0, 0
        ]

    half, between, pot = map(held, (10, 14, 20))
    assert (half != pot).any()
    assert (np.minimum(half, pot) - 1e-6 <= between).all()
    assert (between <= np.maximum(half, pot) + 1e-6).all()


@pytest.mark.parametrize("foe", ["always-call", "always-raise"])
def test_the_expert_beats_players_who_ignore_their_cards(foe):
    game = kibitz.new("poker", seed=1, stacks=10**6, deals=400)
    bots = [kibitz.bot("expert", seed=1), *[kibitz.bot(foe)] * 3]
    while not game.over:
        game.play(game.to_move[0], bots[game.to_move[0]].choose(turn(game)))
    assert game.scores[0] > 10**6 + 200
