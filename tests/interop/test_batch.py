import numpy as np
import pytest

import kibitz
from examples import self_play
from kibitz.core.jit import kernel
from kibitz.core.rng import new_rng
from kibitz.engine.env.flags import mark
from kibitz.interop import batch
from kibitz.interop.masks import sampled


def run(env, steps=40):
    return [env.step(env.sample()) for _ in range(steps)]


def test_a_seed_fixes_the_cards_whatever_the_size_of_the_batch():
    small, large = batch.env("hearts", 2, seed=5), batch.env("hearts", 9, seed=5)
    np.testing.assert_equal(small.reset().observations, large.reset(seed=5).observations[:2])
    np.testing.assert_equal(run(batch.env("poker", 4, seed=5)), run(batch.env("poker", 4, seed=5)))
    hands = [small.reset(seed).observations for seed in (1, 1, None, -1)]
    assert [np.array_equal(each, hands[0]) for each in hands] == [True, True, False, False]


def test_every_card_is_as_likely_as_the_next():
    env = batch.env("hearts", 4000, seed=1)
    held = env.parts(env.reset().observations)["hand"].mean(axis=0)
    assert np.abs(held - 1 / 4).max() < 0.03


def test_a_sample_is_any_legal_action():
    env = batch.env("goofspiel", 3000, cards=4, seed=1)
    env.step(np.full(3000, 1))
    env.step(np.full(3000, 1))
    assert np.bincount(env.sample()) / 3000 == pytest.approx([1 / 3, 0, 1 / 3, 1 / 3], abs=0.04)


def test_a_sample_reaches_every_part_of_a_wide_mask():
    masks, legal = np.zeros((4000, 130), np.int8), [0, 63, 64, 129]
    masks[:, legal] = 1
    actions, counts = np.unique(sampled(masks, new_rng(1)), return_counts=True)
    assert actions.tolist() == legal
    assert counts / 4000 == pytest.approx([1 / 4] * 4, abs=0.03)


@pytest.mark.parametrize("kind", [np.float32, np.int8])
def test_a_set_is_marked_in_a_row_of_any_length_and_nowhere_past_it(kind):
    marking, cards = kernel(lambda flags, cards: mark(flags, cards)), 0x5B3_C96E_1F0A_D749
    for length in range(60):
        row = np.full(length + 2, 7, kind)
        marking(row[1:-1], cards)
        assert row.tolist() == [7, *(cards >> place & 1 for place in range(length)), 7]


def test_a_match_that_ends_is_replaced_in_the_same_step():
    env = batch.env("goofspiel", 1, order="2,1", goal="win")
    first, steps = env.reset(), [env.step([action]) for action in (1, 0, 0, 1)]
    assert [step.ended[0] for step in steps] == [False, False, False, True]
    assert [step.rewards[0].tolist() for step in steps] == [[0, 0], [0, 0], [0, 0], [1, -1]]
    np.testing.assert_equal(steps[-1].observations, first.observations)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 3], r"In game 1, 3 is not a legal action.*0 \(1\), 1 \(2\) or 2 \(3\)"),
        ([0, -1], "In game 1, -1 is not"),
        (np.array([0, 2**64 - 1], np.uint64), "In game 1"),
        ([0], "each of the 2 games"),
        ([0.0, 1.0], "whole number"),
        ([[0], [1, 2]], "whole number"),
        (None, "whole number"),
    ],
)
def test_a_wrong_action_changes_no_game(actions, message):
    env, twin = (batch.env("goofspiel", 2, cards=3, seed=1) for _ in range(2))
    with pytest.raises(kibitz.KibitzError, match=message):
        env.step(actions)
    np.testing.assert_equal(run(env), run(twin))


def test_what_is_done_to_a_step_does_not_reach_the_environment():
    env = batch.env("gin", 2, seed=1)
    env.reset().masks[:] = 1
    with pytest.raises(kibitz.IllegalMove):
        env.step([env.actions.index("draw")] * 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: batch.env("gin", 0), "from 1 to"),
        (lambda: batch.env("gin", 10**9), "from 1 to"),
        (lambda: batch.env("gin", 2, targt=5), 'Did you mean "target"'),
        (lambda: batch.env("gin", 2, scores=[100, 0]), "over already"),
        (lambda: batch.env("gin", 2).parts(np.zeros(3)), "numbers, not 3"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        call()


def test_self_play_makes_the_example_less_exploitable():
    gains = [gain for _, gain in self_play.train(updates=50)]
    assert gains[0] == pytest.approx(kibitz.goofspiel.exploit("random", self_play.CARDS).value)
    assert gains[-1] < gains[1] < gains[0]
    assert gains[-1] < gains[0] / 3
