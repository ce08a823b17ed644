"""CFR on Kuhn poker, whose solution is known (Kuhn, 1950)."""

import numpy as np
import pytest

from kibitz.ai import cfr
from kibitz.ai.cfr import NONE, SHOWDOWN

JACK, QUEEN, KING = range(3)
LINES = ["", "0", "1", "00", "01", "10", "11", "010", "011"]  # 0 is a check or a fold, and 1 a bet or a call
FIRST_WINS, SECOND_WINS = range(2)
ENDS = {"00": (SHOWDOWN, 1), "10": (FIRST_WINS, 1), "11": (SHOWDOWN, 2), "010": (SECOND_WINS, 1), "011": (SHOWDOWN, 2)}


def kuhn():
    children = np.array([[NONE if line in ENDS else LINES.index(line + move) for move in "01"] for line in LINES])
    winner, stake = np.array([ENDS.get(line, (0, 0)) for line in LINES]).T
    return cfr.Tree(
        children=children,
        mover=np.array([NONE if line in ENDS else len(line) % 2 for line in LINES]),
        winner=winner.copy(),
        stake=np.float32(stake),
        kind=np.zeros((len(LINES), 2), int),
        legal=np.ones((len(LINES), 3), np.float32),
        dealt=np.full((2, 3), 1 / 3, np.float32),
        transitions=np.zeros((1, 3, 3), np.float32),
        strength=np.array([[JACK, QUEEN, KING]]),
        blockers=np.float32([[np.eye(3)], [1.5 * (1 - np.eye(3))]]),  # the two cards differ
    )


def test_the_opener_loses_an_eighteenth():
    strategy = cfr.solve(kuhn(), 2000)
    assert cfr.game_value(kuhn(), 0, strategy) == pytest.approx(-1 / 18, abs=1e-4)
    assert 0 <= cfr.exploitability(kuhn(), strategy) < 3e-4


def test_the_strategy_is_one_of_kuhns_family():
    bold = {line[:-1]: row for line, row in zip(LINES, cfr.solve(kuhn(), 2000), strict=True) if line.endswith("1")}
    bluff = bold[""][JACK]
    assert bold[""] == pytest.approx([bluff, 0, 3 * bluff], abs=0.01)
    assert bold["01"][QUEEN] == pytest.approx(bluff + 1 / 3, abs=0.01)
    assert bold["0"] == pytest.approx([1 / 3, 0, 1], abs=0.01)
    assert bold["1"] == pytest.approx([0, 1 / 3, 1], abs=0.01)


def test_uniform_play_is_exploitable_by_eleven_twenty_fourths():
    assert cfr.exploitability(kuhn(), kuhn().legal / 2) == pytest.approx(11 / 24)
