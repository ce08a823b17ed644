"""The checks that every request passes first: its Host, its Origin, its rate and its size."""

import ipaddress
from collections.abc import Collection
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kibitz.core.errors import quoted
from kibitz.web.limits import LARGEST_BODY, REQUEST_BURST, REQUESTS_A_SECOND, Allowance, Refusal

_ADDRESSES_REMEMBERED = 4096
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a table's address is its invitation
    "Cache-Control": "no-cache",  # or an upgrade would leave old modules beside new ones
}


class Guard:
    """`names` are the host names to answer to, besides localhost and bare addresses."""

    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self._app, self._names = app, {"localhost", *(name.lower() for name in names)}
        self._allowance = lru_cache(_ADDRESSES_REMEMBERED)(lambda _: Allowance(REQUESTS_A_SECOND, REQUEST_BURST))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            if scope["type"] != "lifespan":
                self._check(scope)
        except Refusal as refusal:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await JSONResponse({"error": str(refusal)}, refusal.status)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    def _check(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            raise Refusal(403, f"This server does not answer to {quoted(host)}. Start it with --allow-host NAME.")
        if headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            raise Refusal(403, "Another site may not use this table. Open it at its own address.")
        if scope["path"].startswith("/api/"):
            if headers.get("sec-fetch-site") in ("cross-site", "same-site"):  # a picture's GET has no Origin
                raise Refusal(403, "Another site may not use this table. Open it at its own address.")
            self._allowance(scope["client"][0]).spend()
        if "transfer-encoding" in headers:
            raise Refusal(411, "A request must state its length. Send a Content-Length.")
        if int(headers.get("content-length", 0)) > LARGEST_BODY:
            raise Refusal(413, f"That is too large: the limit is {LARGEST_BODY // 1024} KB.")

    def _is_ours(self, host: str) -> bool:
        """A bare address is always safe: to pass for this server, another site needs a name that it controls."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
