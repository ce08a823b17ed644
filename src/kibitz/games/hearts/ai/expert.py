"""The two bots that are built on the learned policy: `club` plays its cards, and `expert` checks it by search."""

from functools import partial
from math import log

import numpy as np

from kibitz.core.cards import Cards, cards_in, mask_of
from kibitz.core.jit import Array
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.hearts.ai.card_counting import CardCount, costs_points
from kibitz.games.hearts.ai.search import Search, net_points
from kibitz.games.hearts.ai.textbook import riskiest_three
from kibitz.games.hearts.rules.kernels import MOON_POINTS, ends_match
from kibitz.games.hearts.rules.view import HeartsView

# These are set by judgement, for a move of about 20 ms, and not tuned.
_ROLLOUTS = 3000  # for a move, at effort 1
_MOST_CANDIDATES = 8
_TRUST = 12.0  # points of rollouts, in total, that it takes to outweigh one nat of the policy's preference
_LEAST_CHANCE = 1e-6  # the policy's dislike stops counting here, so that search can always overrule it
_MOON_IN_SIGHT = 17  # points in one seat's tricks: the queen and four hearts

_MATCH_STAKE = 100  # points that winning the match is worth, once this deal can end it
_POINTS_A_DEAL = 8  # about how fast the highest score climbs
_SWING = 6  # the logistic scale of what one deal does to the gap between two seats, whose deviation is about 11


def win_chances(scores: Array, ends_at: int) -> Array:
    """Each seat's share of the win: exact where the scores end the match, and otherwise a rough guess."""
    to_go, behind = ends_at - scores.max(axis=-1, keepdims=True), scores - scores.min(axis=-1, keepdims=True)
    spread = _SWING * np.sqrt(np.maximum(1, to_go / _POINTS_A_DEAL))
    odds = np.where(to_go > 0, np.exp(-behind / spread), behind == 0)
    shares: Array = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def _cost(view: HeartsView, points: Array) -> Array:
    options, costs = view.options, net_points(points, view.options)
    if ends_match(int(max(view.scores)) + MOON_POINTS, options.ends_at):
        costs -= _MATCH_STAKE * win_chances(points + view.scores, options.ends_at)
    return costs[:, view.seat]


def _move(view: HeartsView, cards: Cards) -> Move:
    wanted = cards_in(cards)
    return next(move for move in view.moves if move.cards == wanted)


def _sure_stops(view: HeartsView) -> Cards:
    """The cards that are sure to take a heart from a seat that is closing in on a moon.

    Ducking can save a point on average, but nobody wants to sit with a player who gambles the table's 26 on that.
    """
    if max(view.taken) < _MOON_IN_SIGHT or not any(map(costs_points, view.trick)):
        return 0
    count = CardCount(view)
    if count.moon_threat != count.winner:
        return 0
    return mask_of(card for card in count.legal if count.overtakes(card) and (count.last or count.is_master(card)))


class Club(Player[HeartsView]):
    def choose(self, view: HeartsView) -> Move:
        return (
            riskiest_three(view) if view.passing else _move(view, *Search(view).likeliest_moves(1, _sure_stops(view)))
        )


class Expert(Player[HeartsView]):
    def choose(self, view: HeartsView) -> Move:
        search = Search(view)
        liked = search.likeliest_moves(_MOST_CANDIDATES, _sure_stops(view))
        if len(liked) == 1:
            return _move(view, *liked)
        priors = {cards: _TRUST * log(max(chance, _LEAST_CHANCE)) for cards, chance in liked.items()}
        tried = search.race(priors, partial(_cost, view), _ROLLOUTS * self.effort, self.rng())
        return _move(view, next(iter(tried)))
