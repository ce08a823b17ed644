"""Hosts, origins and the stated limits."""

import asyncio
import json
import socket
import time
from contextlib import closing

import httpx
import psutil
import pytest
from starlette.responses import Response
from websockets.exceptions import ConnectionClosed, InvalidStatus

import kibitz
from kibitz.engine.records import save_record
from kibitz.web import guard, limits
from kibitz.web.limits import Allowance, Refusal
from kibitz.web.server import Server, _listen
from kibitz.web.session.workers import Workers


def test_it_listens_on_loopback_alone(server):
    listening = [each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1", "Origin": "http://[::1]:1"}, 200),
        ({"Host": "cards.example"}, 403),
        ({"Host": "127.0.0.1.cards.example"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://cards.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_host_and_origin_must_be_its_own(client, headers, status):
    assert client.get("/api/tables", headers=headers).status_code == status


def test_a_websocket_from_another_origin_is_refused_even_with_the_token(sitter):
    player = sitter().open("goofspiel")
    with pytest.raises(InvalidStatus, match="403"):
        player.connect(player.table, origin="http://cards.example")


def test_a_record_is_never_taken_for_the_name_of_a_file(client, tmp_path):
    save_record(kibitz.new("goofspiel").record(), file := tmp_path / "game.json")
    for body in str(file), json.dumps(str(file)):
        assert client.post("/api/records", content=body).status_code == 400


def test_a_large_body_is_refused(client):
    assert client.post("/api/records", content=b" " * (limits.LARGEST_BODY + 1)).status_code == 413
    assert client.post("/api/records", content=iter([b"{}"])).status_code == 411


def test_a_large_message_closes_the_socket(sitter):
    with pytest.raises(ConnectionClosed, match="1009"):
        sitter().open("goofspiel").ask("move", move="1" + " " * limits.LARGEST_MESSAGE)


@pytest.mark.parametrize("text", ["", "[" * 1000, "7", b"\xff", '{"do": "move", "move": 7, "ticket": "0.0"}'])
def test_nonsense_is_refused_and_play_goes_on(sitter, text):
    player = sitter().open("goofspiel")
    player.socket.send(text)
    while (message := player.hear())["type"] == "table":
        pass
    assert message["type"] == "refused"
    player.move()


def test_a_flood_of_messages_is_turned_away(sitter):
    player = sitter().open("goofspiel")

    def flood():
        for _ in range(50 * limits.MESSAGE_BURST):
            player.socket.send('{"do": "carry on"}')
        while True:
            player.hear()

    with pytest.raises(ConnectionClosed, match="4000"):
        flood()


def test_a_flood_of_requests_is_refused(monkeypatch):
    async def flood():
        transport = httpx.ASGITransport(guard.Guard(Response(), []))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as http:
            return [(await http.get("/api/tables")).status_code for _ in range(limits.REQUEST_BURST + 1)]

    monkeypatch.setattr(guard, "REQUESTS_A_SECOND", 0)  # so that a slow machine earns nothing back
    assert asyncio.run(flood()) == [200] * limits.REQUEST_BURST + [429]


def test_an_allowance_refills_at_its_rate(monkeypatch):
    monkeypatch.setattr(time, "monotonic", iter([0, 0, 0, 0.4, 0.5]).__next__)
    allowance = Allowance(rate=2, burst=2)
    allowance.spend()
    allowance.spend()
    with pytest.raises(Refusal, match="2 a second"):
        allowance.spend()
    allowance.spend()


def test_a_seat_has_only_so_many_windows(sitter):
    player = sitter().open("goofspiel")
    answers = [json.loads(player.connect(player.table).recv())["type"] for _ in range(limits.MOST_CONNECTIONS)]
    assert answers == ["table"] * (limits.MOST_CONNECTIONS - 1) + ["turned away"]


def test_a_full_lane_refuses_at_once_and_delays_no_other():
    async def crowd(workers):
        sleepers = [asyncio.create_task(workers.run("slow", time.sleep, 600)) for _ in range(limits.MOST_JOBS)]
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="busy"):
            await workers.run("slow", abs, -1)
        assert await workers.run("other", abs, -1) == 1
        assert not any(sleeper.done() for sleeper in sleepers)
        workers.close()
        assert all(isinstance(end, Refusal) for end in await asyncio.gather(*sleepers, return_exceptions=True))

    with closing(Workers()) as workers:
        asyncio.run(crowd(workers))


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(kibitz.KibitzError, match="in use"):
        Server("127.0.0.1", taken.getsockname()[1], [])


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="it needs IPv6")
def test_listening_on_every_ipv6_address_lets_in_the_ipv4_one_that_friends_are_shown():
    with _listen("::", [0]) as listener, socket.create_connection(("127.0.0.1", listener.getsockname()[1])) as friend:
        assert listener.accept()[1][1] == friend.getsockname()[1]
