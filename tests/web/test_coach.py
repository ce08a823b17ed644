"""The coach's pages: habits, puzzles, saved flashcards and questions."""

import time

import pytest
from playwright.sync_api import expect

import kibitz
from tests.terminal import run_json
from tests.web.clicking import open_record
from tests.web.serving import LiveServer
from tests.web.sitters import Sitter

HAND = "5H 6H 7H 9C 9D 9S JS QS KS 8C"


def thrown_away():
    """Seat 1 spends its top card on the lowest prize, and its lowest on the top one."""
    game = kibitz.new("goofspiel", order="1,5,4,3,2")
    for bids in (1, 5), (5, 1), (4, 4), (3, 3), (2, 2):
        for seat, bid in enumerate(bids):
            game.play(seat, bid)
    return {**game.record(), "seat": 1}


@pytest.mark.slow
def test_a_mistake_becomes_a_habit_and_a_puzzle_that_outlasts_the_server(tmp_path):
    with LiveServer(tmp_path) as server, Sitter(server) as player, Sitter(server) as stranger:
        table = player.http.post("/api/records", json=thrown_away()).json()["id"]
        assert player.http.post("/api/progress/insights").json() == {"insights": None, "waiting": 1}
        found = player.http.post("/api/progress/insights?seconds=5").json()
        assert (found["waiting"], found["insights"]["themes"][0]["name"]) == (0, "Bidding too much for a low prize")
        assert player.http.get("/api/progress/puzzles").json()["due"][0] == {"table": table, "turn": 1}

        url = f"/api/progress/puzzles/{table}/1"
        assert stranger.http.get(url).status_code == 403
        assert player.http.get(f"/api/progress/puzzles/{table}/0").status_code == 404
        assert player.http.get(url).json()["view"]["hand"] == [1, 2, 3, 4, 5]
        assert player.http.post(url, json={"move": "9"}).status_code == 400
        wrong = player.http.post(url, json={"move": "5"}).json()
        right = player.http.post(url, json={"move": wrong["best"]}).json()
        assert (wrong["right"], right["right"], right["first_played"]) == (False, True, "5")
        assert wrong["due"] < time.time() + 3600 < right["due"]

        server.stop()
        server.start()
        assert {"table": table, "turn": 1} not in player.http.get("/api/progress/puzzles").json()["due"]
        in_terminal = run_json("insights", KIBITZ_HOME=tmp_path)
        assert in_terminal["themes"][0]["loss"] == found["insights"]["themes"][0]["loss"]
        player.http.post(f"/api/tables/{table}/forget").raise_for_status()
        assert player.http.get("/api/progress/puzzles").json()["total"] == 0


def test_a_deal_in_play_is_never_studied(sitter):
    player = sitter().open("goofspiel", cards=4, deals=2)
    player.finish_deal()
    player.move()
    found = player.http.post("/api/progress/insights?seconds=5").json()
    assert (found["insights"]["deals"], found["waiting"]) == (1, 0)


@pytest.mark.slow
def test_habits_lead_to_puzzles_in_the_browser(page):
    open_record(page, thrown_away())
    expect(page.get_by_role("heading", name="Blunder: it cost")).to_be_visible()
    page.get_by_role("link", name="Coach").click()
    expect(page.get_by_role("heading", name="Bidding too much for a low prize")).to_be_visible()
    page.get_by_role("link", name="Practise your mistakes").click()
    page.get_by_role("group", name="Your hand").get_by_role("button").last.click()
    expect(page.get_by_role("heading", name="That costs")).to_be_visible()
    page.get_by_role("button", name="Next puzzle").click()
    expect(page.get_by_text("That costs")).to_be_hidden()


def test_a_known_flashcard_stays_known(page):
    page.goto("/learn/flashcards/any-game")
    for verdict in "I knew it", "Ask me again":
        page.get_by_role("button", name="Turn it over").dblclick()
        with page.expect_response("**/api/progress/flashcards"):
            page.get_by_role("button", name=verdict).click()
    page.reload()
    expect(page.get_by_text("1 of 6 known")).to_be_visible()


@pytest.mark.slow
def test_a_position_is_clicked_in(page):
    page.goto("/coach/ask/poker")
    for card in "king of spades", "king of diamonds", "nine of hearts", "six of clubs", "three of spades":
        page.get_by_role("button", name=card).click(position={"x": 8, "y": 12})
    page.get_by_label("Players").fill("2")
    page.get_by_role("button", name="Ask the coach").click()
    expect(page.locator(".advice > p").first).to_contain_text("and draw 3")


@pytest.mark.parametrize(
    ("game", "question", "complaint"),
    [
        ("gin", {"answers": {"hand": "5H"}}, "“Your hand” has 1 card"),
        ("gin", {"answers": {"hand": HAND, "pile": "2C"}}, "Unknown question"),
        ("gin", {"answers": {"hand": HAND * 20}}, "at most 500"),
        ("gin", {"answers": {"hand": HAND}, "options": {"scores": "soon"}}, "scores"),
        ("goofspiel", {}, "explorer"),
    ],
)
def test_a_bad_question_is_told_why(client, game, question, complaint):
    response = client.post(f"/api/ask/{game}", json=question)
    assert (response.status_code, complaint in response.json()["error"]) == (400, True), response.text
