"""The figures behind a move, worked out from the ranges."""

from collections.abc import Callable

from kibitz.ai.stats import expectation
from kibitz.core.cards import mask_of
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.abstraction import category_span
from kibitz.games.poker.ai.actions import FOLDS, STAYS
from kibitz.games.poker.ai.expert import odds_of, own_bucket, usual_draw
from kibitz.games.poker.ai.public_belief import PublicBelief, Step, step_for
from kibitz.games.poker.rules.hands.high import CATEGORY_SHIFT, STRAIGHT
from kibitz.games.poker.rules.hands.rankings import hand_value, strength_of
from kibitz.games.poker.rules.state import DRAWING, FIRST_ROUND
from kibitz.games.poker.rules.view import PokerView

After = Callable[[PublicBelief, Step], PublicBelief]


def category_of(view: PokerView) -> int:
    ranking = view.options.ranking_code
    return strength_of(hand_value(mask_of(view.hand), view.options.wild_cards, ranking), ranking) >> CATEGORY_SHIFT


def facts(view: PokerView, belief: PublicBelief, move: Move, after: After = PublicBelief.after) -> dict[str, float]:
    """Each is a chance. `after` may remember the beliefs that it has worked out."""
    if belief.phase == DRAWING:
        odds = odds_of(view, move)
        return {
            "improves": float(odds[category_span(category_of(view)).stop :].sum()),
            "straight_or_better": float(odds[category_span(STRAIGHT).start :].sum()),
        }
    found = {"wins_showdown": _showdown_chance(view, belief)}
    if view.to_call:
        found["needed_to_call"] = view.to_call / (view.winnable + view.to_call)
    if move.amount and "all in" not in view.status:
        found["all_fold"] = _chance_that_all(belief, step_for(move), FOLDS, after)
    elif move.verb == "check":
        found["someone_bets"] = 1 - _chance_that_all(belief, Step(STAYS), STAYS, after)
    return found


def _showdown_chance(view: PokerView, belief: PublicBelief) -> float:
    """Against everyone still in, and after the usual draw if that is yet to come."""
    chances, own = belief.winning_chances(view.seat), own_bucket(view)
    if belief.phase != FIRST_ROUND:
        return float(chances[own])
    return float(expectation(odds_of(view, usual_draw(view, belief.transitions.counts[own])), chances))


def _chance_that_all(belief: PublicBelief, step: Step, action: int, after: After) -> float:
    """That everyone who moves after the step, in this round, takes the action."""
    later, chance = after(belief, step), 1.0
    while later.phase == belief.phase:
        chance, later = chance * later.action_chances[action], after(later, Step(action))
    return chance
