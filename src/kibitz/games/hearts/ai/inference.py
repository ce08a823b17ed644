"""Which guesses at the hidden cards to believe: those that explain the others' moves, as far as they play well."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kibitz.core.jit import Array
from kibitz.games.hearts.ai.beliefs import CHAINS_TRUST
from kibitz.games.hearts.ai.likelihood import (
    ANY,
    CASUAL,
    HABITS,
    HIGHEST,
    LOWEST,
    LOWEST_AHEAD,
    SKILLED,
    log_likelihoods,
)
from kibitz.games.hearts.ai.match_equity import match_of
from kibitz.games.hearts.ai.position import POSITION
from kibitz.games.hearts.rules.determinize import finished_knowledge
from kibitz.games.hearts.rules.match import RULES
from kibitz.games.hearts.rules.view import HeartsView

# Fitted to the real hands at tables of `textbook`, `club`, the network alone and an earlier expert.
_ODDS_OF_SKILL = 1.7  # their logarithm, for a stranger
_HEADS_TRUST = 0.15, 0.6  # in the belief head, among casual players and among skilled ones
_MOVES_TRUST, _HABITS_TRUST = 0.45, 0.55  # in a skilled player's moves, and anyone's habit. The head has seen them too

_STRANGERS_HABITS = {HIGHEST: 0.3, LOWEST: 0.1, LOWEST_AHEAD: 0.3, ANY: 0.3}  # by judgement


class Impressions(NamedTuple):
    """Of each seat, before this deal, as log odds."""

    skills: Array
    habits: Array  # [seat, habit]


def impressions_of(view: HeartsView, nets: Array) -> Impressions:
    """From the last deal, whose hands are now known."""
    skills, habits = np.full(view.players, _ODDS_OF_SKILL), np.log([_STRANGERS_HABITS[habit] for habit in HABITS])
    last = view.standing.last_deal
    if last is None or not (plays := [event for event in last.history if event.verb == "play"]):
        return Impressions(skills, np.tile(habits, (view.players, 1)))
    before = RULES.standing_before(replace(view.standing, deal=view.standing.deal - 1))
    known = finished_knowledge(before, view.seat, plays)
    (seen,) = log_likelihoods(nets, known, match_of(before), np.zeros(1, POSITION))
    return Impressions(skills + seen[:, SKILLED] - seen[:, CASUAL], habits + seen[:, HABITS])


def weights(plausibilities: Array, likelihoods: Array, impressions: Impressions, seat: int) -> Array:
    """Of guesses that the chain has dealt and the belief head rated. This deal's moves add to the impressions."""
    evidence = np.logaddexp.reduce(likelihoods[..., [SKILLED, CASUAL]])
    skills = (1 + np.tanh((impressions.skills + evidence[:, SKILLED] - evidence[:, CASUAL]) / 2)) / 2
    heads_trust = np.interp(np.delete(skills, seat).mean(), (0, 1), _HEADS_TRUST)
    habits = np.logaddexp.reduce(impressions.habits + likelihoods[..., HABITS], axis=-1)
    moves = _MOVES_TRUST * skills * likelihoods[..., SKILLED] + _HABITS_TRUST * habits
    logs = (heads_trust - CHAINS_TRUST) * plausibilities + moves.sum(1)
    return np.asarray(np.exp(logs - logs.max()))
