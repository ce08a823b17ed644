"""A real server in a process of its own."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

PATIENCE = 240_000  # milliseconds: a game's first table waits for its kernels to compile


def await_opponent(kernels: Path, game: str) -> None:
    """Until the game's usual bot is compiled into this cache, for two minutes at most."""
    deadline = time.monotonic() + 120
    while not any(kernels.glob(f"kibitz.games.{game}.spec-*/opponent")):
        assert time.monotonic() < deadline, f"{game}'s opponent was never compiled"
        time.sleep(0.1)


class LiveServer:
    def __init__(self, home: Path, *flags: str) -> None:
        self.home, self._flags, self.port = home, flags, 0
        self.start()

    def start(self) -> None:
        """Again after a stop, it takes the same port."""
        command = [sys.executable, "-m", "kibitz", "serve", "--no-browser", "--port", str(self.port), *self._flags]
        environment = {**os.environ, "KIBITZ_HOME": str(self.home)}
        hears_hangups = None if sys.platform == "win32" else lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment, preexec_fn=hears_hangups
        )
        self.url, self.port = re.search(r"(http://\S+:(\d+))", self.process.stdout.readline()).groups()

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        self.process.send_signal(how)
        self.process.wait(PATIENCE / 1000)
        self.process.stdout.close()

    def __enter__(self) -> "LiveServer":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
