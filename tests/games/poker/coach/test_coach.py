import random
import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kibitz
from kibitz import KibitzError, poker_hand
from kibitz.analysis.review import Decision, grade
from kibitz.core.cards import cards_in, mask_of, read_cards
from kibitz.games.poker.coach.reasons import reason
from kibitz.games.poker.spec import SPEC
from kibitz.poker import CATEGORIES, categories
from tests.games.poker import test_conformance
from tests.games.poker.table import deal, played, turn
from tests.terminal import run, run_json


def typed(hand, actions=None, **options):
    return SPEC.coach.position(None, options, {"hand": hand, **({} if actions is None else {"actions": actions})})


def advice(hand, actions=None, **options):
    return kibitz.advise(typed(hand, actions, **options), effort=0.3)


def values_of(advised):
    return {choice.move: choice.value for choice in advised.choices}


def recommended(advised):
    return {choice.move: choice.probability for choice in advised.choices if choice.probability}


def loss(advised, move):
    choice = next(choice for choice in advised.choices if choice.move == move)
    return 0 if choice.probability else advised.value - choice.value - choice.error


def test_a_hand_alone_asks_what_to_draw():
    answer = run_json("advise", "poker", "--hand", "ks kd 9h 6c 3s")
    assert answer["choices"][0]["move"] == "draw 6C 9H 3S"
    assert "28.7%" in answer["reason"]  # the textbook figure for improving a pair


def test_blunders_are_faulted():
    assert loss(advice("KS KD 9H 6C 3S"), "draw KD KS") > 0.3
    assert loss(advice("AS KS 9S 6S 3S"), "draw 3S") > 3
    assert loss(advice("7S 7D 7H KC 3S", "bet 2"), "fold") > 2
    assert loss(advice("QS 9D 7H 4C 2S", "bet 2, raise 4"), "call") > 1
    assert loss(advice("QS 9D 7H 4C 2S", "bet 2 call draw 3 draw 1 bet 4", players=2), "call") > 1


@pytest.mark.parametrize(
    ("hand", "actions", "paid"),
    [("KS KD 9H 6C 3S", "bet 2, raise 4", 3), ("AS AD 9H 6C 3S", "bet 2, raise 4, call, draw 3, pat, check, bet 4", 5)],
)
def test_a_fold_is_worth_what_has_been_paid(hand, actions, paid):
    assert values_of(advice(hand, actions, players=2))["fold"] == -paid


def test_after_a_capped_round_the_expert_the_coach_and_the_review_agree():
    actions = "check, bet 2, raise 4, raise 6, call, pat, draw 1, check"
    view = typed("AS AD 3H 3C 9S", actions, players=2)
    advised = kibitz.advise(view)
    assert recommended(advised) == kibitz.bot("expert").probabilities(view)
    for choice in advised.choices:
        lost = grade(Decision(0, view, choice.move), 1.0).loss
        gap = advised.value - choice.value
        assert abs(gap) < 0.5 if choice.probability else lost == pytest.approx(gap) or gap < 0.5


def test_no_draw_is_worth_less_than_a_fold_and_draws_differ():
    values = values_of(advice("AS AD 3H 3C 9S", "check, bet 2, raise 4, raise 6, call, pat", players=2))
    assert -7 <= min(values.values()) < values["draw 9S"] - 0.5


def test_the_reason_for_opening_or_waiting_with_three_nines_speaks_of_them():
    view = typed("9C 9D 9S KH 2S", "none")
    choices = {choice.move: choice for choice in kibitz.advise(view, effort=0.05).choices}
    for move, why in ("check", "someone bets after you"), ("raise 2", "for value"):
        assert re.search(f"(?=.*three nines)(?=.*{why})", reason(view, replace(choices[move], probability=1), []))


@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_no_value_lies_outside_what_can_be_won_or_lost(seed):
    chance = random.Random(seed)
    game = deal(seed=seed, **test_conformance.TestPoker().mixed_options(chance) | {"deals": 1})
    while not game.over:
        view = turn(game)
        paid, chips = view.paid[view.seat], game.scores[view.seat]
        most = sum(
            min(chips, game.scores[seat] if seat in view.opponents else view.paid[seat]) for seat in range(game.players)
        )
        most -= paid
        for move, value in values_of(kibitz.advise(view, effort=0.02)).items() if chance.random() < 0.4 else ():
            cost = move.amount - view.bets[view.seat] if move.amount else view.to_call * (move == "call")
            assert -paid - cost <= value <= most * (1 + 1e-6)
            assert move != "fold" or value == -paid or view.options.openers == "jacks"  # or the deal may be void
        played(game, chance.choice(view.moves))


def test_the_ranges_are_those_of_the_seats_still_in_and_follow_their_moves():
    beliefs = advice("KS KD 9H 6C 3S", "bet 2, fold, call").beliefs
    assert list(beliefs) == [0, 2]
    assert [sum(held.values()) for held in beliefs.values()] == pytest.approx([1, 1])
    unread = advice("KS KD 9H 6C 3S", "none").beliefs[1]
    assert beliefs[0]["no pair"] < 0.1 < unread["no pair"]
    assert beliefs[0]["two pair"] > unread["two pair"]
    assert beliefs[0]["three of a kind"] > 2 * unread["three of a kind"]
    assert (unread["two pair"], unread["three of a kind"]) == pytest.approx((0.0475, 0.0211), abs=0.002)
    assert re.search(
        r"Two pair +\d+% +\d+%",
        run("advise", "poker", "--hand", "KS KD 9H 6C 3S", "--actions", "bet 2, fold, call").stdout,
    )


def test_an_all_in_with_the_best_possible_hand_is_worth_the_chips_that_it_can_match():
    advised = advice("AS KS QS JS TS", "all in", players=2, stacks="100,30", betting="no-limit")
    assert (advised.best, advised.value) == ("call", pytest.approx(30, abs=0.1))


def test_a_raise_of_any_size_can_be_appraised():
    view = turn(deal(betting="no-limit"))
    assert {choice.move for choice in SPEC.coach.appraise(view, SPEC.rules.read_move("raise 37"), 0.1).choices} >= {
        *view.moves,
        "raise 37",
    }


def check_a_reason_for_drawing(view, advised):
    kept = [card for card in view.hand if card not in advised.best.cards]
    if not advised.best.cards:
        assert re.match(f"Stand pat.* {poker_hand(view.hand, wild=view.options.wild)}", advised.reason)
    elif len(kept) > 1:
        named, claimed = re.fullmatch(r"Keep (.*) and draw \d: .* ([\d.]+)% of the time\.", advised.reason).groups()
        draws = combinations(cards_in(view.options.deck ^ mask_of(view.hand)), 5 - len(kept))
        made = categories([(*kept, *drawn) for drawn in draws], wild=view.options.wild)
        now = categories(view.hand, wild=view.options.wild)
        least = CATEGORIES.index("straight") if "a straight or better" in advised.reason else now + 1
        assert (list(read_cards(named)), float(claimed)) == (
            kept,
            pytest.approx(100 * np.mean(made >= least), abs=0.06),
        )


def check_a_reason_for_betting(view, advised):
    verb = ("Raise" if any(view.bets) else "Bet") if advised.best.amount else advised.best.capitalize()
    assert advised.reason.startswith(verb)
    assert poker_hand(view.hand, wild=view.options.wild).name in advised.reason
    if price := re.search(r"(\d+) chips? to win (\d+) needs (\d+)%", advised.reason):
        chips, pot, needed = map(int, price.groups())
        assert (chips, needed) == (view.to_call, pytest.approx(100 * chips / (pot + chips), abs=0.51))
        assert pot == view.pot or chips == view.stacks[view.seat]


@pytest.mark.parametrize(
    "options", [{"players": 2}, {"wild": 2, "rules": "standard"}, {"betting": "no-limit", "stacks": [9, 30, 60, 99]}]
)
def test_advice_is_whole_and_its_reason_is_true(options):
    for seed in range(4):
        game, chance = deal(seed=seed, **options), random.Random(seed)
        while not game.over:
            advised = kibitz.advise(view := turn(game), effort=0.05)
            order = [(choice.probability, choice.value) for choice in advised.choices]
            assert order == sorted(order, reverse=True)
            assert {choice.move for choice in advised.choices} >= set(view.moves)
            assert recommended(advised) == kibitz.bot("expert").probabilities(view)
            (check_a_reason_for_drawing if view.phase == "draw" else check_a_reason_for_betting)(view, advised)
            for choice in advised.choices:
                figures = {
                    f"{chance:.{digits}%}"
                    for chance in [*choice.facts.values(), *advised.choices[0].facts.values()]
                    for digits in (0, 1)
                }
                assert (
                    choice.probability or set(re.findall(r"(?<!under )(?<!over )\b[\d.]+%", choice.reason)) <= figures
                )
                if cost := re.search(r"It costs ([\d.]+) chips", choice.reason):
                    assert float(cost[1]) == pytest.approx(advised.value - choice.value, abs=0.051)
            played(game, chance.choice([advised.best, *view.moves[1:3]]))


def test_the_chance_of_winning_that_a_reason_gives_comes_true_between_experts():
    expert, misses = kibitz.bot("expert", seed=1), []
    for seed in range(400):
        game = deal(players=2, seed=seed)
        while not game.over and turn(game).phase != "second round":
            played(game, expert.choose(turn(game)))
        if not game.over:
            claim = re.search(r"wins \w+ (\d+)%", kibitz.advise(turn(game), effort=0.01).reason)
            misses.append((poker_hand(game.view(0).hand) > poker_hand(game.view(1).hand)) - int(claim[1]) / 100)
    assert abs(np.mean(misses)) < 0.06
    assert np.mean(np.square(misses)) < 0.17  # a guess of 50% would score 0.25


def test_typed_actions_give_the_position_that_playing_them_does():
    real = turn(deal(None, "KS KD 9H 6C 3S", None, moves="check, bet 2, fold, call, pat", stacks=2000))
    view = typed("KS KD 9H 6C 3S", "Check; bet 2 fold see, stand pat", players=3, stacks=2000)
    assert (view.seat, view.hand, view.moves, view.history[1:]) == (1, real.hand, real.moves, real.history[1:])
    assert typed("KS KD 9H 6C 3S", "none").phase == "first round"
    assert typed("KS KD 9H 6C 3S", "bet 1,000", stacks=2000, betting="no-limit").to_call == 1000


@pytest.mark.parametrize(
    ("hand", "actions", "cause"),
    [
        ("KS KD", None, "five cards"),
        ("KS KD 9H 6C X1", None, "no X1"),
        ("KS KD 9H 6C 3S", "bet 2, check", "Action 2.*cannot check"),
        ("KS KD 9H 6C 3S", "fold fold fold", "ends at action 3"),
        ("KS KD 9H 6C 3S", "check check check check draw 5", "three cards at most"),
        ("KS KD 9H 6C 3S", "check check check check draw 2C", "how many cards"),
        ("KS KD 9H 6C 3S", "dance", "not a poker move"),
    ],
)
def test_an_impossible_position_is_refused(hand, actions, cause):
    with pytest.raises(KibitzError, match=cause):
        typed(hand, actions)
