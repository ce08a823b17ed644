"""The coach's one sentence, built from facts about the position."""

from kibitz.ai.stats import expectation
from kibitz.core.cards import as_text, mask_of
from kibitz.core.errors import counted
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.abstraction import category_span
from kibitz.games.poker.ai.actions import FOLDS, STAYS
from kibitz.games.poker.ai.expert import odds_of, own_bucket, usual_draw
from kibitz.games.poker.ai.public_belief import PublicBelief, Step, step_for
from kibitz.games.poker.rules.hands import CATEGORIES, CATEGORY_SHIFT, STRAIGHT, strength
from kibitz.games.poker.rules.moves import raise_to
from kibitz.games.poker.rules.state import DRAWING, FIRST_ROUND
from kibitz.games.poker.rules.view import PokerView, raise_verb

_RANGES = "what the others are likely to hold"
_WORTH_NAMING = 0.15  # a chance of a straight or better that only a four-card draw has


def reason(view: PokerView, belief: PublicBelief, move: Move) -> str:
    if belief.phase == DRAWING:
        return _for_drawing(view, move)
    wins = _showdown_chance(view, belief)
    hand = f"{view.hand_name}, after a draw," if belief.phase == FIRST_ROUND else view.hand_name
    claim = f"{hand} wins {_roughly(wins)} of showdowns against {_RANGES}"
    if move.amount:
        return _for_raising(view, belief, move, wins, claim)
    if view.to_call:
        return _for_the_price(view, belief, move, wins, claim)
    return _for_checking(view, belief, wins, claim)


def _for_checking(view: PokerView, belief: PublicBelief, wins: float, claim: str) -> str:
    if wins < 1 / 2:
        return f"Check: {claim}, and staying in costs nothing."
    checked, later = 1.0, belief.after(Step(STAYS))
    while later.phase == belief.phase:
        checked, later = checked * later.action_chances[STAYS], later.after(Step(STAYS))
    if checked < 1:
        return f"Check, and let them bet: {claim}, and someone bets after you {_roughly(1 - checked)} of the time."
    if view.raise_range is None or "all in" in view.status:
        return f"Check: {claim}."
    folds = _roughly(_chance_that_all_fold(belief, raise_to(view.raise_range[0])))
    return f"Check: {claim}, but the weak hands would fold to a bet, which goes uncalled {folds} of the time."


def _for_raising(view: PokerView, belief: PublicBelief, move: Move, wins: float, claim: str) -> str:
    verb, fair_share = (
        f"{'Bet' if raise_verb(view.bets) == 'bet' else 'Raise to'} {move.amount:,}",
        1 / (len(view.opponents) + 1),
    )
    if wins >= (fair_share if belief.phase == FIRST_ROUND else 1 / 2):
        return f"{verb} for value: {claim}."
    if "all in" in view.status:
        return f"{verb} for the side pot: {claim}."
    folds = f"everyone folds {_roughly(_chance_that_all_fold(belief, move))} of the time"
    return f"{verb}: {claim}, and {folds}." if wins >= fair_share else f"{verb} as a bluff: {claim}, but {folds}."


def _for_the_price(view: PokerView, belief: PublicBelief, move: Move, wins: float, claim: str) -> str:
    needed, calling = view.to_call / (view.winnable + view.to_call), move.verb == "call"
    price = f"{move.capitalize()}: paying {counted(view.to_call, 'chip')} to win {view.winnable:,} needs {needed:.0%}"
    if calling == (wins >= needed):
        return f"{price}, and {claim}."
    waiting = any(view.status[seat] == "in" and view.bets[seat] < max(view.bets) for seat in view.opponents)
    two_with_chips = view.to_call < view.stacks[view.seat] and view.status.count("in") > 1
    if waiting or (belief.phase == FIRST_ROUND and two_with_chips):
        return f"{price} and {claim}, but there is more betting to come."
    if len({view.paid[seat] for seat in view.opponents}) > 1:
        return f"{price} and {claim}, but not all of them are in every pot."
    return f"{price} and {claim}, which is close."


def _showdown_chance(view: PokerView, belief: PublicBelief) -> float:
    """Against everyone still in, and after the usual draw if that is yet to come."""
    chances, own = belief.winning_chances(view.seat), own_bucket(view)
    if belief.phase != FIRST_ROUND:
        return float(chances[own])
    return float(expectation(odds_of(view, usual_draw(view, belief.transitions.counts[own])), chances))


def _roughly(chance: float) -> str:
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"


def _chance_that_all_fold(belief: PublicBelief, move: Move) -> float:
    later, chance = belief.after(step_for(move)), 1.0
    while later.phase == belief.phase:
        chance, later = chance * later.action_chances[FOLDS], later.after(Step(FOLDS))
    return chance


def _kind(category: int) -> str:
    name = CATEGORIES[category]
    return name if name.startswith(("two", "three", "four", "five")) else f"a {name}"


def _for_drawing(view: PokerView, move: Move) -> str:
    odds, category = odds_of(view, move), strength(mask_of(view.hand), view.options.wild_cards) >> CATEGORY_SHIFT
    if not move.cards and category >= STRAIGHT:
        return f"Stand pat: you hold {view.hand_name} already."
    if not move.cards:
        return f"Stand pat with {view.hand_name}: it gives up the chance to improve, but it looks like a made hand."
    kept = as_text(card for card in view.hand if card not in move.cards)
    plan = f"Keep {kept} and draw {len(move.cards)}" if kept else "Draw five new cards"
    if category < STRAIGHT and (made := odds[category_span(STRAIGHT).start :].sum()) > _WORTH_NAMING:
        return f"{plan}: that makes a straight or better {made:.1%} of the time."
    better = odds[category_span(category).stop :].sum()
    return f"{plan}: that improves on {_kind(category)} {better:.1%} of the time."
