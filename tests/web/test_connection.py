"""A network that fails: silently, or by dropping, delaying and repeating messages."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.web.clicking import button, click_card, hurry, set_table
from tests.web.test_secrecy import true_game

# While `cut` is set nothing passes, and nothing closes. Otherwise each message meets a fault with the chance given.
FAULTY_SOCKET = """((seed, chance) => {
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const carry = (deliver) => {
        const fault = random() < chance ? Math.floor(3 * random()) : -1;
        if (window.cut || fault === 0) return;
        fault === 1 ? setTimeout(deliver, 150 * random()) : deliver();
        if (fault === 2) deliver();
    };
    WebSocket = class extends WebSocket {
        send(text) { carry(() => this.readyState === 1 && super.send(text)); }
        close() { window.cut || super.close(); }
        set onmessage(hear) { this.hear = hear; super.onmessage = (event) => carry(() => this.hear?.(event)); }
    };
})"""


@pytest.mark.slow
def test_silence_is_noticed_and_a_move_made_during_it_arrives_once(page):
    hurry(page).add_init_script(f"{FAULTY_SOCKET}(1, 0)")
    set_table(page, "goofspiel", cards=3)
    expect(page.locator(".hand .legal")).to_have_count(3)
    page.evaluate("window.cut = true")
    click_card(page)
    expect(page.get_by_role("alert")).to_contain_text("Your move will be sent")
    page.evaluate("window.cut = false")
    expect(page.locator(".hand .legal")).to_have_count(2)
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_window_s_dead_connections_do_not_count_and_a_resent_move_is_played_once(sitter):
    player = sitter().open("goofspiel")
    ticket = player.state["ticket"]
    player.move("7")
    for _ in range(6):
        player.socket = player.connect(player.table, query="window=one")
        assert player.hear()["type"] == "table"
    assert player.ask("move", move="7", ticket=ticket, resent=True) is None
    assert "moved on" in player.ask("move", move="8", ticket=ticket, resent=True)
    assert len(player.view["hand"]) == 12


def test_someone_who_comes_back_is_shown_the_results_that_they_missed(sitter):
    player = sitter().open("goofspiel", cards=1, deals=4)
    player.finish_deal()
    player.ask("carry on")
    player.finish_deal()
    socket = player.connect(player.table, query="deal=0")
    states = [json.loads(socket.recv()) for _ in range(3)]
    assert [(state["closing"], state["view"]["deal"]) for state in states] == [(True, 0), (True, 1), (False, 2)]


def test_a_page_that_cannot_be_fetched_says_so_and_can_be_tried_again(page):
    page.goto("/")
    expect(button(page, "Play Hearts")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_role("link", name="Decks").click()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.context.set_offline(False)
    button(page, "Try again").click()
    expect(page.get_by_role("heading", name="Decks")).to_be_visible()
    page.faults.clear()


@pytest.mark.slow
def test_three_people_finish_a_match_through_faults_and_reloads(new_page, sitter):
    chance, pages = random.Random(1), [hurry(new_page(reduced_motion="reduce")) for _ in range(3)]
    for page in pages:
        page.add_init_script(f"{FAULTY_SOCKET}({chance.getrandbits(30)}, 0.08)")
    set_table(pages[0], "goofspiel", "friend", players=3, cards=3, deals=2)
    link, chosen = pages[0].get_by_label("Invitation link").input_value(), [[], [], []]
    for page in pages[1:]:
        page.goto(link)
        button(page, "Take a seat").click()
        page.locator(".seating, .felt").wait_for()
    for _ in range(2):
        for held in 3, 2, 1:
            for seat in chance.sample(range(3), 3):
                if chance.random() < 0.2:
                    pages[seat].reload()
                if held == 3 and chosen[seat]:
                    button(pages[seat], "Next deal").click()
                cards = pages[seat].locator(".hand .legal")
                expect(cards).to_have_count(held)
                card, stage = cards.nth(chance.randrange(held)), pages[seat].locator(".stage")
                chosen[seat].append(card.get_attribute("aria-label").split()[0])
                ticket = stage.get_attribute("data-ticket")
                card.click(position={"x": 8, "y": 20})
                expect(stage).not_to_have_attribute("data-ticket", ticket)
    observer = sitter()
    observer.table = link.rpartition("/")[2]
    game = true_game(observer)
    assert [[move for mover, move in game.turns() if mover == seat] for seat in range(3)] == chosen
    for seat, page in enumerate(pages):
        expect(page.locator(".ending h2")).to_be_visible()
        expect(page.locator(".sums b")).to_have_text([f"{score:g}" for score in game.scores])
        expect(page.locator(".own .score")).to_have_text(f"{game.scores[seat]:g}")
        expect(page.locator(".round b")).to_have_text([str(each.prize) for each in game.view(seat).rounds])
