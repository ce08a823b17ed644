"""A bot that learns a player. Its memory of them is kept in their profile."""

from typing import Any, NamedTuple

from kibitz.engine.bots import Learner
from kibitz.engine.spec import GameSpec
from kibitz.web.store.database import Store
from kibitz.web.store.profiles import Profile
from kibitz.web.store.seats import Seats

_VERSION = 1  # of what a memory holds. One of another version is not read


class Pupil(NamedTuple):
    """The person at a table of two, and the bot's seat."""

    profile: Profile
    setting: str
    bot: str
    seat: int

    async def memory(self) -> dict[str, Any]:
        return dict((await self.profile.settings()).get(self.setting, {}))


def pupil_at(spec: GameSpec, seats: Seats, store: Store) -> Pupil | None:
    for seat, (own, other) in enumerate(zip(seats, reversed(seats), strict=True)):
        maker = spec.bots.get(own.bot or "")
        if (
            len(seats) == 2
            and isinstance(maker, type)
            and issubclass(maker, Learner)
            and other.is_held
            and not other.bot
        ):
            setting = f"{spec.rules.name} {own.bot} memory {_VERSION}"
            return Pupil(Profile(store, str(other.holder)), setting, str(own.bot), seat)
    return None
