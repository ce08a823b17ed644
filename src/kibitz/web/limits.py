"""How much the network may ask of the server. docs/table.md states each figure."""

import time

from kibitz.core.errors import KibitzError

LARGEST_BODY = 256 * 1024  # a record of some three hundred deals of Hearts
LARGEST_MESSAGE = 1024
LARGEST_DATABASE = 2**30
LONGEST_NAME = 24
LONGEST_REVIEW = 300  # moves in one deal
MOST_MISSED_RESULTS = 5  # shown to someone who comes back
LONGEST_ANSWER = 500  # characters, in one field of a position for the coach
LONGEST_LINK = 300  # characters, in a QR code
LINK_SECONDS = 600  # for which a link to a profile works
LONGEST_STUDY = 10  # seconds of reviewing, for one request
MOST_TABLES_STUDIED = 200  # a browser's latest
MOST_OPEN_TABLES = 500
MOST_CONNECTIONS = 4  # open on one seat at once
MOST_JOBS = 32  # of the coach's and the solver's, running or waiting in one lane
REQUESTS_A_SECOND, REQUEST_BURST = 50, 500  # from one address, which a whole class may share
MESSAGES_A_SECOND, MESSAGE_BURST = 20, 100  # on one websocket


class Refusal(KibitzError):
    """A request that fails for some other reason than bad input, with the HTTP status that says which."""

    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


class Allowance:
    """A token bucket."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._when = burst, time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left, self._when = min(self._burst, self._left + (now - self._when) * self._rate), now
        if self._left < 1:
            raise Refusal(429, f"That is too fast: the limit is {self._rate} a second. Wait a moment.")
        self._left -= 1
