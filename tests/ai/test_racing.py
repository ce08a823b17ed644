import numpy as np
import pytest

from kibitz.ai.choices import ranked_choices
from kibitz.ai.racing import Race

MEANS = {"poor": -5.0, "close": 0.9, "best": 1.0}


def race(**settings):
    """Luck that is common to a deal is a hundred times the gaps, so only common samples can tell them apart."""
    chance = np.random.default_rng(1)

    def sample(field, count):
        luck = chance.normal(0, 100, count)
        return [MEANS[name] + luck + chance.normal(0, 0.3, count) for name in field]

    return Race(rounds=4, slack=0.5).run(MEANS, sample, 1200, **settings)


def test_the_best_wins_and_the_hopeless_stop_early():
    assert {name: len(values) for name, values in race().items()} == {"best": 550, "close": 550, "poor": 100}
    assert next(iter(race())) == "best"


def test_a_kept_candidate_runs_to_the_end_and_a_prior_can_decide():
    assert len(race(kept={"poor"})["poor"]) == 400
    assert next(iter(race(priors={"poor": 0, "close": 200, "best": 0}))) == "close"


@pytest.mark.parametrize("sign", [1, -1])
def test_choices_are_valued_by_their_gap_to_the_winner(sign):
    best, close, poor = ranked_choices({name: sign * values for name, values in race().items()}, sign < 0)
    assert [choice.probability for choice in (best, close, poor)] == [1, 0, 0]
    assert sign * (best.value - close.value) == pytest.approx(0.1, abs=close.error)
    assert sign * (best.value - poor.value) == pytest.approx(6, abs=poor.error)
