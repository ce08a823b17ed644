import pytest

from kibitz.games.goofspiel.solver.tables import library


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path))
    library._recent.clear()
    return tmp_path
