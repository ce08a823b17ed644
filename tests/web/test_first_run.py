"""A table on a server that has nothing compiled."""

import pytest

from tests.web.serving import LiveServer, await_opponent
from tests.web.sitters import Sitter

NOTICE = "textbook plays for it"


@pytest.mark.slow
def test_textbook_stands_in_only_until_the_expert_is_compiled_and_the_table_is_told_once(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(kernels := tmp_path / "kernels"))
    with LiveServer(tmp_path) as server, Sitter(server) as early, Sitter(server) as late:
        early.open("goofspiel", None, cards=4).finish_deal()
        assert "".join(early.heard).count(NOTICE) == 1
        await_opponent(kernels, "goofspiel")
        late.open("goofspiel", None, cards=4).finish_deal()
        assert NOTICE not in "".join(late.heard)
