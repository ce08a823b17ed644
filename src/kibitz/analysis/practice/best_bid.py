"""Goofspiel: what is the best bid in a short ending?"""

from random import Random

from kibitz.analysis.practice.question import Puzzle, Question, Row
from kibitz.core.errors import listed
from kibitz.games.goofspiel.rules.options import MOST_CARDS
from kibitz.goofspiel import analyse

_HAND_SIZES = (2, 3, 3, 4)
_CLEAR_LEAD = 0.5  # points by which the answer must beat every other bid


def ask(random: Random) -> Question:
    """Most positions call for a mix of bids, so it deals until one has a single right answer."""
    size = random.choice(_HAND_SIZES)
    while True:
        mine, theirs, (upcard, *prizes) = (random.sample(range(1, MOST_CARDS + 1), size) for _ in range(3))
        if found := question_on(sorted(mine), sorted(theirs), upcard, sorted(prizes)):
            return found


def question_on(mine: list[int], theirs: list[int], upcard: int, prizes: list[int]) -> Question | None:
    worth = analyse(mine, theirs, upcard, prizes).bids
    best, *others = sorted(worth, key=lambda bid: -worth[bid])
    if worth[best] - worth[others[0]] < _CLEAR_LEAD:
        return None
    rows = (
        Row("On offer", [upcard], "S"),
        Row("To come, in any order", prizes, "S"),
        Row("Their hand", theirs, "D"),
        Row("Your hand", mine, "H"),
    )
    puzzle = Puzzle("Play for the widest margin. A tied prize goes to nobody. What do you bid?", rows, "card")
    rest = listed([f"{_signed(worth[bid])} for the {bid}" for bid in others], "and")
    reason = f"Against best play, the {best} is worth {_signed(worth[best])} points from here on. Compare {rest}."
    position = {"mine": mine, "theirs": theirs, "upcard": upcard, "prizes": prizes}
    return Question(puzzle, (str(best),), reason, position=position)


def _signed(points: float) -> str:
    return f"{points:+z.1f}".replace("-", "−")
