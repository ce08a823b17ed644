"""Hearts in OpenSpiel, where a deal starts with the direction of its pass, and a pass is three actions."""

from collections.abc import Sequence
from random import Random

import numpy as np

from kibitz.core.cards import Card, cards_in
from kibitz.core.rng import new_rng
from kibitz.engine.env.bridge import Bridge
from kibitz.engine.moves import Move
from kibitz.games.hearts.rules.determinize import knowledge, sample_openings
from kibitz.games.hearts.rules.kernels import DEAL, PASS_SIZE, SEATS
from kibitz.games.hearts.rules.options import SHIFTS, HeartsOptions
from kibitz.games.hearts.rules.view import HeartsView

Pile = Sequence[Card]


def number(card: Card) -> int:
    return card.rank * 4 + card.suit


def dealing(direction: str, hands: Sequence[Pile]) -> list[int]:
    """The chance actions that deal these hands."""
    return [SHIFTS[direction], *(number(card) for cards in zip(*hands, strict=True) for card in cards)]


def _imagined_deal(view: HeartsView, chance: Random) -> tuple[Sequence[Pile], Sequence[Pile]]:
    """The hands as they were dealt, and the passes so far."""
    opening, shift = np.zeros(1, DEAL), SHIFTS[view.direction]
    sample_openings(knowledge(view), opening, new_rng(chance.getrandbits(64)))
    hands = [cards_in(hand) for hand in opening["hands"][0].tolist()]
    if view.passing or not shift:
        return hands, [chance.sample(hand, PASS_SIZE) for hand in hands[: view.seat if shift else 0]]
    passes: list[Pile] = [chance.sample(hands[(seat + shift) % SEATS], PASS_SIZE) for seat in range(SEATS)]
    passes[view.seat], passes[view.seat - shift] = view.passed, view.received
    kept = [[card for card in hand if card not in passes[seat - shift]] for seat, hand in enumerate(hands)]
    return [sorted([*cards, *passed]) for cards, passed in zip(kept, passes, strict=True)], passes


class HeartsBridge(Bridge[HeartsView]):
    name = "hearts"

    def parameters(self, options: HeartsOptions) -> dict[str, object]:
        return {
            "qs_breaks_hearts": options.queen_breaks_hearts,
            "no_pts_on_first_trick": not options.first_trick_points,
            "jd_bonus": options.jack_of_diamonds,
        }

    def history(self, view: HeartsView, chance: Random) -> list[int]:
        hands, passes = _imagined_deal(view, chance)
        return dealing(view.direction, hands) + [number(card) for cards in (*passes, view.played) for card in cards]

    def actions(self, move: Move) -> tuple[int, ...]:
        return tuple(map(number, move.cards))
