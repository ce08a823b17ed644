"""The table in real Chromium. The `new_page` fixture fails a test for any console error or broken picture."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE, broken_pictures
from tests.web.clicking import click_card, hurry, make_a_move, play_out_the_deal, set_table

NOTE_ANIMATIONS = """{
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...how) { return (window.animated = animate.apply(this, how)); };
}"""
KEEP_SOCKET = "WebSocket = class extends WebSocket { constructor(url) { super(url); window.socket = this; } }"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hand(page):
    return page.locator(".hand .piece").evaluate_all("cards => cards.map((card) => card.dataset.piece)")


@pytest.mark.parametrize(("motion", "travels"), [("no-preference", True), ("reduce", False)])
def test_one_click_deals_a_game_whose_cards_travel_unless_motion_is_reduced(new_page, motion, travels):
    page = new_page(reduced_motion=motion)
    page.add_init_script(NOTE_ANIMATIONS)
    page.goto("/")
    button(page, "Play Goofspiel").click()
    expect(page.locator(".hand .legal")).to_have_count(13)
    assert page.evaluate("'animated' in window") == travels


@pytest.mark.parametrize(
    ("game", "options", "outcome"),
    [
        ("goofspiel", {"cards": 4, "players": 3, "ties": "carry"}, "You took"),
        ("gin", {"knock": "after_draw", "opening": "offer", "knock_limit": 55}, "knocked|void"),
        ("hearts", {}, r"You took \d+ point|shot the moon"),
        ("poker", {"betting": "no-limit"}, "(won|shared) the (main )?pot"),
    ],
)
def test_a_deal_is_played_by_clicking_and_stepped_through_face_up(page, game, options, outcome):
    set_table(hurry(page), game, **options)
    play_out_the_deal(page)
    expect(page.locator(".ending")).to_contain_text(re.compile(outcome))
    assert not broken_pictures(page)
    # The coach's notes have a test of their own, in the one game whose coach is quick to compile.
    page.route("**/verdicts", lambda route: route.fulfill(json={"moves": [], "accounts": []}))
    page.get_by_role("link", name="Review the deal").click()
    button(page, "Next move").click()
    expect(page.locator(".seat .backs")).to_have_count(0)
    page.get_by_role("slider").press("End")
    expect(page.locator(".dock")).to_contain_text(re.compile(outcome))


def test_two_browsers_share_a_table_and_a_reload_or_a_lost_connection_keeps_the_seat(new_page):
    host, guest = hurry(new_page()), hurry(new_page(viewport=PHONE, has_touch=True))
    name = "<img src=x>"
    set_table(host, "goofspiel", "friend", cards=3, order="descending")
    guest.goto(host.get_by_label("Invitation link").input_value())
    guest.get_by_label("Your name").fill(name)
    button(guest, "Take a seat").tap()
    expect(host.locator(".rivals .who")).to_have_text(name)
    expect(button(host, "Hint")).to_have_count(0)

    button(guest, "3 of diamonds").tap()
    expect(host.locator(".auction").get_by_alt_text("face-down card")).to_be_visible()
    guest.add_init_script(KEEP_SOCKET)
    guest.reload()
    expect(guest.get_by_text("You: 3")).to_be_visible()
    with guest.expect_websocket():
        guest.evaluate("window.socket.close()")
    expect(guest.get_by_text("The connection is lost")).to_be_hidden()
    for bid, reply in (1, None), (2, 1), (3, 2):
        click_card(host, f'.legal[aria-label="{bid} of hearts"]')
        if reply:
            click_card(guest, f'.legal[aria-label="{reply} of diamonds"]')
        expect(guest.locator(".round")).to_have_count(bid)
        expect(host.locator(".round")).to_have_count(bid)
    expect(host.locator(".ending")).to_contain_text(f"You took 3 and {name} took 3.")
    expect(guest.locator(".ending")).to_contain_text("Player 1 took 3 and You took 3.")


def test_the_coach_hints_reviews_and_lets_a_move_be_tried_again(page):
    set_table(hurry(page), "goofspiel", cards=3, order="descending")
    button(page, "Hint").click()
    expect(page.locator(".advice")).to_contain_text("Exact.")
    expect(page.locator(".hand .marked")).to_have_count(1)
    make_a_move(page)
    button(page, "Undo").click()
    expect(page.locator(".hand .legal")).to_have_count(3)
    click_card(page, place=0)  # the 1 for the 3: a mistake
    expect(page.locator(".round")).to_have_count(1)
    play_out_the_deal(page)

    page.get_by_role("link", name="Review the deal").click()
    expect(page.locator(".swing .mistake").first).to_be_visible()
    expect(page.locator(".mistakes li").first).to_contain_text("1 instead of 3")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    button(page, "Try that move again").click()
    expect(page.locator(".hand .legal")).to_have_count(3)

    page.get_by_role("link", name="Games").click()
    expect(page.locator(".game-list li")).to_have_count(2)
    page.get_by_label("Open a record").set_input_files(download.value.path())
    expect(page.locator(".mistakes li").first).to_contain_text("1 instead of 3")


def test_a_poker_hint_shows_what_the_others_are_likely_to_hold(page):
    set_table(hurry(page), "poker", players=2)
    button(page, "Hint").click()
    expect(page.locator(".ranges thead th")).to_have_count(2)
    expect(page.locator(".ranges tr", has_text="Two pair")).to_contain_text("%")


def test_a_finished_deal_stays_up_until_the_next_is_asked_for(page):
    set_table(hurry(page), "goofspiel", cards=1, deals=2)
    play_out_the_deal(page)
    button(page, "Next deal").click()
    expect(page.get_by_role("heading", name="Deal 2")).to_be_visible()
    play_out_the_deal(page)
    button(page, "Scores").click()
    expect(page.locator(".sheet tbody tr")).to_have_count(2)
    page.keyboard.press("Escape")
    button(page, "Play again").click()
    expect(page.locator(".hand .legal")).to_have_count(1)


def test_hearts_by_keyboard_and_a_barred_card_says_why(new_page):
    page = hurry(new_page(reduced_motion="reduce"))
    set_table(page, "hearts")
    page.locator(".hand .legal").first.focus()
    for place in range(3):
        page.keyboard.press("Enter")
        page.keyboard.press("ArrowRight")
        expect(page.locator(".hand .piece").nth(place + 1)).to_be_focused()
    button(page, "Pass left").press("Enter")
    expect(page.locator(".fresh")).to_have_count(3)
    expect(page.locator(".hand .legal").first).to_be_focused()
    while not page.locator(".barred").count():
        make_a_move(page)
        page.locator(".dock .prompt").wait_for()
    click_card(page, ".barred")
    expect(page.get_by_role("alert")).to_contain_text(": play ")


def test_gin_cards_are_rearranged_by_dragging_and_by_key(page):
    set_table(hurry(page), "gin")
    cards = page.locator(".hand .legal")
    expect(cards).to_have_count(11)
    first, second, *rest = dealt = hand(page)
    cards.first.drag_to(cards.last, source_position={"x": 8, "y": 30})
    assert hand(page) == [second, *rest, first]
    cards.first.press("Shift+ArrowRight")
    expect(cards.nth(1)).to_be_focused()
    assert hand(page)[:2] == [rest[0], second]
    button(page, "Group melds").click()
    assert hand(page) == dealt
