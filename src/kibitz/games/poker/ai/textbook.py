"""Bots that play their own cards and little else. They are kernels, so that a learner can meet them in bulk."""

from functools import lru_cache

import numpy as np

from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import Array, inlined, kernel
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.abstraction import grade_of_hand, one_card_draw
from kibitz.games.poker.ai.draw_transitions import transitions_with
from kibitz.games.poker.ai.variants.textbook import promise, promises_of
from kibitz.games.poker.ai.variants.throws import book_count, throw_of
from kibitz.games.poker.rules import moves
from kibitz.games.poker.rules.hands.high import CATEGORY_SHIFT, HIGH_CARD
from kibitz.games.poker.rules.hands.rankings import hand_value, is_low
from kibitz.games.poker.rules.kernels import CALL, FOLD, RAISE
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.view import PokerView

Holding = tuple[Cards, Cards, int, int]  # the hand, the wild cards, the ranking, and the draws that have not begun

_OUTS = (0, 4, 8, 9, 12)  # the cards that fill each kind of one-card draw
_UNSEEN = 47

# Rules of thumb, chosen to give the usual advice: at a table of four, open with jacks and raise with two good pairs.
_BETTING_SHARE = 0.4  # a bet shows about the best two fifths of hands, and each raise two fifths of those
_OUTDRAW = 0.2  # how often the worse hand ends up the better
_BETS_EARLY_WITH, _BETS_LAST_WITH = 0.5, 0.6  # the least chance of being best
_BET_SIZE = 0.75  # of the pot, where the size is free


def other_hands(options: PokerOptions) -> Array:
    """For each number of draws left: the share of hands that beat each grade, or in lowball the promise of many."""
    if options.is_lowball:
        return promises_of(options.deck, options.wild_cards, options.ranking_code, options.draws)
    return _beaten_by(options.deck, options.wild_cards, options.ace_rule, options.draws)


@lru_cache(maxsize=16)
def _beaten_by(deck: Cards, wild: Cards, ace_rule: bool, draws: int) -> Array:
    dealt, drawn = (
        [shares[grade + 1 :].sum() + shares[grade] / 2 for grade in range(len(shares))]
        for shares in transitions_with(deck, wild, ace_rule).grades
    )
    return np.array([*[drawn] * draws, dealt], float)


@kernel
def book_throw(holding: Holding, ace_rule: bool) -> Cards:
    hand, wild, ranking, draws_left = holding
    return throw_of(hand, wild, ranking, book_count(hand, wild, ranking, draws_left, ace_rule), ace_rule)


@kernel
def book_raise(high: int, pot_with_call: int, least: int, most: int) -> int:
    return min(most, max(least, high + round(_BET_SIZE * pot_with_call)))


@kernel
def textbook_verb(holding: Holding, others: Array, bets: int, rivals: int, to_call: int, winnable: int) -> int:
    """RAISE if it would like to, FOLD, or CALL for staying in. `bets` are those of this round."""
    better, draws_left = _share_of_better_hands(holding, others), holding[3]
    best = max(0.0, 1 - better / max(_BETTING_SHARE**bets, 1e-9)) * (1 - better) ** (rivals - 1)
    if best >= (_BETS_EARLY_WITH if draws_left else _BETS_LAST_WITH):
        return RAISE
    wins = _chance_after_drawing(holding, better, best, bets) if draws_left else best
    return FOLD if wins * (winnable + to_call) < to_call else CALL


@inlined
def _share_of_better_hands(holding: Holding, others: Array) -> float:
    hand, wild, ranking, draws_left = holding
    if not is_low(ranking):
        return float(others[draws_left, grade_of_hand(hand, wild)])
    own, better = promise(hand, wild, ranking, draws_left), 0
    for other in others[draws_left]:
        better += other > own
    return float(better / others.shape[1])


@inlined
def _chance_after_drawing(holding: Holding, better: float, best: float, bets: int) -> float:
    hand, wild, ranking, draws_left = holding
    if is_low(ranking):
        return best * (1 - _OUTDRAW) + (1 - best) * _OUTDRAW * (1 - better) * (1 + draws_left) / 2
    overtakes = 0.0 if hand_value(hand, wild, ranking) >> CATEGORY_SHIFT == HIGH_CARD else _OUTDRAW / max(1, bets)
    return max(_OUTS[one_card_draw(hand, wild)[0]] / _UNSEEN, best * (1 - _OUTDRAW) + (1 - best) * overtakes)


def _holding(view: PokerView) -> Holding:
    return mask_of(view.hand), view.options.wild_cards, view.options.ranking_code, view.draws_left


def _passive_move(view: PokerView) -> Move:
    """Call, or draw as the books say."""
    if view.phase == "draw":
        return moves.throw(book_throw(_holding(view), view.options.ace_rule))
    return moves.CALL if view.to_call else moves.CHECK


def _forceful_move(view: PokerView) -> Move:
    if view.raise_range is None:
        return _passive_move(view)
    return moves.raise_to(book_raise(max(view.bets), view.pot + view.to_call, *view.raise_range))


def textbook_move(view: PokerView) -> Move:
    if view.phase == "draw":
        return _passive_move(view)
    bets = 0
    for event in view.history:
        bets = 0 if event.verb in ("pat", "draw") else bets + (event.verb in ("bet", "raise"))
    others = other_hands(view.options)
    verb = textbook_verb(_holding(view), others, bets, len(view.opponents), view.to_call, view.winnable)
    return moves.FOLD if verb == FOLD else _forceful_move(view) if verb == RAISE else _passive_move(view)


class AlwaysCall(Player[PokerView]):
    """Never folds and never raises."""

    def choose(self, view: PokerView) -> Move:
        return _passive_move(view)


class AlwaysRaise(Player[PokerView]):
    """Raises whenever it may, and otherwise calls."""

    def choose(self, view: PokerView) -> Move:
        return _forceful_move(view)


class Textbook(Player[PokerView]):
    """Bets when its hand is probably best, calls when the pot pays for it, and never bluffs."""

    def choose(self, view: PokerView) -> Move:
        return textbook_move(view)
