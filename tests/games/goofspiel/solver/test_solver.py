import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import kibitz
from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.solver import analysis, forecast
from kibitz.games.goofspiel.solver.from_rules import opening_position
from kibitz.games.goofspiel.solver.layers import executors, induction, jobs
from kibitz.games.goofspiel.solver.layers.plan import plan
from kibitz.games.goofspiel.solver.position import Position, Variant
from kibitz.games.goofspiel.solver.simplex.batch import MOST_LANES, USUAL_LANES
from kibitz.games.goofspiel.solver.simplex.single import solve_matrix
from kibitz.games.goofspiel.solver.tables import library
from kibitz.games.goofspiel.solver.tables.files import read_table
from kibitz.goofspiel import analyse, solve
from tests.games.goofspiel import oracle

REFERENCE = list(map(json.loads, Path(__file__).with_name("reference_positions.jsonl").read_text().splitlines()))
ROSS = Variant(shuffled=True, carry=False, win=False)


def solved(root, threads=None, lanes=USUAL_LANES):
    return induction.induce(root, plan(root, lanes), executors.ThreadExecutor(threads))


@pytest.mark.parametrize(
    "known", [*REFERENCE[:8], *(pytest.param(each, marks=pytest.mark.slow) for each in REFERENCE[8:])]
)
def test_the_reference_positions(known):
    found = analyse(
        *(known[part] for part in ("mine", "theirs", "upcard", "prizes")),
        **{name: known[name] for name in ("pot", "lead", "ties", "order", "goal")},
    )
    assert found.exact
    assert abs(found.value - known["value"]) <= min(1e-4, found.error_bound + 1e-7)  # the file has seven places
    assert np.array(found.payoffs) == pytest.approx(np.array(known["payoffs"]), abs=1e-4)
    assert (np.array([*found.strategy.values()]) @ known["payoffs"]).min() > known["value"] - 1e-4
    assert (known["payoffs"] @ np.array([*found.their_strategy.values()])).max() < known["value"] + 1e-4


def test_the_published_five_card_openings():
    published = [
        [0.0470, 0.8327, 0.1203, 0, 0],
        [0.1855, 0, 0.7375, 0.0770, 0],
        [0.1182, 0.1188, 0, 0.7630, 0],
        [0.1226, 0.0735, 0.1915, 0.2043, 0.4081],
        [0.1123, 0.0241, 0, 0, 0.8636],
    ]
    openings = [[*mix.values()] for mix in solve(5, fresh=True).openings.values()]
    assert np.array(openings) == pytest.approx(np.array(published), abs=1e-4)


@pytest.mark.parametrize("ties", ["discard", "carry"])
@pytest.mark.parametrize("goal", ["margin", "win"])
def test_grossmans_figures_belong_to_his_rules_alone(ties, goal):
    found = analyse(range(1, 7), range(1, 7), 6, range(1, 6), order="descending", ties=ties, goal=goal)
    mix = np.array([*found.strategy.values()])
    figures = [*mix, (mix @ found.payoffs)[4]]
    assert (figures == pytest.approx([0, 0, 0.2630, 0.1601, 0, 0.5769, 0.6213], abs=1e-4)) == (
        (ties, goal) == ("carry", "win")
    )


@st.composite
def small_positions(draw):
    size = draw(st.integers(1, 4))
    mine, theirs, prizes = (
        draw(st.lists(st.integers(1, most), min_size=size, max_size=size, unique=True)) for most in (7, 7, 13)
    )
    ties, goal = draw(st.sampled_from(["discard", "carry", "split"])), draw(st.sampled_from(["margin", "win"]))
    pot = draw(st.integers(0, 12)) if ties == "carry" else 0
    rules = ties, draw(st.sampled_from(["random", "listed"])), goal
    return (
        tuple(sorted(mine)),
        tuple(sorted(theirs)),
        prizes[0],
        tuple(prizes[1:]),
        pot,
        draw(st.integers(-12, 12)),
        rules,
    )


@given(small_positions())
@pytest.mark.slow
def test_it_agrees_with_plain_induction_over_highs_within_its_own_bound(position):
    mine, theirs, upcard, prizes, pot, lead, (ties, order, goal) = position
    order = order if order == "random" else (upcard, *prizes)
    found = analyse(mine, theirs, upcard, prizes, pot=pot, lead=lead, ties=ties, order=order, goal=goal)
    expected = oracle.payoffs(*position)
    assert abs(found.value - oracle.matrix_value(expected)) <= found.error_bound + 1e-9 < 1e-3
    assert np.abs(found.payoffs - expected).max() <= found.error_bound + 1e-9


@given(
    arrays(
        float,
        st.tuples(st.integers(1, 9), st.integers(1, 9)),
        elements=st.sampled_from([-1, 0, 1e-7, 0.5, 1 - 1e-7, 1]),
    )
)
def test_the_careful_simplex_proves_degenerate_games(payoffs):
    value, error = solve_matrix(payoffs, np.empty(len(payoffs)), np.empty(payoffs.shape[1]))
    assert error < 1e-6
    assert value == pytest.approx(oracle.matrix_value(payoffs), abs=1e-6)


def test_the_lanes_stay_within_their_bound_of_the_careful_simplex(monkeypatch):
    root = Position(ROSS, *[tuple(range(1, 9))] * 2, None, tuple(range(1, 9)))
    quick = solved(root).layers[7]
    monkeypatch.setattr(jobs, "_POINTS_TOLERANCE", 0.0)  # no proof passes, so every game is solved again
    careful = solved(root).layers[7]
    assert 0 < np.abs(quick.values - careful.values).max() <= quick.error + careful.error
    assert careful.error < quick.error < 1e-3


def test_decided_games_are_not_solved(monkeypatch):
    """With no proof allowed to pass, any game that is solved leaves the careful simplex's rounding in its row."""
    monkeypatch.setattr(jobs, "_RESULT_TOLERANCE", 0.0)
    monkeypatch.setattr(jobs, "_ROUNDINGS", 0)
    rules = Variant(shuffled=True, carry=False, win=True)
    hopeless, close = (Position(rules, mine, (4, 6, 7, 8), None, (1, 2, 4, 8)) for mine in ((0, 1, 2, 3), (3, 5, 7, 9)))
    assert solved(hopeless).layers[3].error == 0 < solved(close).layers[3].error


def test_threads_change_nothing():
    root = Position(Variant(shuffled=True, carry=True, win=True), *[tuple(range(1, 8))] * 2, None, tuple(range(1, 8)))
    one, three = solved(root, threads=1), solved(root, threads=3)
    assert all(np.array_equal(one.layers[cards].values, three.layers[cards].values) for cards in range(7))


@pytest.mark.parametrize("goal", ["margin", "win"])
def test_more_lanes_change_only_a_margins_last_bits(goal):
    root = opening_position(RULES.options(None, {"cards": 7, "ties": "carry", "goal": goal}))
    usual, wide = solved(root), solved(root, lanes=MOST_LANES)
    for cards in range(7):
        one, other = usual.layers[cards], wide.layers[cards]
        assert np.abs(one.values - other.values).max() <= (one.error + other.error if goal == "margin" else 0) < 2e-3


@pytest.mark.parametrize(
    ("cards", "avx512", "lanes"), [(12, True, MOST_LANES), (12, False, USUAL_LANES), (11, True, USUAL_LANES)]
)
def test_only_games_too_large_for_a_bot_to_solve_get_more_lanes(monkeypatch, cards, avx512, lanes):
    monkeypatch.setattr(forecast, "has_avx512", lambda: avx512)
    steps, _ = forecast.plan_that_fits(opening_position(RULES.options(None, {"cards": cards})), None)
    assert {step.lanes for step in steps} == {lanes}


def test_the_book_agrees_with_an_ending_solved_afresh():
    ending = Position(
        ROSS,
        (1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 13),
        (1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12),
        4,
        (1, 2, 3, 5, 6, 8, 9, 11, 12, 13),
    )
    (book, book_error), (fresh, error) = (
        read_table(library.book_of(ROSS)).payoffs(ending),
        solved(ending).payoffs(ending),
    )
    assert np.abs(book - fresh).max() <= book_error + error
    assert solve(13).error_bound < 0.002


def test_every_prize_is_part_of_the_position():
    assert analyse("2 4", "1 3", 13, "12").value == pytest.approx(313 / 25)
    assert analyse("2 4", "1 3", 13, "1").value == pytest.approx(85 / 7)


@pytest.mark.parametrize(("ties", "value"), [("discard", 7 / 5), ("split", 7 / 5), ("carry", 25 / 14)])
def test_the_tie_rule_counts(ties, value):
    both = analyse("2 3", "1 3", 2, "3", ties=ties), analyse("2 3", "1 3", 3, "2", ties=ties)
    assert (both[0].value + both[1].value) / 2 == pytest.approx(value)


@pytest.mark.parametrize(("lead", "value"), [(3, 1), (1, 0.5), (0, 0), (-1000, 0)])
def test_the_last_round_remembers_the_score(lead, value):
    assert analyse("1", "2", 1, lead=lead, goal="win").value == value


def test_a_level_position_is_worth_nothing_and_has_a_strategy():
    found = analyse("1 3", "1 3", 2, "3")
    assert (found.value, set(found.strategy), sum(found.strategy.values())) == (0, {1, 3}, 1)


def test_with_carry_the_seven_wins_both_prizes():
    found = analyse("7 8", "4 7", 5, "9", ties="carry")
    assert (found.strategy, found.payoffs[0]) == ({7: 1, 8: 0}, (14, 14))


@pytest.mark.parametrize("lead", [40, -40])
def test_a_decided_game_is_played_for_the_margin(lead):
    position = "1 3 5 6", "2 3 4 7", 6, "1 2 7"
    assert analyse(*position, goal="win", lead=lead).strategy == pytest.approx(analyse(*position).strategy, abs=1e-5)


def test_equal_values_are_solved_too():
    expected = oracle.matrix_value(oracle.payoffs((1, 3, 5), (2, 3, 4), 1, (1, 1), 0, 0, ("carry", "listed", "margin")))
    assert analyse("1 3 5", "2 3 4", 1, values="equal", ties="carry").value == pytest.approx(expected, abs=1e-5)


def test_thirteen_cards_in_a_fixed_order_are_exact():
    assert analyse(range(1, 14), range(1, 14), 13, range(1, 13), order="descending", ties="carry").exact


BOOKED = [{"ties": "carry"}, {"goal": "win"}, {"ties": "carry", "goal": "win"}]


@pytest.mark.parametrize("rules", BOOKED)
@pytest.mark.parametrize(("bid", "reply"), [(9, 4), (2, 13), (7, 7)])
def test_a_books_first_round_follows_from_its_second(rules, bid, reply):
    first = opening_position(RULES.options(None, rules)).turned(6)
    opening, second = analysis.analyse(first), first.after(bid, reply)
    sequels = [analysis.analyse(second.turned(upcard)) for upcard in second.upcards]
    taken = 0 if first.variant.win else 6 * np.sign(bid - reply)
    expected = taken + np.mean([sequel.value for sequel in sequels])
    assert all(each.error_bound < (2e-4 if first.variant.win else 2e-3) for each in [opening, *sequels])
    assert opening.payoffs[bid - 1][reply - 1] == pytest.approx(expected, abs=opening.error_bound)


def test_past_the_book_the_game_for_the_margin_stands_in_and_says_so():
    position = [1, *range(4, 14)], [*range(1, 11), 13], 13, range(3, 13)
    found = analyse(*position, goal="win")
    assert (found.exact, found.error_bound) == (False, None)
    assert found.strategy == pytest.approx(analyse(*position).strategy, abs=1e-4)


@pytest.mark.parametrize("carry", [False, True])
def test_the_fourth_round_for_the_win_is_worth_a_wait(carry):
    hands = (tuple(sorted({*range(1, 14)} - played)) for played in ({4, 10, 12}, {1, 6, 8}))
    position = Position(Variant(shuffled=True, carry=carry, win=True), *hands, 13, tuple(range(4, 13)), lead=2)
    assert library.too_large(position)
    assert not library.too_large(position, library.WORTH_A_WAIT)


def test_more_effort_makes_an_estimate_exact(monkeypatch):
    monkeypatch.setattr(library.payoffs, "__defaults__", (20_000,))  # room for the margin's game, but not the win's
    view = kibitz.new("goofspiel", cards=6, goal="win", values="2,3,5,8,9,11", seed=1).view(0)
    assert [kibitz.advise(view, effort=effort).exact for effort in (1, 2)] == [False, True]


def test_with_ties_carried_the_spot_takes_over_where_the_book_ends():
    hands = (tuple(sorted({*range(1, 14)} - played)) for played in ({4, 10}, {6, 8}))
    assert not library.too_large(Position(ROSS._replace(carry=True), *hands, 13, tuple(range(3, 13))))


@pytest.mark.parametrize(
    ("position", "more", "message"),
    [
        (("1 2 3", "1 2", 1, "2 3"), {}, "yours has 3 and theirs 2"),
        (("1 1", "1 2", 1, "2"), {}, "lists 1 twice"),
        (("1 14", "1 2", 1, "2"), {}, "cannot hold 14"),
        (("1 2", "1 2", 2, "2"), {}, "lists 2 twice"),
        (("1 2", "1 2", 1, "2 3"), {}, "1 prize must still be face down"),
        (("1 2", "1 2", 1, "2"), {"pot": 3}, "only when ties carry"),
        (("1 2", "1 2", 1, "2"), {"players": 3}, "two-player"),
        (("1 2", "1 2", 1, "2"), {"order": "1,3"}, "every prize that is still face down"),
    ],
)
def test_an_impossible_position_is_refused(position, more, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        analyse(*position, **more)
