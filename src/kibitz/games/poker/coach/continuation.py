"""One typical way for a deal to go on."""

from kibitz.engine.moves import Move, Turn
from kibitz.games.poker.ai.actions import FOLDS
from kibitz.games.poker.ai.expert import own_chances
from kibitz.games.poker.ai.public_belief import PublicBelief, Step, belief_of, step_for
from kibitz.games.poker.rules.moves import CALL, CHECK, FOLD, raise_to
from kibitz.games.poker.rules.state import DRAWING, OVER, SECOND_ROUND
from kibitz.games.poker.rules.view import PokerView

_LONGEST = 24  # moves


def likeliest_line(view: PokerView, first: Move) -> tuple[Turn, ...]:
    """Each seat's likeliest move in turn, until this one folds or would need cards that it has yet to see."""
    belief, turns = belief_of(view).after(step_for(first)), [(view.seat, first)]
    while belief.phase != OVER and belief.live >> view.seat & 1 and len(turns) < _LONGEST:
        is_own = belief.turn == view.seat
        if is_own and belief.phase == SECOND_ROUND and view.phase != "second round":
            break
        chances = list(own_chances(view, belief) if is_own else belief.action_chances)
        step = belief.steps[chances.index(max(chances))]
        turns.append((belief.turn, _as_seen(belief, step)))
        belief = belief.after(step)
    return tuple(turns)


def _as_seen(belief: PublicBelief, step: Step) -> Move:
    """A draw tells only how many cards."""
    if belief.phase == DRAWING:
        return Move("draw", amount=step.action) if step.action else Move("pat")
    if step.raise_to:
        return raise_to(step.raise_to) if belief.to_call else Move("bet", amount=step.raise_to)
    return FOLD if step.action == FOLDS else CALL if belief.to_call else CHECK
