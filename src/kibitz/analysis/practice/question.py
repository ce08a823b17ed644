"""What a practice question holds, and how an answer is marked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from kibitz.core.errors import KibitzError, listed, quoted
from kibitz.engine.option_types import Whole

_NUMBER = Whole(0, 999)


class Row(NamedTuple):
    label: str
    cards: Sequence[int]
    suit: str | None = None  # for Goofspiel, whose cards are numbers


@dataclass(frozen=True)
class Puzzle:
    """All that is shown before the answer. Cards are picked from the last row."""

    prompt: str
    rows: tuple[Row, ...]
    form: Literal["choice", "number", "card", "cards"]
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    puzzle: Puzzle
    answer: tuple[str, ...]
    reason: str
    working: tuple[Row, ...] = ()  # the cards laid out again to show the answer
    position: Mapping[str, object] = field(default_factory=dict)  # for the Goofspiel explorer
    objections: Mapping[str, str] = field(default_factory=dict)  # to wrong picks, where each has its own

    def reason_for(self, given: Sequence[str]) -> str:
        """It speaks of the mistake that was made: a wrong pick, or else a right one left out."""
        missed = [each for each in self.answer if each not in given]
        omission = f"You could also play {listed(missed, 'or')}. " if missed and self.puzzle.form == "cards" else ""
        return next((self.objections[each] for each in given if each in self.objections), omission + self.reason)

    def is_right(self, given: Sequence[str]) -> bool:
        if self.puzzle.form == "number":
            return (str(_NUMBER.read_as("answer", " ".join(given))),) == self.answer
        offered = self.puzzle.choices or tuple(map(str, self.puzzle.rows[-1].cards))
        for each in given:
            if each not in offered:
                raise KibitzError(f"{quoted(each)} is not on offer. Choose from {listed(offered, 'and')}.")
        return set(given) == set(self.answer)


class Drill(NamedTuple):
    title: str
    game: str
    ask: Callable[[Random], Question]
