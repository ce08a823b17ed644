"""Listening on a port, and serving the application there."""

import errno
import ipaddress
import logging
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

import psutil
import uvicorn

from kibitz.core.errors import KibitzError, quoted
from kibitz.web.app import make_app
from kibitz.web.limits import LARGEST_MESSAGE
from kibitz.web.session.guests import Guests
from kibitz.web.store.database import database_file
from kibitz.web.store.ownership import Ownership

USUAL_PORTS = range(8491, 8511)
_SECONDS_TO_CLOSE = 1
_PING_SECONDS = 4
_IDLE_SECONDS = 75  # longer than most clients keep a connection, so that none is closed as a request sets out
_THREAD_SLICE = 0.0005  # a move changes threads many times, and each may wait this long behind a game being loaded


class Server:
    """It listens from the moment that it is made, so a browser may be sent to `url` before `run` is called."""

    def __init__(self, host: str, port: int | None, names: Sequence[str], bots: Sequence[str] = ()) -> None:
        self._ownership, guests = Ownership(database_file()), Guests(bots)
        self._listener = _listen(host, USUAL_PORTS if port is None else [port])
        bound, port = self._listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.url = _url("localhost" if address.is_unspecified else bound, port)
        outside = _network_address() if address.is_unspecified else None if address.is_loopback else bound
        self.shared_url = outside and _url(outside, port)
        machine = socket.gethostname()
        own_names = [] if address.is_loopback else [machine, f"{machine}.local"]
        self._app = make_app([host, *names, *own_names], self.shared_url, guests)
        self._ownership.announce(self.url)

    def run(self) -> None:
        settings = uvicorn.Config(
            self._app,
            log_level="warning",
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=2 * _PING_SECONDS,
            ws_per_message_deflate=False,
            timeout_keep_alive=_IDLE_SECONDS,
            proxy_headers=False,
            timeout_graceful_shutdown=_SECONDS_TO_CLOSE,
        )
        sys.setswitchinterval(_THREAD_SLICE)
        with suppress(KeyboardInterrupt):
            _Uvicorn(settings).run([self._listener])


class _Uvicorn(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logging.disable(logging.ERROR)  # or each hint and review that is cut short would print a traceback
        await super().shutdown(sockets)


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            listener = socket.create_server(
                (host, port), family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
            )
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise KibitzError(f"Cannot listen on {quoted(host)}, port {port}. Check --host and --port.") from error
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio leaves a socket like ours alone
            return listener
    raise KibitzError(f"Port {ports[0]} is in use. Choose another with --port.")


def _url(host: str, port: int | None) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_address() -> str | None:
    """This machine's address as its neighbours know it. Home routers hand out 192.168, so that is the best guess."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    cards = (addresses for name, addresses in psutil.net_if_addrs().items() if name in running)
    found = [each.address for addresses in cards for each in addresses if each.family == socket.AF_INET]
    outward = [address for address in found if not address.startswith(("127.", "169.254."))]
    return min(outward, key=lambda address: not address.startswith("192.168."), default=None)
