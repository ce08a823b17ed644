"""Who sits where, and the token by which a browser holds its seats."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from kibitz.core.errors import KibitzError, counted, printable, unknown
from kibitz.engine.game import Game
from kibitz.games import spec_of
from kibitz.web.limits import LONGEST_NAME

ME, FRIEND = "me", "friend"
GONE = "gone"  # in place of the holder of a seat that was given up for good

_BIRDS = ("Curlew", "Lapwing", "Heron", "Plover", "Wren", "Magpie", "Finch", "Raven")  # a Kiebitz is a lapwing


@dataclass(frozen=True, slots=True)
class Seat:
    """With neither holder nor bot it waits for a friend. With both, the bot stands in until the holder returns."""

    name: str = ""
    holder: str | None = None  # the hash of a browser's token
    bot: str | None = None

    @property
    def vacant(self) -> bool:
        return not (self.holder or self.bot)

    @property
    def is_held(self) -> bool:
        return self.holder not in (None, GONE)

    def shown(self) -> dict[str, object]:
        """What the others at the table may know."""
        return {"name": self.name, "bot": self.bot, "person": bool(self.holder)}


Seats = tuple[Seat, ...]


def bot_seat(number: int, bot: str) -> Seat:
    return Seat(_BIRDS[number % len(_BIRDS)], bot=bot)


def person_seat(number: int, name: str, holder: str) -> Seat:
    return Seat(tidy_name(name) or f"Player {number + 1}", holder)


def tidy_name(name: str) -> str:
    tidy = " ".join(printable(name).split())
    if len(tidy) > LONGEST_NAME:
        raise KibitzError(f"A name may have {LONGEST_NAME} characters at most. Choose a shorter one.")
    if tidy.casefold() == "you":
        raise KibitzError('Every screen calls its own player "You". Choose another name.')
    return tidy


def read_seats(game: Game, bots: Collection[str], wanted: Sequence[str], name: str, holder: str) -> Seats:
    """Each of `wanted` is ME, FRIEND or one of the `bots`. Nothing else is read, so no request can name a file."""
    if len(wanted) != game.players or wanted.count(ME) != 1:
        raise KibitzError(f'This game has {counted(game.players, "seat")}. Say who takes each, with "{ME}" in one.')

    def seat(number: int, who: str) -> Seat:
        if who == ME:
            return person_seat(number, name, holder)
        if who != FRIEND and who not in bots:
            raise unknown("bot", who, bots, spec_of(game.name).rules.title)
        return Seat() if who == FRIEND else bot_seat(number, who)

    return tuple(seat(number, who) for number, who in enumerate(wanted))


def renamed(seats: Seats, names: Sequence[object]) -> Seats:
    if len(names) != len(seats) or not all(isinstance(name, str) for name in names):
        raise KibitzError('This record is damaged: "names" must have a name for each seat. Use a complete copy.')
    return tuple(replace(seat, name=tidy_name(str(name)) or seat.name) for seat, name in zip(seats, names, strict=True))


def seat_of(seats: Seats, holder: str) -> int | None:
    return next((number for number, seat in enumerate(seats) if seat.holder == holder), None)
