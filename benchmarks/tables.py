"""The table server under load, and how soon its first page is up.

python -m benchmarks.tables load [--tables 200] [--seconds 20]
python -m benchmarks.tables start
python -m benchmarks.tables first-use
"""

import asyncio
import json
import os
import random
import signal
import sqlite3
import statistics
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
import typer
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

from kibitz.games import GAMES
from tests.web.browsing import launch
from tests.web.serving import LiveServer, await_opponent
from tests.web.sitters import Sitter

THINKING_SECONDS = 1, 3  # a brisk player's, between seeing a position and moving
PROMPT = 0.1  # seconds

app = typer.Typer(add_completion=False)


class Crowd:
    """A person at each table, who plays any legal move against `textbook` bots and starts again when a match ends."""

    def __init__(self, url: str) -> None:
        self.url, self.waits = url, []
        self.acknowledged: defaultdict[str, list[str]] = defaultdict(list)

    async def play(self, tables: int, seconds: float) -> None:
        self._http = httpx.AsyncClient(base_url=self.url, timeout=None, trust_env=False)
        async with self._http:
            games = [list(GAMES)[number % len(GAMES)] for number in range(tables)]
            opened = [await self._open(game) for game in games]
            self._until = time.perf_counter() + seconds
            await asyncio.gather(*map(self._person, games, opened))

    async def _open(self, game: str) -> str:
        response = await self._http.post("/api/tables", json={"game": game, "others": "textbook"})
        return response.raise_for_status().json()["id"]

    async def _person(self, game: str, table: str) -> None:
        cookie = {"Cookie": f"kibitz={self._http.cookies['kibitz']}"}
        while time.perf_counter() < self._until:
            url = f"{self.url.replace('http', 'ws')}/api/tables/{table}/socket"
            async with connect(url, additional_headers=cookie, proxy=None, max_queue=None) as socket:
                await self._match(table, socket)
            table = await self._open(game)

    async def _match(self, table: str, socket) -> None:
        state = json.loads(await socket.recv())
        while not state["view"]["over"] and time.perf_counter() < self._until:
            if not state["view"]["moves"]:
                await socket.send('{"do": "carry on"}')
                while (state := json.loads(await socket.recv()))["type"] != "table":
                    pass
                continue
            await asyncio.sleep(random.uniform(*THINKING_SECONDS))
            move, sent = random.choice(state["view"]["moves"]), time.perf_counter()
            await socket.send(json.dumps({"do": "move", "move": move, "ticket": state["ticket"], "id": 1}))
            while (message := json.loads(await socket.recv())).get("id") != 1:
                state = message if message["type"] == "table" else state
            self.waits.append(time.perf_counter() - sent)
            assert message["type"] == "done", message
            self.acknowledged[table].append(move)

    def lost(self, home: Path) -> int:
        query = "SELECT move FROM moves WHERE table_id = ? AND seat = 0 ORDER BY turn"
        with closing(sqlite3.connect(home / "tables.sqlite")) as database:
            return sum(
                stored[place : place + 1] != [(move,)]
                for table, moves in self.acknowledged.items()
                for stored in [database.execute(query, [table]).fetchall()]
                for place, move in enumerate(moves)
            )


@app.command()
def load(tables: int = 200, seconds: float = 20) -> None:
    """Many tables at once. The server is then killed, and its database checked for every acknowledged move."""
    with TemporaryDirectory() as home, LiveServer(Path(home)) as server:
        crowd = Crowd(server.url)
        asyncio.run(crowd.play(tables, seconds))
        memory = psutil.Process(server.process.pid).memory_info().rss
        server.stop(signal.SIGKILL)
        lost = crowd.lost(Path(home))
    waits = crowd.waits
    median, slow = (1000 * statistics.quantiles(waits, n=100, method="inclusive")[place] for place in (49, 98))
    print(f"{tables} tables for {seconds:g} s: {len(waits):,} moves acknowledged, {lost} lost.")
    print(f"Median {median:.1f} ms, 99th percentile {slow:.1f} ms, slowest {1000 * max(waits):.1f} ms.")
    print(f"{sum(wait > PROMPT for wait in waits)} took over {1000 * PROMPT:g} ms. Server: {memory / 2**20:.0f} MB.")


@app.command()
def start(runs: int = 5) -> None:
    """From the command to the front page drawn, in a Chromium that is open already."""
    times = []
    with sync_playwright() as playwright, launch(playwright) as browser:
        for _ in range(runs):
            with TemporaryDirectory() as home, browser.new_page() as page:
                began = time.perf_counter()
                with LiveServer(Path(home)) as server:
                    page.goto(server.url)
                    page.get_by_role("button", name="Play Hearts").wait_for()
                    times.append(time.perf_counter() - began)
    print(f"The page is up in {statistics.median(times):.2f} s (from {min(times):.2f} to {max(times):.2f}).")


@app.command()
def first_use(choosing: float = 10) -> None:
    """For each game, with nothing compiled: the waits of a player who takes so many seconds to choose it."""
    for game in GAMES:
        with TemporaryDirectory() as home:
            os.environ["NUMBA_CACHE_DIR"] = str(Path(home, "kernels"))
            with LiveServer(Path(home)) as server, Sitter(server) as player:
                player.http.get("/api/games")
                time.sleep(choosing)
                dealt = _seconds(player.open, game, None)
                player.get()
                first = _seconds(player.await_turn) + _seconds(player.move) + _seconds(player.await_turn)
                quick, full = (_seconds(player.get, stage) for stage in ("/hint/quick", "/hint"))
                expert = first + quick + full + _seconds(await_opponent, Path(home, "kernels"), game)
        print(f"{game}: dealt in {dealt:.1f} s, second turn {first:.1f} s later", end="; ")
        print(f"hints in {quick:.1f} and {full:.1f} s; the expert took over within {expert:.0f} s of the deal")


def _seconds(step, *args) -> float:
    began = time.perf_counter()
    step(*args)
    return time.perf_counter() - began


if __name__ == "__main__":
    app()
