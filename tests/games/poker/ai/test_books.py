from dataclasses import dataclass

import numpy as np
import pytest

import kibitz
from kibitz.ai.cfr import NONE
from kibitz.core.cards import mask_of, read_cards
from kibitz.engine.option_types import Whole
from kibitz.engine.options import option
from kibitz.games.poker.ai.abstraction import grade_of_hand
from kibitz.games.poker.ai.book import AVERAGES, CERTAIN, book_for, book_name
from kibitz.games.poker.ai.clusters import after_drawing, cluster_of
from kibitz.games.poker.rules.options import PokerOptions
from tests.games.poker.table import deal, turn


def book(**options):
    return book_for(turn(deal(players=2, **options)).standing)


@pytest.mark.parametrize("preset", ["house", "standard"])
@pytest.mark.parametrize("stakes", [{}, {"blinds": "1,2"}, {"blinds": "50,100", "ante": 0, "bets": "100,200"}])
def test_each_book_gives_every_hand_chances_that_add_up(preset, stakes):
    found = book(rules=preset, stacks=5000, **stakes)
    for node in np.flatnonzero(found.mover != NONE):
        children, starts = found.children[node], found.starts[found.kind[node, found.mover[node]]]
        assert (found.chances[children[children != NONE], : starts[-1]].sum(axis=0) == CERTAIN).all()
        averages = AVERAGES[found.averages[children[children != NONE]][:, np.diff(starts) > 0]]
        assert np.abs(averages.sum(axis=0) - 1).max() < 0.02


@pytest.mark.parametrize("options", [{"stacks": 24}, {"betting": "no-limit"}, {"wild": 2}, {"jokers": 1}, {"ante": 2}])
def test_other_rules_find_no_book(options):
    assert book(**options) is None


def test_an_option_added_later_finds_no_book_unless_it_is_at_its_default():
    @dataclass(frozen=True, kw_only=True)
    class Later(PokerOptions):
        draws: int = option(1, Whole(1, 3), "How many draws there are.")

    assert book_name(Later()) == book_name(PokerOptions()) != book_name(Later(draws=3))


def test_the_cards_thrown_are_blockers():
    hand = mask_of(read_cards("8S 8D 9H 6C 3S"))
    thrown = [mask_of(read_cards(cards)) for cards in ("AS KD QH", "2S 4D 5H")]
    clusters = {cluster_of(book().clusters, after_drawing(3), grade_of_hand(hand, 0), hand | each) for each in thrown}
    assert len(clusters) == 2


def test_the_stakes_may_be_at_any_scale():
    small, large = (deal(players=2, ante=unit, bets=(2 * unit, 4 * unit), stacks=100 * unit) for unit in (1, 50))
    assert [*kibitz.bot("expert").probabilities(turn(small)).values()] == [
        *kibitz.bot("expert").probabilities(turn(large)).values()
    ]
