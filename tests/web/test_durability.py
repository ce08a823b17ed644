"""What is acknowledged stays, whatever becomes of the server."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import psutil
import pytest

import kibitz
from kibitz.web.limits import Refusal
from kibitz.web.session import room
from kibitz.web.session.bot_service import BotService
from kibitz.web.session.guests import Guests
from kibitz.web.session.room import Room
from kibitz.web.session.workers import Workers
from kibitz.web.store import schema
from kibitz.web.store.database import Store
from kibitz.web.store.seats import Seat
from tests.web.serving import LiveServer
from tests.web.sitters import Sitter

SEATS = Seat("Ada", "ada"), Seat("Bo", "bo")


@pytest.mark.slow
def test_after_sigkill_the_game_resumes_with_every_acknowledged_move(tmp_path):
    with LiveServer(tmp_path) as server, Sitter(server) as player:
        player.open("goofspiel")
        player.move("13")
        player.ask("undo")
        bids = [int(player.move(bid)) for bid in ("4", "9", "2", "11")]
        player.await_turn()
        player.get("/hint")  # from a worker process
        before, workers = player.view, psutil.Process(server.process.pid).children()
        server.stop(signal.SIGKILL)
        server.start()

        player.sit(player.table).await_turn()
        assert [each["bids"][0] for each in player.view["rounds"]] == bids
        assert player.view["rounds"][: len(before["rounds"])] == before["rounds"]
        player.finish_deal()
        assert player.view["over"]
        assert workers
        assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(workers, 2)[1])


@pytest.fixture
def own_room(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite")) as kept, closing(Workers()) as workers:
        yield Room(kept, BotService(workers, Guests([])))


def test_a_move_that_cannot_be_stored_is_not_played(own_room, tmp_path):
    async def play():
        async with own_room.visit(await own_room.add(kibitz.new("goofspiel"), SEATS)) as table:
            with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
                database.execute("CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(ABORT, 'full'); END")
                with pytest.raises(Refusal, match="nothing has changed"):
                    await table.play(0, "7", table.position.ticket(0))
                assert (table.game.to_move, (await own_room.store.table(table.name)).moves) == ((0, 1), [])
                database.execute("DROP TRIGGER full")
            await table.play(0, "7", table.position.ticket(0))
            assert (await own_room.store.table(table.name)).moves == [(0, "7")]

    asyncio.run(play())


def test_only_tables_with_someone_at_them_count_as_open(own_room, monkeypatch):
    async def crowd():
        first, second = [await own_room.add(kibitz.new("goofspiel"), SEATS) for _ in range(2)]
        async with own_room.visit(first):
            with pytest.raises(Refusal, match="in use"):
                await own_room.visit(second).__aenter__()
        async with own_room.visit(second) as table:
            assert table.seats == SEATS

    monkeypatch.setattr(room, "MOST_OPEN_TABLES", 1)
    asyncio.run(crowd())


def test_an_older_database_is_migrated_and_a_newer_one_refused(tmp_path, monkeypatch):
    with closing(Store(path := tmp_path / "tables.sqlite")) as old:
        asyncio.run(old.add_table("kept", kibitz.new("goofspiel"), SEATS))
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "UPDATE seats SET name = upper(name)"])
        with closing(Store(path)) as new:
            assert [seat.name for seat in asyncio.run(new.table("kept")).seats] == ["ADA", "BO"]
    with pytest.raises(kibitz.KibitzError, match="newer Kibitz"):
        Store(path)


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    (path := tmp_path / "tables.sqlite").write_text("not a database" * 100)
    with pytest.raises(kibitz.KibitzError, match="Move it away"):
        Store(path)
    assert path.read_text() == "not a database" * 100
