"""The batch environment beside OpenSpiel from Python, on one core: python -m benchmarks.environments

A step is one seat's random legal action, with its observation and its legal actions. Both sides' times include
choosing the action and dealing. The peer gets the fastest ways that it has from Python: it writes its tensor into
one NumPy array, clones an undealt state, and takes its chance actions from `legal_actions`.
"""

import random
from functools import partial

import pyspiel
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

from benchmarks.timing import race, rate, report
from kibitz.interop import batch, gymnasium, openspiel

GAMES = 2048
STEPS = 256  # whole deals of Hearts, and of the others a few
PEER_STEPS = 20_000


def our_steps(env):
    for _ in range(STEPS):
        env.step(env.sample())
    return STEPS * GAMES


def peer_steps(game):
    has_observation = game.get_type().provides_observation_tensor  # Hearts has only its information state
    observation = make_observation(game, None if has_observation else INFO_STATE_OBS_TYPE)
    undealt, draw, seats, steps = game.new_initial_state(), random.Random(1).random, range(game.num_players()), 0

    def decide(state, seat):
        observation.set_from(state, seat)
        legal = state.legal_actions(seat)
        return legal[int(draw() * len(legal))]

    chance, together, terminal = map(
        int, (pyspiel.PlayerId.CHANCE, pyspiel.PlayerId.SIMULTANEOUS, pyspiel.PlayerId.TERMINAL)
    )
    while steps < PEER_STEPS:
        state = undealt.clone()
        while (seat := state.current_player()) != terminal:
            if seat == chance:
                legal = state.legal_actions()
                state.apply_action(legal[int(draw() * len(legal))])
            elif seat == together:
                state.apply_actions([decide(state, each) for each in seats])
                steps += len(seats)
            else:
                state.apply_action(decide(state, seat))
                steps += 1
        state.returns()
    return steps


def steps_race(name, peer, **options):
    env = batch.env(name, GAMES, seed=1, **options)
    return race(
        f"{name}: steps",
        partial(our_steps, env),
        f"OpenSpiel's {peer.get_type().short_name}",
        partial(peer_steps, peer),
    )


def learner_steps(env):
    for _ in range(STEPS // 8):
        env.step(env.action_space.sample())
    return STEPS // 8 * env.num_envs


def against_our_bots():
    for name in "goofspiel", "gin", "hearts", "poker":
        for bot in ("textbook",) if name == "goofspiel" else ("textbook", "expert"):
            (env := gymnasium.vector_env(name, 256, against=bot, seed=1)).reset()
            best = max(rate(partial(learner_steps, env)) for _ in range(5))
            print(f"{name}, against {bot}: {best:,.0f} learner's steps a second", flush=True)


if __name__ == "__main__":
    against_our_bots()
    report(
        steps_race("goofspiel", pyspiel.load_game("goofspiel")),  # all at once, which is faster than in turns
        steps_race("gin", openspiel.game("gin", rules="standard"), rules="standard"),
        steps_race("hearts", openspiel.game("hearts")),
    )
