import re

import pytest

import kibitz
from kibitz.core.cards import SUIT_NAMES, as_text, read_cards
from kibitz.games import spec_of
from tests.games.hearts.tables import CLUBS, DIAMONDS, HEARTS, SPADES, finish_deal, mover, table, views

COACH = spec_of("hearts").coach
JACK, QUEEN = read_cards("JD QS")
HAND = "2C 5C 9C 3D 7D KD 4H 8H JH 3H QS KS 2S"


class Truth:
    """A position with every hand face up, against which to check what the coach says of its best move."""

    def __init__(self, game, view, move):
        self.view, self.cards, self.card = view, move.cards, move.cards[0]
        self.suit = SUIT_NAMES[self.card.suit]
        self.hidden = [card for seat in range(4) if seat != view.seat for card in game.view(seat).hand]
        self.out = [card for card in self.hidden if card.suit == self.card.suit]
        self.higher = sum(card > self.card for card in self.out)
        self.legal = [each.cards[0] for each in view.moves]
        self.top = max((card for card in view.trick if card.suit == view.trick[0].suit), default=None)
        self.after = game.copy()
        self.after.play(view.seat, move)
        while view.leader is not None and self.after.deal == game.deal and self.after.view(0).trick:
            self.after.play(self.after.to_move[0], mover(self.after).moves[0])

    def held(self, name):
        return [card for card in self.view.hand if SUIT_NAMES[card.suit].startswith(name)]

    @property
    def trick(self):
        """As it would end if the others played their lowest."""
        return (self.after.view(0).tricks or self.after.results[-1].tricks)[-1]

    @property
    def loses(self):
        return self.trick.winner != self.view.seat

    def has_every_point(self, seat):
        scoring = [each for each in self.view.tricks if re.search("H|QS", as_text(each.cards))]
        return {trick.winner for trick in scoring} <= {seat}

    def no_void_shown(self):
        behind = {(self.view.seat + step) % 4 for step in range(1, 4 - len(self.view.trick))}
        same = [trick for trick in self.view.tricks if trick.cards[0].suit == self.card.suit]
        return all(trick.cards[(seat - trick.leader) % 4].suit == self.card.suit for trick in same for seat in behind)


def names(text):
    return re.findall("club|diamond|heart|spade", text)


PLACES = {"on your left": 1, "across": 2, "on your right": 3}
CLAIMS = {
    r"it is your only legal card": lambda t: len(t.legal) == 1,
    r"or any other: every point has been taken": lambda t: (
        sum(t.view.taken) in (26, 16) and not re.search("H|QS", as_text([*t.hidden, *t.view.hand, *t.view.trick]))
    ),
    r"with the moon in mind: you shot it in \d+% of the simulated deals": lambda t: t.has_every_point(t.view.seat),
    r"(against|risk) a moon: the player (.+) has every point so far, and shot it in (\d+)%.* (\d+)% after ..": (
        lambda t, aim, place, ours, other: (
            t.has_every_point((t.view.seat + PLACES[place]) % 4) and (aim == "risk") == (int(ours) > int(other))
        )
    ),
    r"you have (?:only )?(\d+) low spades? to guard the .S(?:(?:,| and the) .S)*": lambda t, count: (
        t.cards[-1] >= QUEEN and int(count) == sum(card < QUEEN for card in t.held("spade"))
    ),
    r"it empties your (\w+s(?:(?:,| and) \w+s\b)*)(?:, so you can discard when they are led)?": lambda t, suits: all(
        t.held(name) and set(t.held(name)) <= set(t.cards) for name in names(suits)
    ),
    r"it sheds your highest (.+)": lambda t, suits: all(t.held(name)[-1] in t.cards for name in names(suits)),
    r"it shortens your (.+)": lambda t, suits: all(set(t.held(name)) & set(t.cards) for name in names(suits)),
    r"nobody else has any (\w+)": lambda t, suit: suit == t.suit and not t.out,
    r"nobody else has a higher (\w+)": lambda t, suit: suit in t.suit and not t.higher,
    r"nobody else has a lower (\w+)": lambda t, suit: suit in t.suit and t.higher == len(t.out),
    r"(\d+) of the (\d+) (\w+) still out (?:is|are) higher": lambda t, *said: (
        said == (str(t.higher), str(len(t.out)), t.suit)
    ),
    r"(\d+) (\w+) are still out, and nobody left to play has shown a void in them": lambda t, *said: (
        t.no_void_shown() and said == (str(len(t.out)), t.suit)
    ),
    r"to draw the queen out: another player has her, and it is too low to catch her": lambda t: (
        QUEEN in t.out and t.card < QUEEN
    ),
    r"another player has the queen, and it could catch her later": lambda t: QUEEN in t.out and t.card > QUEEN,
    r"so (?:it|you) cannot take (?:the|this) trick": lambda t: t.loses,
    r"you cannot follow suit, so|while you are free to": lambda t: not t.held(SUIT_NAMES[t.top.suit]),
    r"her 13 points go to someone else": lambda t: t.card == QUEEN and t.loses,
    r"its point goes to someone else": lambda t: t.suit == "hearts" and t.loses,
    r"it is your highest card that stays under the (..)": lambda t, top: (
        top == str(t.top) and t.card == max(card for card in t.legal if card < t.top)
    ),
    r"you cannot get under the (..)": lambda t, top: top == str(t.top) and min(t.legal) > t.top,
    r"(?:it stays )?under the (..)": lambda t, top: top == str(t.top) and t.card < t.top,
    r"you play last|now, while its cost is known": lambda t: len(t.view.trick) == 3,
    r"Take the trick with|so the trick is yours anyway": lambda t: not t.loses,
    r"it holds no points": lambda t: t.trick.points == 0,
    r"the jack of diamonds takes 10 off your score": lambda t: (
        JACK in t.trick.cards and t.view.options.jack_of_diamonds
    ),
    r"points are barred from the first trick, so a high club is cheap to shed": lambda t: (
        not t.view.tricks and not t.view.options.first_trick_points
    ),
}
NO_CLAIM = r"\b(?:Pass|Play|Lead|Throw|Drop|Duck with|the queen|now|and)\b|[ ,.:]"


@pytest.mark.parametrize("options", [{}, {"jack_of_diamonds": True, "first_trick_points": True}])
def test_every_word_of_a_reason_is_true(options):
    checked = set()
    for game, view in views(12, **options):
        advice = kibitz.advise(view, effort=0.02)
        truth, rest = Truth(game, view, advice.best), advice.reason
        for claim, holds in CLAIMS.items():
            if found := re.search(claim, rest):
                assert holds(truth, *found.groups()), advice.reason
                rest = rest.replace(found[0], " ")
                checked.add(claim)
        named = read_cards(re.sub(NO_CLAIM, " ", rest))
        assert named == advice.best.cards or (not named and truth.card == QUEEN), advice.reason
    assert len(checked) >= 20


def test_every_move_is_valued_best_first_and_the_same_each_time():
    for _, view in views(1):
        advice = kibitz.advise(view, effort=0.05)
        values = [choice.value for choice in advice.choices]
        assert sorted(choice.move for choice in advice.choices) == sorted(view.moves)
        assert values == sorted(values)
        assert (values[0], advice.choices[0].error) == (advice.value, 0)
        assert sum(choice.probability for choice in advice.choices) == pytest.approx(1)
        assert advice == kibitz.advise(view, effort=0.05)


def test_cards_that_come_to_the_same_share_the_recommendation():
    game = table("2C", "7C 8C 9C" + HEARTS[8:], played="2C")
    assert [choice.probability for choice in kibitz.advise(mover(game), effort=0.1).choices] == [1 / 3] * 3


def test_exact_advice_is_the_outcome():
    game, exact = kibitz.new("hearts", seed=5, deals=1, jack_of_diamonds=True), []
    while not game.over:
        advice = kibitz.advise(view := mover(game), effort=0.02)
        exact += [(view.seat, advice.value, advice.error)] * advice.exact
        game.play(view.seat, advice.best)
    assert exact
    assert exact == [(seat, COACH.outcome(game.view(0).standing, seat), 0) for seat, _, _ in exact]


def test_a_moon_is_worth_26_points_against_each_other_seat():
    finish_deal(game := table(CLUBS, DIAMONDS, HEARTS, SPADES, deals=1))
    assert [COACH.outcome(game.view(0).standing, seat) for seat in range(4)] == [-13, 13, 13, 13]


def test_the_error_covers_what_a_longer_search_finds():
    covered = []
    for _, view in views(1, passing="hold"):
        quick, long = (kibitz.advise(view, effort=effort) for effort in (0.1, 1))
        values = {choice.move: choice.value for choice in long.choices}
        covered += [
            abs((choice.value - quick.value) - (values[choice.move] - values[quick.best])) <= 1.1 * choice.error
            for choice in quick.choices
            if choice.error
        ]
    assert sum(covered) > 0.85 * len(covered) > 50


def test_a_hand_alone_asks_which_three_to_pass():
    advice = kibitz.advise(COACH.position(None, {}, {"hand": HAND.lower()}), effort=0.3)
    assert len(advice.choices) == 286
    assert QUEEN in advice.best.cards


def test_a_typed_position_is_the_one_at_the_table():
    for _, view in views(4):
        if not view.passing:
            cards = {name: as_text(getattr(view, name)) for name in ("hand", "passed", "received", "played")}
            typed = COACH.position(None, {}, {**cards, "direction": view.direction.upper()})
            assert (typed.moves, typed.trick, typed.passed) == (view.moves, view.trick, view.passed)
            assert typed.taken == view.taken[view.seat :] + view.taken[: view.seat]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"hand": ""}, "with --hand"),
        ({"hand": "2C 3C"}, "you would hold 13, not 2"),
        ({"hand": HAND.replace("2S", "X1")}, "no jokers"),
        ({"played": "2C"}, "2C is both in --hand and in --played"),
        ({"played": "3C"}, "The 2C opens the play"),
        ({"direction": "up"}, "left, right, across or hold"),
        ({"passed": "3C 4C"}, "three cards, not 2"),
        ({"passed": "3C 4C 5C"}, "You passed 5C left, yet another seat"),
        ({"received": "2C 3C 5C"}, "You received 3C"),
        ({"direction": "hold", "passed": "3C 4C 6C"}, "Nobody passes"),
        ({"hand": HAND[6:], "played": "2C AC 3C 4C 6C 2D 7C 8C TC JC QC"}, "The rules forbid 2D there"),
        ({"hand": HAND[3:], "played": "2C 2D 4D 5D"}, "No deal fits"),
        ({"hand": HAND[3:], "played": "2C AC 3C 4C 2H 6H 5H"}, "No deal fits"),
        ({"hand": HAND[3:], "played": "2C AC 3C 4C 2D 6C 4D", "passed": "5D 6D 6C"}, "You passed 6C left"),
    ],
)
def test_an_impossible_position_is_refused(answers, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        COACH.position(None, {}, {"hand": HAND, **answers})
