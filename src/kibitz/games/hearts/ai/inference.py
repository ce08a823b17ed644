"""Which guesses at the hidden cards to believe: those that explain the others' moves, as far as they play well."""

from dataclasses import replace

import numpy as np

from kibitz.core.jit import Array
from kibitz.games.hearts.ai.beliefs import CHAINS_TRUST
from kibitz.games.hearts.ai.likelihood import CASUAL, SKILLED, log_likelihoods
from kibitz.games.hearts.ai.match_equity import match_of
from kibitz.games.hearts.ai.position import POSITION
from kibitz.games.hearts.rules.determinize import finished_knowledge
from kibitz.games.hearts.rules.match import RULES
from kibitz.games.hearts.rules.view import HeartsView

# Fitted to the real hands at tables of `textbook`, `club`, the network alone and an earlier expert.
_ODDS_OF_SKILL = 1.7  # their logarithm, for a stranger
_HEADS_TRUST = 0.1, 0.75  # in the belief head, among casual players and among skilled ones
_MOVES_TRUST = 0.5  # in a skilled player's moves. The belief head has seen them too


def odds_of_skill(view: HeartsView, nets: Array) -> Array:
    """The log odds that each seat is skilled, from the last deal, whose hands are now known."""
    last, odds = view.standing.last_deal, np.full(view.players, _ODDS_OF_SKILL)
    if last is None or not (plays := [event for event in last.history if event.verb == "play"]):
        return odds
    before = RULES.standing_before(replace(view.standing, deal=view.standing.deal - 1))
    seen = log_likelihoods(nets, finished_knowledge(before, view.seat, plays), match_of(before), np.zeros(1, POSITION))
    return np.asarray(odds + seen[0, :, SKILLED] - seen[0, :, CASUAL])


def weights(plausibilities: Array, likelihoods: Array, odds: Array, seat: int) -> Array:
    """Of guesses that the belief head has dealt and rated. This deal's moves add to the odds of skill."""
    evidence = np.logaddexp.reduce(likelihoods)
    skills = (1 + np.tanh((odds + evidence[:, SKILLED] - evidence[:, CASUAL]) / 2)) / 2
    heads_trust = np.interp(np.delete(skills, seat).mean(), (0, 1), _HEADS_TRUST)
    logs = (heads_trust - CHAINS_TRUST) * plausibilities + _MOVES_TRUST * (likelihoods[..., SKILLED] * skills).sum(1)
    return np.asarray(np.exp(logs - logs.max()))
