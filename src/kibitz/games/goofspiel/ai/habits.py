"""The bot that learns what its opponents bid for each prize, and goes one higher."""

import numpy as np

from kibitz.ai.stats import expectation
from kibitz.core.bits import lowest, size, without_lowest
from kibitz.core.jit import Array, kernel
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.goofspiel.rules.options import MOST_CARDS
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielResult, GoofspielView, Round

# One bid for a prize is strong evidence about that prize, and weaker evidence that the same offset holds for others.
_OFFSET_WEIGHT = 0.1
_HUNCH_WEIGHT = 0.003  # before any evidence: people bid about the prize's own value
_MEMORY = 0.95  # what is left of older evidence after each game, so that a change of habit is noticed


class OneHigher(Player[GoofspielView]):
    def __init__(self, seed: int, effort: float = 1.0, without: frozenset[str] = frozenset()) -> None:
        super().__init__(seed, effort, without)
        self._seen = np.zeros((2, MOST_CARDS + 1, MOST_CARDS + 1))  # [opponent, cue, bid]
        self._last_learned: object = None

    def observe(self, view: GoofspielView) -> None:
        """Learn from the last finished game, once."""
        result = view.standing.last_deal
        if isinstance(result, GoofspielResult) and result is not self._last_learned:
            self._seen = _MEMORY * self._seen + _tally(view, result.rounds)
            self._last_learned = result

    def choose(self, view: GoofspielView) -> Move:
        self.observe(view)
        seen, hand = self._seen + _tally(view, view.rounds), np.array(view.hand)
        prizes = (view.upcard or 0, *view.prizes)
        gains = np.zeros((len(prizes), len(hand)))
        for place, prize in enumerate(prizes):
            cue = _cue(view, prize, len(view.rounds) + place)
            beaten, unbeaten = np.ones(len(hand)), np.ones(len(hand))
            for opponent, seat in enumerate(_opponents(view)):
                held = np.array(view.hands[seat])
                chances = _forecast(seen[opponent], cue, held, view.options.cards)
                beaten *= expectation(chances, held[:, None] < hand)
                unbeaten *= expectation(chances, held[:, None] <= hand)
            gains[place] = (prize + (0 if place else view.pot)) * (beaten + unbeaten)
        return BIDS[view.hand[_first_of_best_plan(gains)]]


def _opponents(view: GoofspielView) -> list[int]:
    return [(view.seat + step) % view.players for step in range(1, view.players)]


def _cue(view: GoofspielView, prize: int, round_number: int) -> int:
    """What a habit hangs on: the prize, or the round if the prizes are all alike."""
    return prize if view.options.values == "ranked" else round_number + 1


def _tally(view: GoofspielView, rounds: tuple[Round, ...]) -> Array:
    counts = np.zeros((2, MOST_CARDS + 1, MOST_CARDS + 1))
    for number, played in enumerate(rounds):
        for opponent, seat in enumerate(_opponents(view)):
            counts[opponent, _cue(view, played.prize, number), played.bids[seat]] += 1
    return counts


def _forecast(seen: Array, cue: int, held: Array, cards: int) -> Array:
    """The chance of each card that the opponent still holds."""
    cues, bids = np.indices(seen.shape)
    offsets = np.bincount(((bids - cues) % cards).ravel(), seen.ravel())
    by_offset = offsets[(held - cue) % cards] / (offsets.sum() or 1)
    weights = seen[cue, held] + _OFFSET_WEIGHT * by_offset + _HUNCH_WEIGHT / (1 + abs(held - cue)) ** 2
    return np.asarray(weights / weights.sum())


@kernel
def _first_of_best_plan(gains: Array) -> int:
    """Give each prize a card of its own for the greatest total of `gains[prize, card]`. Returns the first prize's."""
    count = len(gains)
    best, first = np.zeros(1 << count), 0
    for held in range(1, 1 << count):
        best[held], cards = -1.0, held
        while cards:
            total = gains[count - size(held), lowest(cards)] + best[held ^ 1 << lowest(cards)]
            if total > best[held]:
                best[held], first = total, lowest(cards)
            cards = without_lowest(cards)
    return first
