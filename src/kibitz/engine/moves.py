"""What a player does, and what the table sees happen."""

from typing import Any, NamedTuple, Self

from kibitz.core.cards import Card


class Move(str):
    """A move is its own text, such as `discard 7H`, with the parts at hand."""

    __slots__ = ("amount", "cards", "verb")
    verb: str
    cards: tuple[Card, ...]
    amount: int | None

    def __new__(cls, verb: str, cards: tuple[Card, ...] = (), amount: int | None = None, spoken: bool = True) -> Self:
        """A verb that is not `spoken` stays out of the text, as in `QS` and `7`."""
        words = (*([verb] if spoken else []), *cards, *([] if amount is None else [amount]))
        move = super().__new__(cls, " ".join(map(str, words)))
        for name, part in ("verb", verb), ("cards", cards), ("amount", amount):
            object.__setattr__(move, name, part)
        return move

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A move cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.verb, self.cards, self.amount, self.startswith(self.verb))


class Event(NamedTuple):
    """Something that the whole table saw. A hidden part of a move, such as a card drawn, is never in one."""

    seat: int
    verb: str
    cards: tuple[Card, ...] = ()
    amount: float | None = None


Turn = tuple[int, Move]
