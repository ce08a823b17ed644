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
    secrets = "hand", "stock", "seed"

    def mixed_options(self, chance):
        return {"deals": chance.randint(5, 20), "stake": chance.randint(1, 1000), "dealer": chance.randrange(2)}

    def conceivable_moves(self, game, seat):
        return ["check", "bet", "fold", "call", "raise", "KS"]

    def unseen_cards(self, game, seat):
        return DECK - {game.record()["deals"][-1]["hands"][seat]}

    def check_conserved(self, game):
        assert sum(game.scores) == 0
        assert game.view(0).hand != game.view(1).hand


@pytest.mark.parametrize("bot", ["ismcts", "rollout"])
@pytest.mark.parametrize(("card", "reply"), [("KS", "call"), ("JS", "fold")])
def test_the_generic_bots_know_when_to_call(bot, card, reply):
    game = kibitz.new("kuhn", hands=[None, card])
    game.play(0, "bet")
    assert kibitz.bot(bot, seed=1).choose(game.view(1)) == reply


def test_the_generic_coach_values_a_typed_position(capsys):
    """The queen wins two stakes or loses two, with equal chances."""
    app(["advise", "kuhn", "--hand", "QS", "--moves", "bet", "--json"], standalone_mode=False)
    call, fold = json.loads(capsys.readouterr().out)["choices"]
    assert (call["move"], fold["move"]) == ("call", "fold")
    assert fold["value"] == pytest.approx(-1, abs=fold["error"])
    assert call["value"] == pytest.approx(0, abs=fold["error"])


@pytest.mark.parametrize(("moves", "cause"), [("call", "cannot call"), ("bet, fold", "fits those moves")])
def test_an_impossible_typed_position_is_refused(moves, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        games.spec_of("kuhn").coach.position(None, {}, {"hand": "QS", "moves": moves})


def test_without_an_encoding_it_is_no_environment():
    with pytest.raises(kibitz.KibitzError, match="no encoding"):
        kibitz.interop.batch.env("kuhn", 1)
