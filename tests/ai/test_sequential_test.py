import random
from itertools import count

import pytest

from kibitz.ai.sequential_test import sequential_test


@pytest.mark.parametrize(("mean", "passes"), [(0.1, True), (0, False), (-0.1, False)])
def test_it_tells_a_gain_from_none(mean, passes):
    chance = random.Random(1)
    verdicts = [sequential_test((chance.gauss(mean, 1) for _ in count()), margin=0.1) for _ in range(20)]
    assert sum(verdict.passed == passes for verdict in verdicts) >= 18
