"""What opponents bid for each prize, the plan that beats it, and the bot that goes by that plan alone."""

from collections.abc import Sequence

import numpy as np

from kibitz.ai.stats import expectation
from kibitz.core.bits import lowest, size, without_lowest
from kibitz.core.jit import Array, kernel
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.goofspiel.rules.kernels import NO_BID
from kibitz.games.goofspiel.rules.options import MOST_CARDS, MOST_PLAYERS
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielResult, GoofspielView, Round

# One bid for a prize is strong evidence about that prize, and weaker evidence that the same offset holds for others.
_OFFSET_WEIGHT = 0.1
_HUNCH_WEIGHT = 0.003  # before any evidence: people bid about the prize's own value
MEMORY = 0.95  # what is left of older evidence after each game, so that a change of habit is noticed


def no_habits(opponents: int = MOST_PLAYERS - 1) -> Array:
    """[opponent, cue, bid]: how often it has been seen."""
    return np.zeros((opponents, MOST_CARDS + 1, MOST_CARDS + 1))


class OneHigher(Player[GoofspielView]):
    def __init__(self, seed: int, effort: float = 1.0, without: frozenset[str] = frozenset()) -> None:
        super().__init__(seed, effort, without)
        self.habits = no_habits()
        self._last_learned: object = None

    def observe(self, view: GoofspielView) -> None:
        """Learn from the last finished game, once."""
        result = view.standing.last_deal
        if isinstance(result, GoofspielResult) and result is not self._last_learned:
            self.habits = MEMORY * self.habits + tally(view, result.rounds)
            self._last_learned = result

    def choose(self, view: GoofspielView) -> Move:
        self.observe(view)
        return BIDS[view.hand[int(plan_values(view, self.habits + tally(view, view.rounds)).argmax())]]


def opponents(view: GoofspielView) -> list[int]:
    return [(view.seat + step) % view.players for step in range(1, view.players)]


def _cue(view: GoofspielView, prize: int, round_number: int) -> int:
    """What a habit hangs on: the prize's rank, or the round if the prizes are all alike."""
    return round_number + 1 if view.options.values == "equal" else view.options.rank_of(prize)


def tally(view: GoofspielView, rounds: Sequence[Round]) -> Array:
    counts = no_habits()
    for number, played in enumerate(rounds):
        for opponent, seat in enumerate(opponents(view)):
            counts[opponent, _cue(view, played.prize, number), played.bids[seat]] += played.bids[seat] != NO_BID
    return counts


def forecasts(view: GoofspielView, habits: Array, rounds_on: int = 0) -> list[tuple[Array, Array]]:
    """For each opponent, the cards that it may hold, and its chance of bidding each for a prize so many rounds on."""
    cue = _cue(view, (view.upcard or 0, *view.prizes)[rounds_on], len(view.rounds) + rounds_on)
    hands = (np.array(view.hands[seat] or view.options.hands[seat]) for seat in opponents(view))
    return [(held, _forecast(seen, cue, held, view.options.cards)) for seen, held in zip(habits, hands, strict=False)]


def plan_values(view: GoofspielView, habits: Array, now: list[tuple[Array, Array]] | None = None) -> Array:
    """For each card, the margin of bidding it now and giving each later prize its best card, if the habits hold.

    `now` is a better forecast of this round's bids, if there is one.
    """
    prizes, hand = ((view.upcard or 0) + view.pot, *view.prizes), np.array(view.hand)
    gains = np.zeros((len(prizes), len(hand)))
    for place, prize in enumerate(prizes):
        beaten, unbeaten = np.ones(len(hand)), np.ones(len(hand))
        for held, chances in now if now and not place else forecasts(view, habits, place):
            beaten *= expectation(chances, held[:, None] < hand)
            unbeaten *= expectation(chances, held[:, None] <= hand)
        gains[place] = prize * (beaten + unbeaten)
    return _best_plans(gains) - sum(prizes)


def _forecast(seen: Array, cue: int, held: Array, cards: int) -> Array:
    """The chance of each card that the opponent still holds."""
    cues, bids = np.indices(seen.shape)
    offsets = np.bincount(((bids - cues) % cards).ravel(), seen.ravel())
    by_offset = offsets[(held - cue) % cards] / (offsets.sum() or 1)
    weights = seen[cue, held] + _OFFSET_WEIGHT * by_offset + _HUNCH_WEIGHT / (1 + abs(held - cue)) ** 2
    return np.asarray(weights / weights.sum())


@kernel
def _best_plans(gains: Array) -> Array:
    """Give each prize a card of its own: the greatest total of `gains[prize, card]`, by the first prize's card."""
    count = len(gains)
    best, totals = np.zeros(1 << count), np.zeros(count)
    for held in range(1, 1 << count):
        cards = held
        while cards:
            totals[lowest(cards)] = gains[count - size(held), lowest(cards)] + best[held ^ 1 << lowest(cards)]
            best[held], cards = max(best[held], totals[lowest(cards)]), without_lowest(cards)
    return totals
