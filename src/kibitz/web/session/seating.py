"""How a table's seats change as people come and go."""

from collections.abc import Collection
from dataclasses import replace

from kibitz.core.errors import KibitzError
from kibitz.engine.spec import GameSpec
from kibitz.web.limits import Refusal
from kibitz.web.store.seats import GONE, Seat, Seats, bot_seat, person_seat


def is_waiting(seats: Seats) -> bool:
    return any(seat.vacant for seat in seats)


def changed(seats: Seats, number: int, seat: Seat) -> Seats:
    return (*seats[:number], seat, *seats[number + 1 :])


def joined(seats: Seats, holder: str, name: str) -> Seats:
    if not is_waiting(seats):
        raise Refusal(409, "Every seat at this table is taken. Ask for an invitation to a new one.")
    number = next(number for number, seat in enumerate(seats) if seat.vacant)
    newcomer = person_seat(number, name, holder)
    if newcomer.name.casefold() in (seat.name.casefold() for seat in seats):
        raise KibitzError(f"Someone here is called {newcomer.name} already. Add an initial, or choose another name.")
    return changed(seats, number, newcomer)


def filled(seats: Seats, bot: str) -> Seats:
    return tuple(bot_seat(number, bot) if seat.vacant else seat for number, seat in enumerate(seats))


def left(seats: Seats, number: int, stand_in: str | None) -> Seats:
    """Before the deal the seat falls vacant. After it the name stays, for the others' history."""
    return changed(seats, number, Seat() if is_waiting(seats) else replace(seats[number], holder=GONE, bot=stand_in))


def for_sequel(seats: Seats, spec: GameSpec, players: int, bots: Collection[str]) -> Seats:
    """The same people, in the same seats if the table is as large, and bots in the rest."""
    people = [replace(seat, bot=None) for seat in seats if seat.is_held]
    if len(people) > players:
        raise KibitzError(
            f"{spec.rules.title} seats {players}, and there are {len(people)} of you. Choose another game."
        )
    places = seats if len(seats) == players else [*people, *[Seat()] * (players - len(people))]
    return tuple(
        replace(seat, bot=None)
        if seat.is_held
        else bot_seat(number, str(seat.bot) if seat.bot in bots else spec.opponent)
        for number, seat in enumerate(places)
    )
