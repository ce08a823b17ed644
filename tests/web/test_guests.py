"""The host's own bots."""

import psutil
import pytest

from tests.terminal import refusal
from tests.web.serving import LiveServer
from tests.web.sitters import Sitter

BOT = """
class Highest:
    plays = ("goofspiel",)

    def choose(self, view):
        assert len(view.hand) > 2, f"I hold {view.hand}"
        return view.hand[-1]
"""


@pytest.mark.slow
def test_a_named_bot_sits_down_and_a_browser_can_name_no_other(tmp_path):
    (file := tmp_path / "mine.py").write_text(BOT)
    with LiveServer(tmp_path, "--bot", f"mine={file}:Highest") as server, Sitter(server) as player:
        player.open("goofspiel", "mine", cards=3).finish_deal()
        assert player.view["rounds"][0]["bids"] == [1, 3]
        assert "textbook bot made this move" in "".join(player.heard)
        assert "I hold" not in "".join(player.heard)
        for bot in f"{file}:Highest", "cmd:true":
            assert "Unknown bot" in player.http.post("/api/tables", json={"game": "gops", "others": bot}).text
        offers, started = player.http.get("/api/games").json(), psutil.Process(server.process.pid).children()
        assert [game for game in offers if "mine" in offers[game]["bots"]] == ["goofspiel"]
    assert psutil.wait_procs(started, timeout=10)[1] == []


def test_a_bot_that_cannot_play_is_refused_at_the_start():
    assert "no Python file" in refusal("serve", "--no-browser", "--bot", "mine=absent.py")
