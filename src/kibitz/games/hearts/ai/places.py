"""The network knows four places at the table: its own, left, across and right.

With three players nobody is across. With five or six, the inputs of all who sit between left and right are added up.
"""

from kibitz.core.jit import Struct, borrowing

PLACES = 4
OWN, LEFT, ACROSS, RIGHT = range(PLACES)


@borrowing
def place_of(seats: int, step: int) -> int:
    """Of the seat so far to the left. A whole lap is one past the last place."""
    return step if step <= LEFT else max(ACROSS, PLACES - seats + step)


@borrowing
def step_to(seats: int, place: int) -> int:
    """The way to a seat that stands for the place."""
    return place if place <= LEFT else seats // 2 if place == ACROSS else seats - 1


@borrowing
def end_seat(features: Struct, start: int, seats: int, step: int) -> None:
    """After one seat's inputs, which began at `start`: go on to where the next seat's belong."""
    features.width = start + (features.width - start) * (place_of(seats, step + 1) - place_of(seats, step))
