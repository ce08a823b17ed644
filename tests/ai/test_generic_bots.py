import pytest

import kibitz
from kibitz.engine.advice import surplus

TABLES = {"goofspiel": {"cards": 6}, "gin": {"rules": "standard"}, "hearts": {}, "poker": {"players": 3}}


@pytest.mark.parametrize("bot", ["ismcts", "rollout"])
@pytest.mark.parametrize(
    ("name", "deals"),
    [
        ("goofspiel", 20),
        ("poker", 40),
        *(pytest.param(*each, marks=pytest.mark.slow) for each in [("gin", 3), ("hearts", 8)]),
    ],
)
def test_it_beats_random_play(bot, name, deals):
    total = 0
    for seed in range(deals):
        game = kibitz.new(name, seed=seed, deals=1, **TABLES[name])
        ours, theirs = kibitz.bot(bot, seed=seed, effort=0.07), kibitz.bot("random", seed=seed)
        while not game.over:
            seat = game.to_move[-1]
            game.play(seat, (theirs if seat else ours).choose(game.view(seat)))
        total += surplus(game.results[0], 0)
    assert (-total if name == "hearts" else total) > deals / 2


def test_ismcts_finds_a_dominant_bid_from_either_seat():
    """Bidding the 2 for the prize 2 cannot lose, whatever the other bids."""
    game = kibitz.new("goofspiel", order="2,1")
    assert {kibitz.bot("ismcts", seed=seed).choose(game.view(seed % 2)) for seed in range(6)} == {"2"}
