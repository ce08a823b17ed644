import random
import re

import pytest

import kibitz
from kibitz.core.cards import DECK, read_cards
from kibitz.engine.moves import Move
from kibitz.games import spec_of
from kibitz.games.gin.coach.reasons import reason
from tests.games.conformance import positions
from tests.games.gin.by_hand import count, is_meld, knocked, played, typed

EIGHT = "5H 6H 7H 9C 9D 9S JS QS KS 8C"
FIVE = "AC AD AS TC JC QC 2D 3D 4D 5S"
CARDS = r"(any of \d+ unseen cards|(?:\w\w, )*(?:\w\w or )?\w\w)"


def test_a_hand_alone_is_enough():
    advice = kibitz.advise(typed(hand=EIGHT))
    assert [choice.move for choice in advice.choices] == ["knock", "draw"]
    assert (advice.exact, advice.unit, advice.reason[:22]) == (False, "points", "Knock: with 8 deadwood")


def test_every_move_gets_a_value_and_breaking_a_meld_is_costly():
    view = typed(hand="5H 6H 7H 9C 9D 9S JS QS 4C 2D KD")
    advice = kibitz.advise(view)
    values = {choice.move: choice.value for choice in advice.choices}
    assert (sorted(values), advice.best) == (sorted(view.moves), "discard KD")
    assert list(values.values()) == sorted(values.values(), reverse=True)
    assert values["discard 9C"] < advice.value - 5
    assert advice == kibitz.advise(view)


def test_it_warns_of_a_knock_that_loses_the_match():
    advice = kibitz.advise(typed(hand=EIGHT, upcard="KD", stock="23", scores=(30, 93)))
    assert advice.reason == "Draw without knocking: your deadwood would take your opponent to 101, and end the match."


def test_it_says_why_a_higher_card_is_kept():
    view = typed("standard", hand="7H 8H 9H TH JH AD 2C 3C 4D 5S 8D", they_took="8C")
    assert "8D is risky since your opponent took 8C" in reason(view, Move("discard", read_cards("5S")), {})
    assert "risky" not in reason(view, Move("discard", read_cards("8D")), {})


def test_no_error_is_claimed_when_the_pile_is_not_named():
    pile = {"i_threw": "KD QD", "they_threw": "KC QH", "they_took": "2C"}
    named, unnamed = (kibitz.advise(typed(hand=EIGHT, upcard="4D", stock="27", **told)) for told in (pile, {}))
    assert named.error > 0
    assert (unnamed.error, {choice.error for choice in unnamed.choices}) == (None, {0})


def test_a_void_deal_is_exactly_level():
    advice = kibitz.advise(typed(hand=EIGHT + " KD", stock="2"))
    assert (advice.exact, {choice.value for choice in advice.choices}) == (True, {0})


def test_the_outcome_is_the_margin_until_the_target_is_near():
    outcome = spec_of("gin").coach.outcome
    assert [outcome(knocked(EIGHT, FIVE).view(0).standing, seat) for seat in range(2)] == [-3, 3]
    assert outcome(knocked(EIGHT, FIVE, scores=(92, 93)).view(0).standing, 0) < -20


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({}, "0 cards"),
        ({"hand": "5H 6H"}, "2 cards"),
        ({"hand": EIGHT, "upcard": "5H"}, "5H is in two places"),
        ({"hand": EIGHT, "upcard": "2C 3C"}, "one card"),
        ({"hand": EIGHT, "upcard": "X1"}, "jokers"),
        ({"hand": EIGHT, "taken": "5H"}, "eleven-card hand"),
        ({"hand": EIGHT, "stock": "2"}, "from 3 to 31"),
        ({"hand": EIGHT, "upcard": "2C", "i_threw": "3C 4C", "stock": "30"}, "from 3 to 29"),
        ({"hand": EIGHT, "they_took": FIVE + " KD"}, "more cards than"),
        ({"hand": EIGHT, "scores": (100, 0)}, "over already"),
    ],
)
def test_an_impossible_position_is_refused(answers, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        typed(**answers)


class Claims:
    """Checks each thing that a reason can say about a move."""

    def __init__(self, view, move):
        self.view, self.move = view, move
        self.kept = set(view.hand) - set(move.cards)
        self.unseen = set(DECK) - {*view.hand, *(card for event in view.history for card in event.cards)}

    def after(self, card):
        return min(kibitz.deadwood(self.kept - {thrown} | {card}) for thrown in self.kept)

    def melds(self, card, hand):
        return any(card in meld for meld in kibitz.gin.melds({*hand, card}))

    def fits(self, cards, wanted):
        if cards.startswith("any of"):
            return int(cards.split()[2]) == len(wanted)
        return set(read_cards(cards.replace(" or", ""))) == wanted

    def checks(self):
        view, kept, upcard = self.view, self.kept, self.view.upcard
        gin = {card for card in self.unseen if not self.after(card)}
        outs = {card for card in self.unseen if self.melds(card, kept) and self.after(card) < kibitz.deadwood(kept)}
        thrown = [str(event.cards[0]) for event in view.history if event[:2] == (1 - view.seat, "discard")]
        return {
            r"(?:with|leaves you|you have) (\d+) deadwood": lambda shown: int(shown) == kibitz.deadwood(kept),
            r"from (\d+) to (\d+)": lambda *shown: tuple(map(int, shown)) == (view.deadwood, self.after(upcard)),
            r"would leave you (\d+)": lambda shown: int(shown) == self.after(upcard) and self.melds(upcard, kept),
            r"it makes ((?:\w[CDHS] ?){3,}),": lambda meld: is_meld(read_cards(meld)) and str(upcard) in meld,
            r"makes no meld": lambda: not self.melds(upcard, kept),
            rf"(?:while|and|:|,) {CARDS} would meld(?:\.| with)": lambda shown: self.fits(shown, outs),
            rf": {CARDS} would give you gin": lambda shown: self.fits(shown, gin),
            r"no single unseen card would meld\.": lambda: not outs,
            r"would meld it": lambda: not any(self.melds(*self.move.cards, {*kept, out}) for out in self.unseen),
            r"counts more": lambda: count(self.move.cards) == max(count([card]) for card in view.spread.loose),
            r"opponent threw (\w\w)": lambda card: card in thrown and card[0] == str(self.move.cards[0])[0],
        }


def some_moves():
    yield typed("standard", hand=EIGHT + " KD"), Move("discard", read_cards("KD"))
    for seed in range(12):
        chance, preset = random.Random(seed), ["house", "standard"][seed % 2]
        for game in positions(played(seed=seed, rules=preset, deals=1, knock_limit=20), chance):
            view = game.view(game.to_move[0])
            yield view, chance.choice(view.moves)


def test_every_reason_is_true_of_its_position():
    tested = set()
    for view, move in some_moves():
        sentence = reason(view, move, {knock: 0.5 for knock in view.moves if knock.verb == "knock"})
        claims = Claims(view, move).checks()
        for pattern, is_true in claims.items():
            if found := re.search(pattern, sentence):
                tested.add(pattern)
                assert is_true(*found.groups()), sentence
    assert tested == claims.keys()
