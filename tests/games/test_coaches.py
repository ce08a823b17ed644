"""What any advice in Hearts, gin and poker must satisfy, over random positions."""

import random
from itertools import islice

import pytest

import kibitz
from kibitz.core.cards import as_text
from kibitz.games import spec_of
from tests.games.conformance import positions

SWAP = str.maketrans("DS", "SD")


def some_games(name, count, seeds=range(50), **options):
    """Each at a position with a choice to make."""
    chance = random.Random(1)
    games = (game for seed in seeds for game in positions(kibitz.new(name, seed=seed, **options), chance))
    return islice((game for game in games if len(mover(game).moves) > 1 and chance.random() < 0.2), count)


def mover(game):
    return game.view(game.to_move[0])


@pytest.mark.parametrize(("name", "least", "most"), [("hearts", -13, 25), ("gin", -123, 123)])
def test_values_are_possible_and_the_continuation_can_be_played(name, least, most):
    for view in map(mover, some_games(name, 12, deals=2)):
        advice = kibitz.advise(view, effort=0.05)
        assert all(least <= choice.value <= most and 0 <= choice.win_chance <= 1 for choice in advice.choices)
        assert advice.continuation[0] == (view.seat, advice.best)
        own = [card for seat, move in advice.continuation[1:] if seat == view.seat for card in move.cards]
        assert name == "gin" or view.passing or len(set(own) & set(view.hand)) == len(own)


def wins_at_once(game, move):
    """In every deal that fits the view."""
    view = mover(game)
    for seed in range(30):
        sampled = view.sample(seed)
        sampled.play(view.seat, move)
        while sampled.deal == game.deal and not sampled.over and len(mover(sampled).moves) == 1:
            sampled.play(sampled.to_move[0], mover(sampled).moves[0])
        if sampled.winners != (view.seat,):
            return False
    return True


def test_a_certain_win_of_a_gin_match_is_never_passed_up():
    found = 0
    for seed in range(40):
        for game in positions(kibitz.new("gin", seed=seed, scores=(99, 60), deals=1), random.Random(seed)):
            view = mover(game)
            if winning := [move for move in view.moves if move.verb == "knock" and wins_at_once(game, move)]:
                advice = kibitz.advise(view, effort=0.3)
                assert advice.best in winning or advice.choices[0].win_chance == 1
                found += 1
                break
    assert found >= 5


def test_a_certain_win_of_a_hearts_match_is_never_passed_up():
    """The seat on 90 leads the only diamond, and so takes what is thrown. The queen puts it out."""
    for hand in "QS 2H", "QS AH", "QS 3C":
        taken = "1,0,0,11" if "H" in hand else "2,0,0,11"
        answers = {"hand": hand, "trick": "AD", "left": "4C 5C 6C 7C 8C", "taken": taken}
        view = spec_of("hearts").coach.position(None, {"scores": (20, 40, 50, 80)}, answers)
        advice = kibitz.advise(view)
        assert (advice.best, advice.choices[0].win_chance, kibitz.bot("expert").choose(view)) == ("QS", 1, "QS")


@pytest.mark.parametrize("name", ["gin", "poker"])
def test_suits_that_the_rules_treat_alike_can_be_swapped(name):
    coach, agreed = spec_of(name).coach, []
    for view in map(mover, some_games(name, 4, deals=1)):
        hands = as_text(view.hand), as_text(view.hand).translate(SWAP)
        one, other = (kibitz.advise(coach.position(None, {}, {"hand": hand}), effort=0.2) for hand in hands)
        values = {frozenset(each.move.translate(SWAP).split()): each for each in other.choices}
        for choice in one.choices:
            twin = values[frozenset(choice.move.split())]
            agreed.append(abs(choice.value - twin.value) <= one.error + max(choice.error, twin.error))
    assert sum(agreed) >= 0.95 * len(agreed) > 10
