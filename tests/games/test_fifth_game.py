"""A game is one folder and one line: examples/kuhn, registered for these tests alone, passes what the others do."""

import json
from pathlib import Path

import pytest

import kibitz
from kibitz import games
from kibitz.cli import app
from tests.games.conformance import Conformance

KUHN = Path(__file__).parents[2] / "examples" / "kuhn"
DECK = {"JS", "QS", "KS"}


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(KUHN.parent)])  # the folder
    monkeypatch.setitem(games.GAMES, "kuhn", ())  # the line


class TestKuhn(Conformance):
    game = "kuhn"
    rule_books = KUHN

    def mixed_options(self, chance):
        return {"deals": chance.randint(5, 20), "stake": chance.randint(1, 1000), "dealer": chance.randrange(2)}

    def conceivable_moves(self, game, seat):
        return ["check", "bet", "fold", "call", "raise", "KS"]

    def unseen_cards(self, game, seat):
        return DECK - {game.record()["deals"][-1]["hands"][seat]}

    def check_conserved(self, game):
        assert sum(game.scores) == 0
        assert game.view(0).hand != game.view(1).hand


def test_the_opener_loses_an_eighteenth_of_a_stake_as_kuhn_found():
    views = [kibitz.new("kuhn", hands=[card, None]).view(0) for card in DECK]
    assert sum(kibitz.advise(view).value for view in views) / 3 == pytest.approx(-1 / 18)


def test_the_commands_know_it(capsys):
    app(["advise", "kuhn", "--card", "QS", "--moves", "bet", "--json"], standalone_mode=False)
    assert json.loads(capsys.readouterr().out)["strategy"] == pytest.approx({"fold": 2 / 3, "call": 1 / 3})


def test_without_an_encoding_it_is_no_environment():
    with pytest.raises(kibitz.KibitzError, match="no encoding"):
        kibitz.interop.batch.env("kuhn", 1)
