"""Gin Rummy: how much deadwood does a hand hold?"""

from random import Random

from kibitz.analysis.practice.question import Puzzle, Question, Row
from kibitz.core.cards import DECK, RANKS, Card
from kibitz.games.gin.rules.options import HAND_SIZE
from kibitz.games.gin.rules.view import best_spread
from kibitz.gin import deadwood

_RANKS_DEALT = 6  # from so few ranks, melds are common and often compete for a card


def ask(random: Random) -> Question:
    lowest = random.randint(0, len(RANKS) - _RANKS_DEALT)
    deck = [card for card in DECK if 0 <= _ace_low(card) - lowest < _RANKS_DEALT]
    while True:
        hand = tuple(sorted(random.sample(deck, HAND_SIZE), key=lambda card: (card.suit, _ace_low(card))))
        if best_spread(hand).melds:
            return question_on(hand)


def question_on(hand: tuple[Card, ...]) -> Question:
    melds, _, loose, count = best_spread(hand)
    puzzle = Puzzle("Meld this hand as well as it can be. How much deadwood is left?", (Row("Hand", hand),), "number")
    working = [Row("Set" if meld[0].rank == meld[1].rank else "Run", meld) for meld in melds]
    if not loose:
        return Question(puzzle, ("0",), "Every card is in a meld: that is gin.", tuple(working))
    pips = " + ".join(str(deadwood([card])) for card in loose)
    reason = f"The best melds leave {pips}{f' = {count}' if loose[1:] else ''}."
    return Question(puzzle, (str(count),), reason, (*working, Row("Deadwood", loose)))


def _ace_low(card: Card) -> int:
    return (card.rank + 1) % len(RANKS)
