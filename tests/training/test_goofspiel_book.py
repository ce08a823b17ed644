import pytest

from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.solver.from_rules import opening_position
from kibitz.games.goofspiel.solver.tables import library
from kibitz.games.goofspiel.solver.tables.files import read_table
from kibitz.goofspiel import solve
from training import goofspiel_book


def test_a_book_keeps_the_first_rounds_of_a_stored_table(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path))
    solve(cards=6, fresh=True)
    root = opening_position(RULES.options(None, {"cards": 6}))
    whole = read_table(library.path_of(root))
    monkeypatch.setattr(goofspiel_book, "MOST_VALUES", len(whole.layers[5].values))
    book = goofspiel_book.book_from(whole)
    assert list(book.layers) == [5]
    assert book.payoffs(root.turned(6))[0] == pytest.approx(whole.payoffs(root.turned(6))[0], abs=1e-3)
