"""The process in which bots play, so that one that hangs or dies takes nothing with it.

It reads pickled orders from its parent on standard input, and sends pickled reports back.
"""

import pickle
import random
import signal
import sys
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from kibitz.api.bot_loader import is_built_in, make_bot
from kibitz.arena.fixtures import Fixture, Terms
from kibitz.core.errors import IllegalMove, KibitzError, describe, quoted
from kibitz.core.processes import end_with_parent, private_streams
from kibitz.engine.bots import Bot, Mixer
from kibitz.engine.game import Game
from kibitz.games import spec_of
from kibitz.protocol.host import EngineFault


class Ready(NamedTuple):
    learners: bool  # whether any bot observes finished games


class Refused(NamedTuple):
    reason: str


class Asking(NamedTuple):
    """A user's bot has the floor, so the parent starts its clock."""

    fixture: Fixture
    seat: int
    turns: list[tuple[int, str]]  # since the last report on this match


class Failed(NamedTuple):
    """The bot that was last asked."""

    problem: str


class Played(NamedTuple):
    fixture: Fixture
    scores: tuple[float, ...]
    winners: tuple[int, ...]
    record: dict[str, Any] | None
    luck: tuple[float, ...] = ()  # the part of each score that chance is reckoned to have given


Report = Ready | Refused | Asking | Failed | Played | None  # None: a user's bot has given the floor back
Send = Callable[[Report], None]


class _BotFault(Exception):
    pass


def play_block(terms: Terms, block: Sequence[Fixture], send: Send) -> None:
    first = block[0]
    random.seed(terms.seed_for("random", first))  # for bots that use the shared generators
    np.random.seed(random.getrandbits(32))
    bots = [
        make_bot(terms.entrants[entrant], terms.game, terms.seed_for("bot", first, chair))
        for chair, entrant in enumerate(first.lineup)
    ]
    for fixture in block:
        referee = _Referee(terms, fixture, send)
        game = referee.play([bots[fixture.chair_in(seat)] for seat in range(len(bots))])
        luck = tuple(np.sum(referee.luck, axis=0).tolist()) if referee.luck else ()
        send(Played(fixture, game.scores, game.winners, game.record() if terms.keep_records else None, luck))


class _Referee:
    def __init__(self, terms: Terms, fixture: Fixture, send: Send) -> None:
        self.game, self.fixture, self.send = terms.start(fixture), fixture, send
        self.trusted = [is_built_in(terms.entrants[entrant]) for entrant in fixture.seating]
        self.untold: list[tuple[int, str]] = []
        self.terms, self.luck = terms, list[Sequence[float]]()

    def play(self, bots: Sequence[Bot]) -> Game:
        game = self.game
        while not game.over:
            seat = game.to_move[0]
            move = self._ask(seat, bots[seat].choose)
            before = game.copy() if self.terms.less_luck else None
            try:
                game.play(seat, move)
            except IllegalMove as error:
                self._tell(seat)
                if move is None:
                    raise _BotFault("returned None. Its `choose` must return one of `view.moves`.") from None
                raise _BotFault(f"played {quoted(move)}, which is illegal: {error}") from None
            self.untold.append((seat, str(move)))
            if before:
                self._reckon_luck(before, bots[seat])
        for seat, player in enumerate(bots):
            if observe := getattr(player, "observe", None):
                self._ask(seat, observe)
        return game

    def _reckon_luck(self, before: Game, bot: Bot) -> None:
        """Only our own bots' word is taken for their mix: a false one would bias the result."""
        (seat, move), reckon = deque(self.game.turns(), maxlen=1)[0], spec_of(before.name).luck
        mix = bot.probabilities(before.view(seat)) if self.trusted[seat] and isinstance(bot, Mixer) else {move: 1.0}
        assert reckon
        self.luck.append(
            reckon(before, self.game, move, mix, self.terms.seed_for("luck", self.fixture, len(self.luck)))
        )

    def _ask(self, seat: int, method: Callable[[Any], Any]) -> Any:
        if not self.trusted[seat]:
            self._tell(seat)
        try:
            answer = method(self.game.view(seat))
        except (Exception, SystemExit) as error:
            self._tell(seat)
            raise _BotFault(error.problem if isinstance(error, EngineFault) else f"raised {describe(error)}") from error
        if not self.trusted[seat]:
            self.send(None)
        return answer

    def _tell(self, seat: int) -> None:
        self.send(Asking(self.fixture, seat, self.untold))
        self.untold = []


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and decides
    end_with_parent()
    orders, reports = private_streams()

    def send(report: Report) -> None:
        pickle.dump(report, reports)
        reports.flush()

    try:
        sys.path[:] = pickle.load(orders)
        terms: Terms = pickle.load(orders)
        ready = Ready(sum(hasattr(make_bot(entrant, terms.game, 0), "observe") for entrant in terms.entrants) > 0)
        while True:
            send(ready)
            play_block(terms, pickle.load(orders), send)
    except _BotFault as failure:
        send(Failed(str(failure)))
    except KibitzError as error:
        send(Refused(str(error)))
    except (EOFError, OSError):
        pass  # the parent has gone
