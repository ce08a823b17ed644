"""Playing in a page as a person would: by what is on the screen."""

import json

from playwright.sync_api import Locator, Page, expect

from kibitz.games import spec_of

_SETTLED = ".ending, .dock .prompt"  # the deal is over, or it is this page's turn


def hurry(page: Page) -> Page:
    page.add_init_script("localStorage.setItem('kibitz.pace', 'instant')")
    return page


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name, exact=True)


def open_record(page: Page, record: dict) -> None:
    page.goto("/games")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
    page.get_by_label("Open a record").set_input_files(file)


def set_table(page: Page, game: str, others: str = "textbook", **options: object) -> None:
    page.goto("/")
    page.get_by_role("region", name=spec_of(game).rules.title).get_by_role("button", name="Options").click()
    page.get_by_text("Change a rule").click()
    for name, value in options.items():
        field = page.locator(f"[name={name}]")
        (field.select_option if field.evaluate("field => field.matches('select')") else field.fill)(str(value))
    for seat in page.locator("[name^=seat-]").all():
        seat.select_option(others)
    page.locator("dialog .primary").click()


def click_card(page: Page, selector: str = ".hand .legal", place: int = -1) -> None:
    """On the corner, which no other card covers."""
    page.locator(selector).nth(place).click(position={"x": 8, "y": 20})


def make_a_move(page: Page) -> bool:
    """Wait for this page's turn and take it. False if the deal ended first."""
    expect(page.locator(_SETTLED).first).to_be_attached()
    if page.locator(".ending").count():
        return False
    stage, suggested = page.locator(".stage"), page.locator(".dock .primary")
    ticket = stage.get_attribute("data-ticket")
    while page.locator(".dock .primary:disabled").count():
        click_card(page, ".hand .legal[aria-pressed=false]")
    if suggested.count():
        suggested.click()
        if page.get_by_text("as you knock").count():
            click_card(page)
    else:
        click_card(page, ".legal", 0)
    expect(stage).not_to_have_attribute("data-ticket", ticket)
    return True


def play_out_the_deal(page: Page) -> None:
    while make_a_move(page):
        pass
