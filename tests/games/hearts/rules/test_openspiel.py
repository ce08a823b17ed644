"""Random deals played move for move with OpenSpiel. KIBITZ_DEALS sets how many."""

import os
import random
from itertools import product

import pytest

import kibitz
from kibitz.games.hearts.env.bridge import dealing, number
from kibitz.interop import openspiel

DEALS = int(os.environ.get("KIBITZ_DEALS", 400))
FLAGS = list(product([False, True], repeat=3))


def play_both(game, state, chance):
    deal = game.deal
    for action in dealing(game.view(0).direction, game.layout.hands):
        state.apply_action(action)
    while not state.is_terminal():
        view = game.view(seat := game.to_move[0])
        offered = view.hand if view.passing else [move.cards[0] for move in view.moves]
        assert (seat, sorted(map(number, offered))) == (state.current_player(), state.legal_actions())
        game.play(seat, move := chance.choice(view.moves))
        for card in move.cards:
            state.apply_action(number(card))
    assert game.results[deal].points == tuple(26 - value for value in state.returns())


@pytest.mark.parametrize(("queen", "points", "jack"), FLAGS)
def test_turns_legal_moves_and_scores_agree(queen, points, jack):
    ours = {"queen_breaks_hearts": queen, "first_trick_points": points, "jack_of_diamonds": jack}
    peer, seed = openspiel.game("hearts", **ours), FLAGS.index((queen, points, jack))
    game, chance = kibitz.new("hearts", seed=seed, ends_at=10**9, **ours), random.Random(seed)
    for _ in range(DEALS // len(FLAGS)):
        play_both(game, peer.new_initial_state(), chance)
