"""The bots that read their opponents."""

from collections import defaultdict

from kibitz.ai.stats import expectation
from kibitz.core.cards import mask_of
from kibitz.core.jit import Array
from kibitz.engine.bots import Mixer
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.abstraction import bucket_of, grade_of_hand, usual_throw
from kibitz.games.poker.ai.draw_odds import draw_odds
from kibitz.games.poker.ai.public_belief import PublicBelief
from kibitz.games.poker.ai.textbook import textbook_move
from kibitz.games.poker.rules.moves import CALL, CHECK, FOLD, raise_to, throw
from kibitz.games.poker.rules.state import DRAWING, SECOND_ROUND
from kibitz.games.poker.rules.view import PokerView

_SURENESS = 4  # by choice: a hand that is nearly sure to win also wins the last round's bets, and so counts double


def own_bucket(view: PokerView, belief: PublicBelief) -> int:
    """The hand's bucket, or in the second round its grade."""
    return (grade_of_hand if belief.phase == SECOND_ROUND else bucket_of)(mask_of(view.hand), view.options.wild_cards)


def odds_of(view: PokerView, move: Move) -> Array:
    """The exact chance of each grade after this draw."""
    hand = mask_of(view.hand)
    return draw_odds(hand ^ mask_of(move.cards), view.options.deck ^ hand, view.options.wild_cards)


def usual_draw(view: PokerView, count: int) -> Move:
    return throw(usual_throw(mask_of(view.hand), view.options.wild_cards, count, view.options.ace_rule))


def expert_mix(view: PokerView, belief: PublicBelief) -> dict[Move, float]:
    """How often the expert makes each move."""
    own = own_bucket(view, belief)
    chances = {move: round(chance, 3) for move, chance in enumerate(belief.policy()[:, own].tolist()) if chance}
    if belief.phase != DRAWING:
        moves = FOLD, CALL if belief.to_call else CHECK, raise_to(belief.raise_to)
        return {moves[move]: chance for move, chance in chances.items()}
    if belief.book:
        return {usual_draw(view, count): chance for count, chance in chances.items()}
    return _draws_by_the_odds(view, belief, chances, belief.draw_transitions.counts[own])


def _draws_by_the_odds(view: PokerView, belief: PublicBelief, sizes: dict[int, float], usual: int) -> dict[Move, float]:
    """Where the chart says to draw as usual, the best draw by exact odds. For a disguise, the best of that size."""
    wins = belief.winning_chances()
    worth = wins + wins**_SURENESS
    ranked = sorted(view.moves, key=lambda move: -round(float(expectation(odds_of(view, move), worth)), 9))
    mix: dict[Move, float] = defaultdict(float)
    for count, chance in sizes.items():
        mix[next(move for move in ranked if count in (usual, len(move.cards)))] += chance
    return dict(mix)


class Expert(Mixer[PokerView]):
    """Plays the solved book where there is one, and otherwise by ranges and pot odds. It bluffs, and calls bluffs."""

    def probabilities(self, view: PokerView) -> dict[Move, float]:
        return expert_mix(view, PublicBelief.of(view))


class Club(Mixer[PokerView]):
    """Bets by the textbook before the draw, and reads its opponents after it."""

    def probabilities(self, view: PokerView) -> dict[Move, float]:
        if view.phase == "second round":
            return expert_mix(view, PublicBelief.of(view, by_the_book=False))
        return {textbook_move(view): 1.0}
