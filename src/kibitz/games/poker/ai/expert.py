"""The bots that read their opponents."""

from collections import defaultdict

from kibitz.core.cards import mask_of
from kibitz.core.jit import Array
from kibitz.engine.bots import Mixer
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.abstraction import grade_of_hand, shape_of, usual_throw
from kibitz.games.poker.ai.draw_odds import draw_odds
from kibitz.games.poker.ai.public_belief import Reading
from kibitz.games.poker.ai.textbook import textbook_move
from kibitz.games.poker.rules.moves import CALL, CHECK, FOLD, raise_to, throw
from kibitz.games.poker.rules.state import DRAWING, SECOND_ROUND
from kibitz.games.poker.rules.view import PokerView

_SURENESS = 4  # by choice: a hand that is nearly sure to win also wins the last round's bets, and so counts double


def own_class(view: PokerView, reading: Reading) -> int:
    """The hand's shape, or in the second round its grade."""
    return (grade_of_hand if reading.phase == SECOND_ROUND else shape_of)(mask_of(view.hand), view.options.wild_cards)


def odds_of(view: PokerView, move: Move) -> Array:
    """The exact chance of each grade after this draw."""
    hand = mask_of(view.hand)
    return draw_odds(hand ^ mask_of(move.cards), view.options.deck ^ hand, view.options.wild_cards)


def usual_draw(view: PokerView, count: int) -> Move:
    return throw(usual_throw(mask_of(view.hand), view.options.wild_cards, count, view.options.ace_rule))


def expert_mix(view: PokerView, reading: Reading) -> dict[Move, float]:
    """How often the expert makes each move."""
    own = own_class(view, reading)
    chances = {move: round(chance, 3) for move, chance in enumerate(reading.policy()[:, own].tolist()) if chance}
    if reading.phase != DRAWING:
        moves = FOLD, CALL if reading.to_call else CHECK, raise_to(reading.raise_to)
        return {moves[move]: chance for move, chance in chances.items()}
    if reading.book:
        return {usual_draw(view, count): chance for count, chance in chances.items()}
    return _draws_by_the_odds(view, reading, chances, reading.census.counts[own])


def _draws_by_the_odds(view: PokerView, reading: Reading, sizes: dict[int, float], usual: int) -> dict[Move, float]:
    """Where the chart says to draw as usual, the best draw by exact odds. For a disguise, the best of that size."""
    wins = reading.winning_chances()
    worth = wins + wins**_SURENESS
    ranked = sorted(view.moves, key=lambda move: -round(float(odds_of(view, move) @ worth), 9))
    mix: dict[Move, float] = defaultdict(float)
    for count, chance in sizes.items():
        mix[next(move for move in ranked if count in (usual, len(move.cards)))] += chance
    return dict(mix)


class Expert(Mixer[PokerView]):
    """Plays the solved book where there is one, and otherwise by ranges and pot odds. It bluffs, and calls bluffs."""

    def probabilities(self, view: PokerView) -> dict[Move, float]:
        return expert_mix(view, Reading.of(view))


class Club(Mixer[PokerView]):
    """Bets by the textbook before the draw, and reads its opponents after it."""

    def probabilities(self, view: PokerView) -> dict[Move, float]:
        if view.phase == "second round":
            return expert_mix(view, Reading.of(view, by_the_book=False))
        return {textbook_move(view): 1.0}
