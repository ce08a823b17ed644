"""The engine's side of the protocol: any bot that has a name here, served on standard input and output."""

import random
import traceback
from contextlib import suppress
from typing import Any

import numpy as np

from kibitz.api.bot_loader import make_bot
from kibitz.api.matches import new
from kibitz.core.errors import KibitzError, describe, quoted
from kibitz.core.processes import end_with_parent, private_streams
from kibitz.games import spec_of
from kibitz.protocol.messages import VERSION, Message, read_view, receive, send


def serve_engine(entrant: str) -> None:
    """Until the input ends. Every line gets one in reply."""
    end_with_parent()
    (orders, replies), server = private_streams(), _Server(entrant)
    with suppress(EOFError, BrokenPipeError):
        while True:
            try:
                reply = server.answer(receive(orders))
            except KibitzError as error:
                if error.__cause__:
                    traceback.print_exception(error.__cause__)
                reply = {"error": str(error)}
            send(replies, reply)


class _Server:
    def __init__(self, entrant: str) -> None:
        self._entrant, self._game = entrant, ""
        self._bot: Any = None

    def answer(self, message: Message) -> Message:
        match message:
            case {"type": "hello", "game": str(game)} if isinstance(seed := message.get("seed", 0), int):
                return self._greeting(message.get("protocol"), game, seed)
            case {"type": "choose" | "observe"} if not self._bot:
                raise KibitzError("Send a hello first.")
            case {"type": "choose", "view": dict(view)} if view.get("moves"):
                if (move := self._ask("choose", view)) is None:
                    raise KibitzError("returned None. Its `choose` must return one of `view.moves`.")
                return {"move": str(move)}
            case {"type": "observe", "view": dict(view)}:
                self._ask("observe", view)
                return {}
        raise KibitzError("Send a hello with a game, a choose with a view that has moves, or an observe with a view.")

    def _greeting(self, protocol: object, game: str, seed: int) -> Message:
        if protocol != VERSION:
            raise KibitzError(f"This engine speaks protocol {VERSION}, not {quoted(protocol)}.")
        self._bot, opening = None, new(game, seed=0)
        opening.view(0).to_dict()  # loads the game's kernels now, and not on the clock of the first move
        random.seed(seed)  # for bots that use the shared generators
        np.random.seed(random.getrandbits(32))
        self._game, self._bot = opening.name, make_bot(self._entrant, opening.name, seed)
        return {"protocol": VERSION, "name": self._entrant, "observes": hasattr(self._bot, "observe")}

    def _ask(self, method: str, written: Message) -> object:
        view = read_view(spec_of(self._game).rules, written)
        try:
            return getattr(self._bot, method, lambda _: None)(view)
        except (Exception, SystemExit) as error:
            raise KibitzError(f"raised {describe(error)}") from error
