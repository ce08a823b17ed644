"""The table's database of every version still opens."""

import shutil

import pytest

import kibitz
from kibitz.web.routes.dependencies import COOKIE
from kibitz.web.store.schema import MIGRATIONS
from tests.promises.surface import SAMPLES
from tests.web.serving import LiveServer
from tests.web.sitters import Sitter

# Each sample was left by a real server. A later version's is made by letting its server open the one before.
TOKEN = "sample".ljust(43, "-")


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_finished_game_and_one_in_play_are_both_there(version, tmp_path):
    shutil.copy(SAMPLES / f"version-{version}.sqlite", tmp_path / "tables.sqlite")
    with LiveServer(tmp_path) as server, Sitter(server) as player:
        player.http.cookies.set(COOKIE, TOKEN, "127.0.0.1")
        in_play, finished = player.http.get("/api/tables").json()["tables"]
        assert (finished["names"], finished["scores"]) == ({"0": "Zoë", "1": "Lapwing"}, [9, 4])

        game = kibitz.load(player.sit(finished["id"]).get("/record").json())
        assert (game.name, game.scores, game.winners) == ("goofspiel", (9, 4), (0,))
        assert [each.bids for each in game.view(0).rounds] == [(1, 3), (2, 1), (3, 5), (4, 4), (5, 2)]

        player.sit(in_play["id"]).await_turn()
        assert (" ".join(player.view["hand"]), len(player.view["tricks"])) == ("TC AC AD 2H 3H 7H 9H TH QS KS", 3)
        player.move("TC")
        player.await_turn()
        assert len(player.view["tricks"]) == 4
