"""The table in real Chromium. The `new_page` fixture fails a test for any console error or broken picture."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kibitz
from tests.web.browsing import PHONE, barriers, broken_pictures
from tests.web.clicking import button, click_card, hurry, make_a_move, open_record, play_out_the_deal, set_table

NOTE_ANIMATIONS = """{
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...how) { return (window.animated = animate.apply(this, how)); };
}"""
KEEP_SOCKET = "WebSocket = class extends WebSocket { constructor(url) { super(url); window.socket = this; } }"


def hand(page):
    return page.locator(".hand .piece").evaluate_all("cards => cards.map((card) => card.dataset.piece)")


@pytest.mark.parametrize(("motion", "travels"), [("no-preference", True), ("reduce", False)])
@pytest.mark.slow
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
    set_table(hurry(page), game, "club", **options)
    play_out_the_deal(page)
    expect(page.locator(".ending")).to_contain_text(re.compile(outcome))
    assert not barriers(page)
    assert not broken_pictures(page)
    page.get_by_role("link", name="Review the deal").click()
    expect(page.get_by_role("heading", name="Costliest moves")).to_be_visible()
    assert not barriers(page)
    button(page, "Next move").click()
    expect(page.locator(".seat .backs")).to_have_count(0)
    page.get_by_role("slider").press("End")
    expect(page.locator(".dock")).to_contain_text(re.compile(outcome))


@pytest.mark.slow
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
    expect(guest.locator(".ending")).to_contain_text("Player 1 took 3 and you took 3.")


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


@pytest.mark.slow
def test_poker_speaks_one_language_checks_a_bet_and_lets_a_needless_fold_be_taken_back(page):
    set_table(hurry(page), "poker", "always-call", players=2, betting="no-limit")
    button(page, "Hint").click()
    expect(page.locator(".ranges thead th")).to_have_count(2)
    expect(page.locator(".ranges tr", has_text="Two pair")).to_contain_text("%")
    expect(page.locator(".advice tbody").first).to_contain_text("Bet ")
    expect(page.locator(".advice tbody").first).not_to_contain_text("Raise")
    for typed in "0", "2.5", "-3", "5000":
        page.get_by_label("Chips", exact=True).fill(typed)
        expect(button(page, "Bet a whole number from 2 to 99")).to_be_disabled()
    button(page, "All in").click()
    expect(page.locator(".dock").get_by_role("button", name="Bet 99")).to_be_enabled()
    page.locator(".dock").get_by_role("button", name="Fold").click()
    button(page, "Fold anyway").click()
    expect(page.locator(".sums")).to_contain_text("You 100 − 1 = 99")
    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    expect(button(second_tab, "Undo")).to_be_enabled()
    button(page, "Undo").click()
    expect(page.locator(".dock .prompt")).to_have_text("Check or bet.")


def test_side_pots_are_told_apart_and_a_player_out_of_chips_has_a_way_on(page):
    hands = ["2C 3D 4H 5S 7C", "9C 9D 4C 5C 7D", "AS KS QS JS TS", "KC KD 4D 5D 7H"]  # the last seat has yet to draw
    game = kibitz.new("poker", betting="no-limit", stacks=(10, 20, 30, 40), hands=hands, seed=1)
    for move in "raise 9", "raise 19", "raise 29", "call", "pat", "pat", "pat":
        game.play(game.to_move[0], move)
    open_record(hurry(page), game.record())
    ending = page.locator(".ending")
    expect(ending).to_contain_text("You are out of chips")
    expect(ending).to_contain_text("main pot of 40 (open to you, Lapwing, Heron and Plover)")
    expect(ending).to_contain_text("side pot 2 of 20 (open to Heron and Plover)")
    button(page, "Play again").click()
    expect(page.locator(".own .score")).to_have_text("9")


def test_a_slow_hint_shows_the_books_move_and_then_an_estimate_that_the_exact_answer_replaces(page):
    """The server's answers are real. They are held back, and the first is marked as an estimate."""
    held = []
    page.route(re.compile(r"/hint(/exact)?\?"), lambda route: held.append(route))
    set_table(hurry(page), "goofspiel", cards=3, order="descending")
    button(page, "Hint").click()
    expect(page.locator(".meanwhile")).to_contain_text(re.compile(r"the textbook bot's move: \D*[123]"))
    held[0].fulfill(json=held[0].fetch().json() | {"exact": False, "error": None})
    expect(page.locator(".hint")).to_contain_text("Trying to solve it exactly")
    expect(page.locator(".advice")).to_contain_text("Not exact")
    held[1].continue_()
    expect(page.locator(".advice")).to_contain_text("Exact.")
    expect(page.locator(".hint .waiting, .meanwhile")).to_have_count(0)


def test_the_card_that_a_hint_lights_knocks(page):
    hands = ["5H 6H 7H 9C 9D 9S JS QS KS TS 2D", None]
    open_record(hurry(page), kibitz.new("gin", rules="standard", opening="eleventh", hands=hands, seed=1).record())
    button(page, "Hint").click()
    click_card(page, ".hand .marked .piece")
    expect(page.locator(".ending")).to_contain_text(re.compile(r"Gin! You knocked with 0 deadwood.*a bonus of 25"))


def test_on_a_phone_a_hint_hides_no_card_a_slip_plays_none_and_the_deck_names_the_suits(new_page):
    page = hurry(new_page(viewport=PHONE, has_touch=True))
    page.add_init_script("localStorage.setItem('kibitz.deck', 'German')")
    set_table(page, "hearts", passing="hold")
    expect(page.locator(".dock .prompt")).to_be_visible()
    button(page, "Hint").tap()
    expect(page.locator(".advice")).to_be_visible()
    felt, hint = page.locator(".felt").bounding_box(), page.locator(".hint").bounding_box()
    assert felt["y"] + felt["height"] <= hint["y"] < hint["y"] + hint["height"] <= PHONE["height"]
    page.locator(".barred").first.tap(position={"x": 8, "y": 30})
    expect(page.get_by_role("alert")).to_contain_text(re.compile("acorns|opens|lead"))
    card = page.locator(".hand .legal").first
    card.tap(position={"x": 8, "y": 30})
    expect(page.locator(".hand.armed .piece")).to_have_count(13)
    card.tap(position={"x": 8, "y": 30})
    expect(page.locator(".hand .piece")).to_have_count(12)
    assert not barriers(page)
    page.goto("/learn/rules/hearts?ends_at=100")
    expect(page.get_by_role("link", name="standard")).to_have_attribute("aria-current", "page")
    assert not re.search("spade|club|♠|`", page.locator(".rulebook").inner_text())


def test_a_finished_deal_stays_up_until_the_next_is_asked_for(page):
    set_table(hurry(page), "goofspiel", cards=1, deals=2)
    play_out_the_deal(page)
    page.reload()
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


@pytest.mark.slow
def test_our_rules_are_saved_and_offered_first(page):
    def open_options():
        page.goto("/")
        page.get_by_role("region", name="Five-card draw").get_by_role("button", name="Options").click()

    open_options()
    button(page, "Triple-draw").click()
    page.get_by_text("Change a rule").click()
    page.locator("[name=ranking]").select_option("ace-to-five")
    button(page, "Save as our rules").click()
    expect(button(page, "Saved as our rules")).to_be_visible()
    page.evaluate("localStorage.clear()")
    open_options()
    expect(button(page, "Our rules")).to_have_attribute("aria-pressed", "true")
    for seat in page.locator("[name^=seat-]").all():
        seat.select_option("always-call")
    page.locator("dialog .primary").click()
    play_out_the_deal(page)
    expect(page.locator(".ending")).to_contain_text("The lowest hand wins, with aces low.")


@pytest.mark.slow
def test_the_goofspiel_expert_remembers_a_player_and_names_their_habit(page):
    set_table(hurry(page), "goofspiel", "expert", cards=5, order="ascending", deals=12)
    for _ in range(12):
        while make_a_move(page):  # always the lowest card, which is the prize's own
            pass
        if page.get_by_text("the prize's own rank").count() or not button(page, "Next deal").count():
            break
        button(page, "Next deal").click()
        expect(page.locator(".ending")).to_have_count(0)
    expect(page.locator(".ending")).to_contain_text("the prize's own rank")


@pytest.mark.slow
def test_a_pokerstars_file_opens_and_a_hand_is_reviewed(page):
    page.goto("/games")
    page.get_by_label("Open a record").set_input_files(Path(__file__).parents[1] / "samples" / "pokerstars.txt")
    page.get_by_text("Hand 501: $7.50 to Heron").click()
    expect(page.get_by_role("heading", name="Heron: call")).to_be_visible()


def test_an_old_browser_is_told_what_is_needed(page):
    page.add_init_script("delete Array.prototype.toSorted")
    page.goto("/")
    expect(page.locator("body")).to_contain_text("Safari or iOS 16.2")
