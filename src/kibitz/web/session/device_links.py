"""Codes that carry a profile to another device. Each works once and briefly, and none is ever stored."""

import secrets
import time

from kibitz.web.limits import LINK_SECONDS


class DeviceLinks:
    def __init__(self) -> None:
        self._tokens: dict[str, tuple[str, float]] = {}  # by code, the oldest first, with when each lapses

    def issue(self, token: str) -> str:
        while self._tokens and self._tokens[oldest := next(iter(self._tokens))][1] < time.monotonic():
            del self._tokens[oldest]
        self._tokens[code := secrets.token_urlsafe(16)] = token, time.monotonic() + LINK_SECONDS
        return code

    def redeem(self, code: str) -> str | None:
        token, lapses = self._tokens.pop(code, (None, 0))
        return token if time.monotonic() < lapses else None
