import random
from functools import cache
from itertools import chain, combinations, combinations_with_replacement, pairwise

import numpy as np
import pytest
from phevaluator import evaluate_cards

from kibitz import KibitzError, poker_hand
from kibitz.core.cards import CARDS, DECK, RANKS, read_cards
from kibitz.poker import CATEGORIES, categories, strengths

LADDER = {
    "AH QC 9D 5S 3C": ("high card", "ace high"),
    "6D 6S 9H 4C 3S": ("pair", "a pair of sixes"),
    "JC JH 4D 4S 9C": ("two pair", "two pair, jacks and fours"),
    "7C 7D 7H AS 4C": ("three of a kind", "three sevens"),
    "8S 7D 6C 5C 4H": ("straight", "an eight-high straight"),
    "KD JD 8D 6D 3D": ("flush", "a king-high flush"),
    "8C 8D 8S KH KS": ("full house", "a full house, eights over kings"),
    "QC QD QH QS 4D": ("four of a kind", "four queens"),
    "9H 8H 7H 6H 5H": ("straight flush", "a nine-high straight flush"),
    "3C 3D 3H 3S X1": ("five of a kind", "five threes"),
}


def test_the_ten_categories_rank_in_order_and_are_named():
    hands = [poker_hand(cards) for cards in LADDER]
    assert all(lower < higher for lower, higher in pairwise(hands))
    assert [(hand.category, str(hand)) for hand in hands] == list(LADDER.values())


def test_the_ace_is_low_in_the_lowest_straight_and_never_wraps_round():
    assert poker_hand("KS KD KC AH QS") < poker_hand("AS 2D 3C 4H 5S") < poker_hand("2D 3C 4H 5S 6S")
    assert poker_hand("QS KD AC 2H 3S").name == "ace high"


def test_kickers_break_ties_and_suits_never_do():
    assert poker_hand("5H 5S KS 9C 8H") > poker_hand("5C 5D QS 9D 7S")
    assert poker_hand("AS KS 9S 5S 3S") == poker_hand("AC KC 9C 5C 3C")


def test_a_flush_holds_no_rank_twice():
    assert poker_hand("AS X1 9S 5S 3S") == poker_hand("AC KC 9C 5C 3C")


@pytest.mark.parametrize("wild", ["2", 2, "deuces", "Twos", ["2"], "2s"])
def test_wild_ranks_are_read_as_people_write_them(wild):
    assert poker_hand("2C 2D KS KD KH", wild=wild).name == "five kings"


@cache
def ways_to_choose(cards, count):
    return np.fromiter(chain.from_iterable(combinations(range(cards), count)), np.uint8).reshape(-1, count)


def test_all_hands_fall_into_the_known_counts_and_classes():
    hands = ways_to_choose(52, 5)
    assert np.bincount(categories(hands)).tolist() == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]
    classes, examples = np.unique(strengths(hands), return_index=True)
    assert len(classes) == 7462
    theirs = [evaluate_cards(*(4 * (card % 13) + card // 13 for card in hand)) for hand in hands[examples].tolist()]
    assert theirs == list(range(7462, 0, -1))


def best_by_brute_force(naturals):
    """Try every card for every wild one. Only five of a kind needs a card that the hand holds already."""
    if len({card.rank for card in naturals}) == 1:
        return poker_hand([*(card for card in DECK if card.rank == naturals[0].rank), "X1"]).strength
    others = np.delete(np.arange(52), naturals)[ways_to_choose(52 - len(naturals), 5 - len(naturals))]
    return strengths(np.hstack([np.tile(naturals, (len(others), 1)), others])).max()


def test_wild_hands_agree_with_brute_force():
    chance, plain = random.Random(1), [card for card in DECK if card.rank]
    wilds = read_cards("X1 2C 2H X2")
    for count in 4, 3, 2, 1:
        for ranks in combinations_with_replacement(range(1, 13), count):
            suited = [CARDS[rank] for rank in ranks] if len(set(ranks)) == count else None
            mixed = [CARDS[rank + 13 * suit] for rank, suit in zip(ranks, chance.sample(range(4), 4), strict=False)]
            for naturals in filter(None, (suited, mixed)):
                assert set(naturals) <= set(plain)
                hand = poker_hand([*naturals, *wilds[: 5 - count]], wild="2")
                assert hand.strength == best_by_brute_force(naturals), naturals


def test_five_wild_cards_are_five_aces():
    assert poker_hand("2C 2D 2H X1 X2", wild="2").name == "five aces"
    assert poker_hand("AC KD 7H 4S 3S", wild=list(RANKS)).name == "five aces"


def test_the_batch_form_keeps_its_shape_and_agrees_with_the_single_one():
    cards = np.array([read_cards(hand) for hand in LADDER]).reshape(2, 5, 5)
    assert strengths(cards, wild="9").ravel().tolist() == [poker_hand(hand, wild="9").strength for hand in LADDER]
    assert [CATEGORIES[place] for place in categories(cards.astype(">i2")).ravel()] == list(CATEGORIES)
    assert strengths(np.empty((0, 5), int)).shape == (0,)


@pytest.mark.parametrize(
    "hands",
    [[[0, 1, 2, 3, 3]], [[0, 1, 2, 3, 54]], [[0, 1, 2, 3, -1]], [[0, 1, 2, 3, 68]], [[0.5] * 5], [[1], []], "AS"],
)
def test_the_batch_form_refuses_what_is_not_a_hand(hands):
    with pytest.raises(KibitzError):
        strengths(hands)


@pytest.mark.parametrize(
    ("cards", "wild", "cause"),
    [("AS KS", None, "five cards, not 2"), ("AS AS 2C 3C 4C", None, "twice"), ("AS KS 2C 3C 4C", "1", "a rank")],
)
def test_a_bad_hand_is_refused(cards, wild, cause):
    with pytest.raises(KibitzError, match=cause):
        poker_hand(cards, wild=wild)
