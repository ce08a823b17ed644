"""The bots that play the solved books and the blueprint."""

from kibitz.ai.cfr import NONE
from kibitz.core.cards import mask_of
from kibitz.core.jit import Array
from kibitz.engine.bots import Mixer
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.abstraction import bucket_of, grade_of_hand, usual_throw
from kibitz.games.poker.ai.actions import FOLDS
from kibitz.games.poker.ai.clusters import DEALT, after_drawing, cluster_of
from kibitz.games.poker.ai.draw_odds import draw_odds
from kibitz.games.poker.ai.public_belief import PublicBelief, Step, belief_of
from kibitz.games.poker.ai.textbook import textbook_move
from kibitz.games.poker.ai.variants.search import Search
from kibitz.games.poker.rules.moves import CALL, CHECK, FOLD, raise_to, throw
from kibitz.games.poker.rules.view import PokerView


def own_bucket(view: PokerView) -> int:
    """The hand's bucket, or in the second round its grade."""
    return (grade_of_hand if view.phase == "second round" else bucket_of)(mask_of(view.hand), view.options.wild_cards)


def odds_of(view: PokerView, move: Move) -> Array:
    """The exact chance of each grade after this draw."""
    hand = mask_of(view.hand)
    return draw_odds(hand ^ mask_of(move.cards), view.options.deck ^ hand, view.options.wild_cards)


def usual_draw(view: PokerView, count: int) -> Move:
    return throw(usual_throw(mask_of(view.hand), view.options.wild_cards, count, view.options.ace_rule))


def move_for(view: PokerView, step: Step) -> Move:
    return usual_draw(view, step.action) if view.phase == "draw" else bet_for(view, step)


def bet_for(view: PokerView, step: Step) -> Move:
    if step.raise_to:
        return raise_to(step.raise_to)
    return FOLD if step.action == FOLDS else CALL if view.to_call else CHECK


def own_chances(view: PokerView, belief: PublicBelief) -> list[float]:
    """How often the expert takes each action with this hand, or some multiple of that."""
    drawn, bucket = view.drawn[view.seat], own_bucket(view)
    if not belief.book or len(view.thrown) != (drawn or 0):  # a typed position does not say what was thrown
        return list(belief.strategy[:, bucket].tolist())
    kind, children = DEALT if drawn is None else after_drawing(drawn), belief.book.children[belief.node]
    cluster = cluster_of(belief.book.clusters, kind, bucket, mask_of(view.hand + view.thrown))
    return list((belief.book.chances[children, cluster] * (children != NONE)).tolist())


def expert_mix(view: PokerView, belief: PublicBelief) -> dict[Move, float]:
    """How often the expert makes each move."""
    chances = own_chances(view, belief)
    played = {move_for(view, step): chances[action] for action, step in belief.steps.items() if chances[action]}
    return {move: chance / sum(played.values()) for move, chance in played.items()}


class Expert(Mixer[PokerView]):
    """Plays the solved book where there is one. Otherwise it plays the blueprint, and re-solves a last round of two.

    The variants have a network of their own.
    """

    def probabilities(self, view: PokerView) -> dict[Move, float]:
        return Search(view, self.effort).mix if view.options.is_variant else expert_mix(view, belief_of(view))


class Club(Expert):
    """Bets, bluffs and draws as the expert does, but answers a bet by the textbook, and so folds too often."""

    def probabilities(self, view: PokerView) -> dict[Move, float]:
        return {textbook_move(view): 1.0} if view.to_call else super().probabilities(view)
