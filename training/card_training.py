"""A card game's pieces, joined to the pipeline."""

from functools import partial
from pathlib import Path

from kibitz.core.jit import Array
from training import actor_critic, actors
from training.card_game import CardGame
from training.lockstep import Lockstep
from training.selfplay import Training

GATE_MARGIN = 0.1  # points a deal
ACTORS = 4


def card_training(name: str, file: Path, version: int, game: CardGame, blanks: Array) -> Training:
    """`blanks` are the tables that a deal may begin at, each as likely as the next."""
    return Training(
        *(name, file, version, GATE_MARGIN, ACTORS),
        new_model=partial(actor_critic.CardNetwork, game.network, game.method),
        self_play=partial(actors.self_play, game, blanks),
        loss=partial(actor_critic.loss, game.method),
        schedule=partial(actor_critic.schedule, game.method),
        duels=partial(actors.duels, game, blanks),
        lockstep=partial(Lockstep, game, blanks),
    )
