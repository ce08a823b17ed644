"""An equilibrium of Kuhn poker, with the bot that plays it and the coach that values moves against it."""

from collections.abc import Mapping
from math import prod
from typing import Any, ClassVar

from kibitz.games.kuhn.rules import BET, CHECK, DECK, RULES, KuhnView, Line, moves_after, stakes_won

from kibitz.core.cards import Card, read_cards
from kibitz.core.errors import KibitzError
from kibitz.engine.advice import Advice, Choice, Coach
from kibitz.engine.bots import Mixer
from kibitz.engine.game import Game
from kibitz.engine.layout import Arrangement
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing

# The chance to bet or call with the jack, queen and king: Kuhn's solution, with the opener bluffing one jack in six.
_BOLDNESS: dict[Line, tuple[float, float, float]] = {
    (): (1 / 6, 0, 1 / 2),
    (CHECK,): (1 / 3, 0, 1),
    (BET,): (0, 1 / 3, 1),
    (CHECK, BET): (0, 1 / 2, 1),
}


def mix(line: Line, card: Card) -> dict[Move, float]:
    (meek, bold), chance = moves_after(line), _BOLDNESS[line][DECK.index(card)]
    return {meek: 1 - chance, bold: chance}


def worth(line: Line, mine: Card, theirs: Card) -> float:
    """In stakes, to the seat that made the line's last move, if both go on to follow the equilibrium."""
    if not moves_after(line):
        return stakes_won(line, mine, theirs)
    return -sum(chance * worth((*line, move), theirs, mine) for move, chance in mix(line, theirs).items())


class Perfect(Mixer[KuhnView]):
    def probabilities(self, view: KuhnView) -> dict[Move, float]:
        return mix(view.line, view.hand[0])


class KuhnCoach(Coach[KuhnView]):
    questions: ClassVar = {"card": "Your card: JS, QS or KS.", "moves": "The moves so far, such as `check bet`."}
    example = "--card QS --moves bet"

    def advise(self, view: KuhnView, effort: float) -> Advice:
        line, (mine,) = view.line, view.hand
        their_turns = [turn for turn, event in enumerate(view.history) if event.seat != view.seat]
        others = (card for card in DECK if card != mine)
        odds = {card: prod(mix(line[:turn], card)[Move(line[turn])] for turn in their_turns) for card in others}

        def choice(move: Move, chance: float) -> Choice:
            stakes = sum(odds[card] * worth((*line, move), mine, card) for card in odds) / sum(odds.values())
            return Choice(move, round(stakes * view.options.stake, 9), chance)

        choices = [choice(move, chance) for move, chance in mix(line, mine).items()]
        best, other = sorted(choices, key=lambda each: (-each.value, -each.probability))
        reason = "Mix the two, so that your card cannot be guessed." if other.probability else f"Always {best.move}."
        return Advice(best.value, True, (best, other), reason, "chips", 0.0)

    def outcome(self, final: Standing[Any], seat: int) -> float:
        assert final.last_deal
        return final.last_deal.points[seat]

    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> Any:
        moves, hand = answers.get("moves", "").split(), read_cards(answers.get("card", ""))
        seat, chosen = len(moves) % 2, RULES.options(preset, {**options, "deals": 1, "dealer": 1})
        if not hand:
            raise KibitzError(f"Name your card, as in: {self.example}")
        game = Game(RULES, chosen, 0, [Arrangement([None, hand] if seat else [hand, None])])
        for turn, move in enumerate(moves):
            game.play(turn % 2, move)
        return game.view(seat)
