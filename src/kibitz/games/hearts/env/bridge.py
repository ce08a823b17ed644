"""Hearts in OpenSpiel, where a deal starts with the direction of its pass, and a pass is three actions."""

from collections.abc import Sequence
from random import Random

from kibitz.core.cards import Card
from kibitz.core.errors import KibitzError
from kibitz.engine.env.bridge import Bridge
from kibitz.engine.moves import Move
from kibitz.games.hearts.rules.determinize import determinize
from kibitz.games.hearts.rules.kernels import PASS_SIZE
from kibitz.games.hearts.rules.options import USUAL_SEATS, HeartsOptions
from kibitz.games.hearts.rules.view import HeartsView

Pile = Sequence[Card]


def number(card: Card) -> int:
    return card.rank * 4 + card.suit


def dealing(direction: str, hands: Sequence[Pile]) -> list[int]:
    """The chance actions that deal these hands."""
    return [HeartsOptions().shift(direction), *(number(card) for cards in zip(*hands, strict=True) for card in cards)]


class HeartsBridge(Bridge[HeartsView]):
    name = "hearts"

    def parameters(self, options: HeartsOptions) -> dict[str, object]:
        if (options.players, options.moon, options.scoring) != (
            USUAL_SEATS,
            "add",
            "plain",
        ) or "scatter" in options.passing:
            raise KibitzError(
                "OpenSpiel's Hearts has four players, plain scoring, moons that add and no scatter. Use those."
            )
        return {
            "qs_breaks_hearts": options.queen_breaks_hearts,
            "no_pts_on_first_trick": not options.first_trick_points,
            "jd_bonus": options.jack_of_diamonds,
        }

    def history(self, view: HeartsView, chance: Random) -> list[int]:
        """OpenSpiel's seats pass in order, so the earlier ones have chosen, and the later ones have not."""
        cards, turns = determinize(view, chance)
        hands = [sorted(hand or ()) for hand in cards.hands or ()]
        if view.passing:
            passes = [chance.sample(hand, PASS_SIZE) for hand in hands[: view.seat]]
        else:
            passes = [list(move.cards) for _, move in sorted(turns) if move.verb == "pass"]
        return dealing(view.direction, hands) + [number(card) for cards in (*passes, view.played) for card in cards]

    def actions(self, move: Move) -> tuple[int, ...]:
        return tuple(map(number, move.cards))
