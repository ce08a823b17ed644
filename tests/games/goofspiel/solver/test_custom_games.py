"""Any prizes and any hands. KIBITZ_DEALS sets how many games are compared with HiGHS under each rule."""

import os
import random

import pytest

import kibitz
from kibitz import goofspiel
from tests.games.goofspiel import oracle

GAMES = int(os.environ.get("KIBITZ_DEALS", "8"))


@pytest.mark.parametrize("goal", ["margin", "win"])
@pytest.mark.parametrize("ties", ["discard", "carry", "split"])
def test_random_games_agree_with_highs(ties, goal):
    for seed in range(GAMES):
        chance = random.Random(f"{seed} {ties} {goal}")
        cards, order = chance.choice([1, 2, 3, 3, 4]), chance.choice(["random", "ascending"])
        values = [chance.randint(1, chance.choice([3, 20, 10_000])) for _ in range(cards)]
        hands = [tuple(sorted(chance.sample(range(1, chance.choice([6, 14])), cards))) for _ in range(2)]
        solution = goofspiel.solve(values=values, bid_cards=hands, order=order, ties=ties, goal=goal, fresh=True)
        right = oracle.value(*hands, tuple(values), 0, 0, (ties, order, goal))
        assert abs(solution.value - right) <= solution.error_bound + 1e-7 * sum(values) <= 1e-4 * sum(values)


def test_games_of_one_size_are_stored_apart():
    paths = [
        goofspiel.solve(fresh=True, **each).path
        for each in ({"cards": 3}, {"values": "1,2,4"}, {"bid_cards": "1,2,3/2,3,4"})
    ]
    assert len(set(paths)) == 3


def test_the_coach_and_the_solver_agree_on_a_game_of_ones_own():
    rules = {"values": "1,2,4,8", "bid_cards": "1,2,3,9/2,3,4,5", "order": "descending"}
    game, solution = kibitz.new("goofspiel", **rules), goofspiel.solve(**rules)
    assert (game.view(0).upcard, game.view(1).hand) == (8, (2, 3, 4, 5))
    assert kibitz.advise(game.view(1)).value == pytest.approx(-solution.value)
    assert goofspiel.analyse("1,2,3,9", "2,3,4,5", 8, "1,2,4", **rules).value == pytest.approx(solution.value)


def test_a_large_game_of_ones_own_gets_an_estimate_at_once():
    advice = kibitz.advise(kibitz.new("goofspiel", values=[2**n for n in range(13)], stock=[13]).view(0))
    assert (advice.exact, advice.best) == (False, "13")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"values": "1,0,2"}, "from 1 to 10,000"),
        ({"values": "1,2", "cards": 3}, "each of the 3 cards"),
        ({"bid_cards": "1,2/1,2,3"}, "needs 2 cards for each"),
        ({"bid_cards": "1,1/1,2"}, "twice"),
        ({"bid_cards": "1,14/1,2"}, "from 1 to 13"),
        ({"bid_cards": "1,2/1,2", "players": 3}, "each of the 3 seats"),
    ],
)
def test_a_game_that_does_not_fit_together_is_refused(options, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        kibitz.new("goofspiel", **options)
