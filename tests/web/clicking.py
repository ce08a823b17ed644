"""Playing in a page as a person would: by what is on the screen."""

from playwright.sync_api import Page, expect

from kibitz.games import kit_of

_SETTLED = ".ending, .dock .prompt"  # the deal is over, or it is this page's turn


def hurry(page: Page) -> Page:
    page.add_init_script("localStorage.setItem('kibitz.pace', 'instant')")
    return page


def set_table(page: Page, game: str, others: str = "textbook", **options: object) -> None:
    page.goto("/")
    page.get_by_role("region", name=kit_of(game).rules.title).get_by_role("button", name="Options").click()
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
    before = page.locator(".board").inner_html()
    if page.locator(".dock .primary:enabled").count():
        page.locator(".dock .primary").click()
    elif page.locator(".piles .legal").count():
        page.locator(".piles .legal").first.click()
    else:
        click_card(page, ".hand .legal:not([aria-pressed=true])")
    while page.locator(".board").inner_html() == before:
        page.wait_for_timeout(10)
    return True


def play_out_the_deal(page: Page) -> None:
    while make_a_move(page):
        pass
