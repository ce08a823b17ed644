import numpy as np

from kibitz.core.rng import new_rng
from kibitz.games.hearts.ai.features import FEATURE_VALUES, SITUATION_FEATURES, TASKS
from kibitz.games.hearts.rules.deal import new_state
from kibitz.games.hearts.rules.options import HeartsOptions
from training import hearts


def moons_in_self_play(network):
    gradient, baseline = np.zeros(1, hearts.GRADIENT), np.zeros((len(TASKS), SITUATION_FEATURES, FEATURE_VALUES))
    state, rng = new_state(HeartsOptions(), "left"), new_rng(2)
    return sum(hearts.self_play(network, gradient, baseline, state, rng, 0.0, 0.0) for _ in range(40))


def test_a_policy_that_is_paid_for_moons_learns_to_shoot_them(monkeypatch):
    monkeypatch.setattr(hearts, "BONUS_FADES", 100)
    monkeypatch.setattr(hearts, "MOON_BONUS", 1000.0)
    monkeypatch.setattr(hearts, "WARM_UP", 1)
    monkeypatch.setattr(hearts, "RATE", 0.1)
    assert moons_in_self_play(hearts.train(10)) > 1.5 * moons_in_self_play(np.zeros(1, hearts.NETWORK))
