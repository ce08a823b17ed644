"""The host's side: starting an engine, asking it for moves, and holding it to a clock and a memory limit."""

import shlex
import subprocess
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from io import BufferedReader
from typing import Any, BinaryIO, cast

from kibitz.core.errors import KibitzError, quoted
from kibitz.core.processes import end, family, how_it_ended, memory_used, python, started
from kibitz.engine.view import View
from kibitz.protocol.messages import VERSION, Message, receive, send, written

COMMAND = "cmd:"
UNLIMITED = float("inf")
SECONDS_TO_START = 60
_TICK = 0.05  # seconds between looks at the clock and the memory
_CHUNK, _CHUNKS_KEPT = 4096, 64  # of what it prints
_LONGEST_LOG = 4000  # characters


class EngineFault(KibitzError):
    """`problem` goes after the bot's name."""

    def __init__(self, problem: str) -> None:
        super().__init__(f"The engine {problem.rstrip('.')}.")
        self.problem = problem


def command_for(bot: str) -> str | Sequence[str]:
    """`cmd:COMMAND` is run as it is, with no shell. Any other bot is served by `kibitz engine`."""
    if not bot.lower().startswith(COMMAND):
        return python("-m", "kibitz", "engine", "--", bot)
    line = bot[len(COMMAND) :].strip()
    with suppress(ValueError):
        if line:
            return line if sys.platform == "win32" else shlex.split(line)
    raise KibitzError(f"{quoted(bot)} is not a command. Write one as in cmd:node bot.js, with its quotes closed.")


class Engine:
    """A fault that leaves it in doubt also ends it. Its standard error is ours, unless it `keeps_log`."""

    def __init__(self, bot: str, memory_limit: float = UNLIMITED, keeps_log: bool = False) -> None:
        try:
            self._process = started(command_for(bot), subprocess.PIPE if keeps_log else None)
        except (OSError, ValueError) as error:
            raise EngineFault(f"cannot be started by {quoted(bot)}: {getattr(error, 'strerror', error)}") from None
        self.observes, self._memory_limit, self._family = False, memory_limit, family(self._process)
        self._courier, self._printed = ThreadPoolExecutor(1), deque[bytes](maxlen=_CHUNKS_KEPT)
        self.close = weakref.finalize(self, end, self._process)
        if keeps_log:
            threading.Thread(target=_drain, args=(self._process.stderr, self._printed), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return self.close.alive

    def greet(self, game: str, seed: int, seconds: float = SECONDS_TO_START) -> None:
        """From now on it is a fresh bot."""
        reply = self._ask({"type": "hello", "protocol": VERSION, "game": game, "seed": seed % 2**32}, seconds)
        if reply.get("protocol") != VERSION:
            raise self._fatal(f'must answer hello with {{"protocol": {VERSION}}}')
        self.observes, self._family = reply.get("observes") is True, family(self._process)

    def choose(self, view: View[Any], seconds: float = UNLIMITED) -> str:
        move = self._ask({"type": "choose", "view": written(view)}, seconds).get("move")
        if not isinstance(move, str | int):
            raise EngineFault('must answer with {"move": ...}, giving one of the view\'s moves')
        return str(move)

    def observe(self, view: View[Any], seconds: float = UNLIMITED) -> None:
        if self.observes:
            self._ask({"type": "observe", "view": written(view)}, seconds)

    def printed(self) -> str:
        """The end of what it has printed since this was last asked."""
        time.sleep(_TICK / 10)  # for the thread that reads it
        chunks = [self._printed.popleft() for _ in range(len(self._printed))]
        return b"".join(chunks).decode(errors="replace")[-_LONGEST_LOG:]

    def _ask(self, message: Message, seconds: float) -> Message:
        exchange, deadline = self._courier.submit(self._exchange, message), time.monotonic() + seconds
        try:
            reply = self._awaited(exchange, deadline)
        except TimeoutError:
            raise self._fatal(f"took more than {seconds:g} s") from None
        except MemoryError:
            raise self._fatal(f"used more than {self._memory_limit / 2**20:,.0f} MB of memory") from None
        except (EOFError, OSError, ValueError):
            with suppress(subprocess.TimeoutExpired):
                raise self._fatal(how_it_ended(self._process.wait(1))) from None
            raise self._fatal("closed its standard input or output") from None
        except KibitzError as error:
            raise self._fatal(f"broke the protocol: {error} Print anything else to standard error") from None
        except KeyboardInterrupt:
            self.close()
            raise
        if "error" in reply:
            raise EngineFault(str(reply["error"])[:_LONGEST_LOG])
        return reply

    def _awaited(self, exchange: Future[Message], deadline: float) -> Message:
        while True:
            is_done = bool(wait([exchange], min(_TICK, max(0, deadline - time.monotonic()))).done)
            if self._memory_limit < UNLIMITED:
                self._family = self._family if is_done else family(self._process)
                if memory_used(self._family) > self._memory_limit:
                    raise MemoryError
            if is_done:
                return exchange.result()
            if time.monotonic() >= deadline:
                raise TimeoutError

    def _exchange(self, message: Message) -> Message:
        """In a thread, since even the write waits for ever if the engine has stopped reading."""
        send(cast(BinaryIO, self._process.stdin), message)
        return receive(cast(BinaryIO, self._process.stdout))

    def _fatal(self, problem: str) -> EngineFault:
        self.close()
        return EngineFault(problem)


def _drain(stream: BufferedReader, kept: deque[bytes]) -> None:
    with stream:
        while chunk := stream.read1(_CHUNK):
            kept.append(chunk)


class CommandBot:
    """`cmd:COMMAND` as a bot. Its process lasts as long as it does."""

    def __init__(self, bot: str, game: str, seed: int) -> None:
        engine = Engine(bot)
        engine.greet(game, seed)
        self.choose, self.observe = engine.choose, engine.observe
