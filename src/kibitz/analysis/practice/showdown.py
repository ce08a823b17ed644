"""Five-card draw: which of two hands wins?"""

from collections import Counter
from random import Random

import numpy as np

from kibitz.analysis.practice.question import Puzzle, Question, Row
from kibitz.core.cards import CARDS, DECK, RANK_NAMES, Card
from kibitz.games.poker.rules.hands.high import CATEGORY_SHIFT, HAND_SIZE
from kibitz.poker import poker_hand, strengths

_FIRST, _SECOND, _SHARED = "The first", "The second", "They share the pot"
_HANDS_DEALT = 20_000  # enough that four of a kind, one hand in 4,165, is nearly always among them


def ask(random: Random) -> Question:
    return question_on(*_close_hands(random))


def question_on(first: list[Card], second: list[Card]) -> Question:
    rows = Row("First hand", first), Row("Second hand", second)
    puzzle = Puzzle("Nothing is wild. Which hand wins?", rows, "choice", (_FIRST, _SECOND, _SHARED))
    if poker_hand(first) == poker_hand(second):
        return Question(puzzle, (_SHARED,), f"Each has {poker_hand(first)}, rank for rank. Suits never break a tie.")
    loser, winner = sorted((first, second), key=poker_hand)
    return Question(puzzle, (_FIRST if winner is first else _SECOND,), _why(winner, loser))


def _why(winner: list[Card], loser: list[Card]) -> str:
    better, worse = poker_hand(winner), poker_hand(loser)
    if better.name != worse.name:
        return f"The winner has {better}. The other hand has only {worse}."
    ranks = Counter(card.rank for card in winner), Counter(card.rank for card in loser)
    high, low = RANK_NAMES[max(ranks[0] - ranks[1])], RANK_NAMES[max(ranks[1] - ranks[0])]
    return f"Each has {better}, so the highest cards that differ decide: the {high} beats the {low}."


def _close_hands(random: Random) -> list[list[Card]]:
    """Two hands dealt at random would mostly be a pair against nothing. These are of any kind, and near each other."""
    shuffles = np.random.default_rng(random.getrandbits(64)).random((_HANDS_DEALT, len(DECK)))
    hands = shuffles.argpartition(HAND_SIZE)[:, :HAND_SIZE]
    strength = strengths(hands)
    kind = strength >> CATEGORY_SHIFT
    one = random.choice(np.flatnonzero(kind == random.choice(np.unique(kind).tolist())).tolist())
    rivals = np.flatnonzero(~np.isin(hands, hands[one]).any(axis=1))
    neighbours = np.abs(np.abs(kind - kind[one]) - 1)
    by_a_whisker = np.where(strength == strength[one], strength.max(), np.abs(strength - strength[one]))
    gap = random.choice([neighbours, neighbours, kind != kind[one], by_a_whisker, np.abs(strength - strength[one])])
    pair = random.sample([one, rivals[gap[rivals].argmin()]], 2)
    return [random.sample([CARDS[card] for card in sorted(hands[each])], HAND_SIZE) for each in pair]
