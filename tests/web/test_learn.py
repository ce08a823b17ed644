import re

import pytest
from playwright.sync_api import expect

from kibitz.analysis.practice import DRILLS, question


def test_a_rule_book_follows_the_preset_and_the_options(client):
    book = client.get("/api/learn/rules/gin", params={"rules": "standard", "target": 250}).json()["html"]
    assert "<td>Undercut</td>" in book
    assert "250 or more" in book


@pytest.mark.parametrize(
    ("path", "complaint"),
    [
        ("rules/bridge", "Unknown game"),
        ("rules/gin?target=soon", "whole number"),
        ("practice/chess/1", "Unknown drill"),
        ("practice/showdown/-1", "seed"),
    ],
)
def test_bad_requests_are_told_why(client, path, complaint):
    response = client.get(f"/api/learn/{path}")
    assert response.status_code == 400
    assert complaint in response.json()["error"]


@pytest.mark.parametrize("drill", DRILLS)
def test_a_question_comes_without_its_answer_and_the_server_marks_it(client, drill):
    url = f"/api/learn/practice/{drill}/7"
    assert set(client.get(url).json()) == {"prompt", "rows", "form", "choices"}
    assert client.post(url, json={"answer": question(drill, 7).answer}).json()["right"]


def test_practice_marks_right_and_wrong_answers(page):
    asked = question("legal-cards", 7)
    page.goto("/learn/practice/legal-cards?seed=7")
    for place, card in enumerate(asked.puzzle.rows[-1].cards):
        if str(card) in asked.answer:
            page.get_by_role("group", name="Your hand").get_by_role("button").nth(place).press("Space")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".marking")).to_contain_text("Right.")
    page.get_by_role("link", name="How much deadwood?").click()
    for asked_so_far in 1, 2:
        page.get_by_label("Your answer").fill("999")
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"0 right out of {asked_so_far}")).to_be_visible()
        page.get_by_role("button", name="Next question").click()
    page.reload()
    expect(page.get_by_text("0 right out of 2")).to_be_visible()


def test_a_wrong_answer_is_told_its_own_mistake():
    asked = question("legal-cards", 3)
    assert asked.reason_for(asked.answer[1:]).startswith(f"You could also play {asked.answer[0]}.")
    for card, objection in asked.objections.items():
        assert asked.reason_for([*asked.answer, card]) == objection


@pytest.mark.parametrize("game", ["gin", "goofspiel", "hearts", "poker"])
def test_a_rule_book_on_a_page_says_nothing_of_typing(client, game):
    book = client.get(f"/api/learn/rules/{game}").json()["html"]
    assert not re.search("<code>[a-z]", book)


def test_a_missed_flashcard_comes_round_again(page):
    page.goto("/learn/flashcards/any-game")
    front = page.locator(".flashcard h2")
    missed = front.inner_text()
    for verdict in "Ask me again", *["I knew it"] * 5:
        page.get_by_role("button", name="Turn it over").click()
        page.get_by_role("button", name=verdict).click()
    expect(page.get_by_text("5 of 6 known")).to_be_visible()
    expect(front).to_have_text(missed)
