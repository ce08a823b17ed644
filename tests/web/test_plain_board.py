"""examples/kuhn, added to a copy of the package just as docs/new-game.md says, at the table."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kibitz
from tests.web.clicking import hurry
from tests.web.serving import LiveServer


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Kuhn poker alone is registered, so that the copy has no other game to compile."""
    package = shutil.copytree(Path(kibitz.__file__).parent, tmp_path / "kibitz", ignore=shutil.ignore_patterns("data"))
    shutil.copytree(Path(__file__).parents[2] / "examples" / "kuhn", package / "games" / "kuhn")
    register = package / "games" / "__init__.py"
    register.write_text(re.sub(r"GAMES = \{.*?\n\}", 'GAMES = {"kuhn": ()}', register.read_text(), flags=re.DOTALL))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with LiveServer(tmp_path / "home") as live:
        yield live


@pytest.mark.slow
def test_a_game_with_no_board_of_its_own_is_played_hinted_and_reviewed(page):
    hurry(page).goto("/")
    page.get_by_role("button", name="Play Kuhn").click()
    expect(page.get_by_role("group", name="Your hand").locator("img")).to_have_count(1)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hint")).to_contain_text("points")
    page.locator(".hint").get_by_role("button", name="Close").click()
    page.locator(".dock").get_by_role("button", name="Bet").click()
    expect(page.locator(".ending")).to_contain_text(re.compile(r"You [+−][12]"))
    page.get_by_role("link", name="Review the deal").click()
    expect(page.get_by_role("group", name=re.compile("The hand of")).locator("img")).to_have_count(1)
    expect(page.get_by_text("going over each move")).to_have_count(0)
