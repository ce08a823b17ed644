from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kibitz
from kibitz.core.cards import DECK, as_text, read_cards
from kibitz.gin import deadwood, deadwoods, melds
from tests.games.gin.by_hand import count, is_meld, least_deadwood

LOW_CARDS = [card for card in DECK if str(card)[0] in "A2345"]
tangled_hands = st.lists(st.sampled_from(LOW_CARDS), min_size=6, max_size=11, unique=True)


@pytest.mark.parametrize(
    ("rule", "cards", "least"),
    [
        ("aces count 1, faces 10 and the rest their pips", "AS 7D TC JH QS KD", 48),
        ("three of a rank", "7C 7D 7S", 0),
        ("four of a rank", "7C 7D 7H 7S", 0),
        ("two are no meld", "7C 7D 8H 9H", 31),
        ("a run keeps to one suit", "4C 5C 6D", 15),
        ("a run may be long", "AH 2H 3H 4H 5H 6H 7H 8H 9H TH", 0),
        ("an ace is low", "AS 2S 3S", 0),
        ("an ace is never high", "QS KS AS", 21),
        ("a run does not wrap round", "KS AS 2S", 13),
        ("nor go on into the next suit", "QC KC AD 2D", 23),
        ("a card serves one meld", "JC JS JD 8S 8H 8D 6D 7D 9D TD", 16),
        ("melding is not greedy", "6H QH QC 5H KD KH 7H KC 4H QD", 0),
        ("a set of four can spare a card", "7C 7D 7H 7S 8S 9S", 0),
        ("no cards", "", 0),
    ],
)
def test_deadwood(rule, cards, least):
    assert kibitz.deadwood(cards) == least, rule
    assert type(kibitz.deadwood(cards)) is int


def test_melds_come_as_sets_then_runs_with_the_ace_first():
    assert [as_text(meld) for meld in melds("3s,2s,A♠ 9c 9d 9h 5s6s7s Kd")] == ["9C 9D 9H", "AS 2S 3S", "5S 6S 7S"]


@given(tangled_hands)
def test_the_melds_are_real_and_leave_the_least_deadwood(hand):
    melded = [card for meld in melds(hand) for card in meld]
    assert all(map(is_meld, melds(hand)))
    assert len(set(melded)) == len(melded)
    assert deadwood(hand) == count(set(hand) - set(melded)) == least_deadwood(hand)


def test_a_batch_keeps_its_shape_and_agrees_with_single_hands():
    hands = np.array(list(combinations(LOW_CARDS[:12], 10))).reshape(6, 11, 10)
    assert deadwoods(hands).tolist() == [[deadwood(DECK[card] for card in hand) for hand in row] for row in hands]
    assert deadwoods([read_cards("AS 2S 4S")]).tolist() == [7]
    assert deadwoods(np.empty((0, 10), int)).shape == (0,)


@pytest.mark.parametrize("hands", [[[0, 0, 1]], [[0, 1, 52]], [[-1, 2]], [[0.5]], [[1], [2, 3]], "AS", [range(21)]])
def test_a_batch_of_impossible_hands_is_refused(hands):
    with pytest.raises(kibitz.KibitzError):
        deadwoods(hands)


@pytest.mark.parametrize(("cards", "cause"), [("AS AS", "twice"), ("X1", "jokers"), (DECK, "limit"), ("1Z", "not a")])
def test_an_impossible_hand_is_refused(cards, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        deadwood(cards)
