"""One server for a database, backups, and damage."""

import asyncio
import json
import random
import signal
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

import kibitz
from kibitz.web.session.bot_service import BotService
from kibitz.web.session.guests import Guests
from kibitz.web.session.room import Room
from kibitz.web.store.database import Damaged, Store
from kibitz.web.store.safekeeping import back_up
from kibitz.web.store.seats import Seat
from tests.terminal import refusal, run_json, spawn
from tests.web.serving import LiveServer
from tests.web.sitters import Sitter


def stored_games(path):
    """Each table, replayed."""
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        games = {
            table: kibitz.load(json.loads(opening))
            for table, opening in database.execute("SELECT id, opening FROM tables")
        }
        for table, seat, move in database.execute("SELECT table_id, seat, move FROM moves ORDER BY table_id, turn"):
            games[table].play(seat, move)
    return games


def test_a_second_kibitz_points_to_the_first_and_a_backup_is_whole(server, sitter, tmp_path):
    second = spawn("serve", "--no-browser", KIBITZ_HOME=server.home)
    assert (second.returncode, server.url in second.stdout) == (0, True)
    (player := sitter().open("goofspiel")).move("7")
    found = run_json("backup", tmp_path / "copy.sqlite", KIBITZ_HOME=server.home)
    games = stored_games(tmp_path / "copy.sqlite")
    assert (len(games), (0, "7") in games[player.table].turns()) == (found["games"], True)
    assert "not an earlier backup" in refusal("backup", server.home / "tables.sqlite", KIBITZ_HOME=server.home)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of another process's files")
@pytest.mark.slow
def test_twenty_tables_lose_nothing_to_a_full_disk_a_kill_or_a_hangup(tmp_path):
    chance, database, progress = random.Random(1), tmp_path / "tables.sqlite", threading.Semaphore(0)
    acknowledged, refusals, stopping = {}, [], threading.Event()

    def play(player, seed):
        own = random.Random(seed)
        with suppress(ConnectionClosed):
            while not stopping.wait(0.06):  # within the limit on messages
                player.ask("carry on")
                if moves := player.view["moves"]:
                    refused = player.ask("move", move=(move := own.choice(moves)))
                    (refusals if refused else acknowledged[player.table]).append(refused or move)
                    progress.release()

    def let_them_play(moves):
        assert all(progress.acquire(timeout=60) for _ in range(moves))

    def check(path):
        known = {table: moves.copy() for table, moves in acknowledged.items()}
        if path != database:
            back_up(database, path)
        for table, game in stored_games(path).items():
            assert [move for seat, move in game.turns() if seat == 0][: len(known[table])] == known[table]

    with LiveServer(tmp_path) as server, ExitStack() as stack, ThreadPoolExecutor(20) as hands:
        stack.callback(stopping.set)
        players = [stack.enter_context(Sitter(server)).open("goofspiel", deals=50) for _ in range(20)]
        acknowledged |= {player.table: [] for player in players}
        try:
            playing = [hands.submit(play, player, chance.random()) for player in players]
            let_them_play(chance.randrange(40, 80))
            check(tmp_path / "in play.sqlite")
            process, unlimited = psutil.Process(server.process.pid), psutil.RLIM_INFINITY
            process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited))  # every write to the log now fails
            let_them_play(chance.randrange(40, 80))
            check(tmp_path / "when full.sqlite")
            process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
            let_them_play(chance.randrange(20, 40))
            server.stop(signal.SIGKILL)
        finally:
            stopping.set()
        for each in playing:
            each.result()
        check(tmp_path / "after the kill.sqlite")
        server.start()
        players[0].sit(players[0].table)
        server.stop(signal.SIGHUP)
    assert any("nothing has changed" in refusal for refusal in refusals)
    assert not database.with_name("tables.sqlite-wal").exists()
    check(database)


class _InThisProcess:
    async def queue(self, _lane, job, *arguments):
        return job(*arguments)


def test_a_bad_page_costs_only_its_own_games_which_can_be_removed(tmp_path):
    async def fill(store):
        for number in range(20):
            game = kibitz.new("goofspiel", seed=number, deals=3)
            await store.add_table(
                table := f"table {number:02} {'-' * 12}", game, (Seat("Ada", "ada"), Seat(bot="match"))
            )
            for turn in range(78):
                game.play(seat := game.to_move[0], move := game.view(seat).moves[0])
                await store.write(("INSERT INTO moves VALUES (?, ?, ?, ?)", (table, turn, seat, str(move))))

    async def open_each(store):
        room, damaged = Room(store, BotService(_InThisProcess(), Guests([]))), 0
        for listed in await store.tables_of("ada", 99, 0):
            try:
                async with room.visit(listed["id"]) as table:
                    assert table.game.over
            except Damaged:
                await room.forget(listed["id"], "ada")
                damaged += 1
        return damaged, len(await store.tables_of("ada", 99, 0))

    with closing(Store(path := tmp_path / "tables.sqlite")) as store:
        store._database.execute("PRAGMA synchronous = OFF")
        asyncio.run(fill(store))
    pages = [path.read_bytes()[start : start + 4096] for start in range(0, path.stat().st_size, 4096)]
    pages[next(place for place, page in enumerate(pages) if page.count(b"table 10") > 30)] = bytes(4096)
    path.write_bytes(b"".join(pages))
    with closing(Store(path)) as store:
        damaged, left = asyncio.run(open_each(store))
    assert (damaged in (1, 2, 3), left, len([*tmp_path.glob("damaged-*")])) == (True, 20 - damaged, 1)
