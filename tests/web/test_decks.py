import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE, broken_pictures

SPADES = {
    "International": "spades",
    "Four-colour": "spades",
    "German": "leaves",
    "Italian": "swords",
    "Mamluk": "swords",
    "Chinese": "ten-thousands",
    "Indian": "sabres",
}


@pytest.mark.slow
def test_every_card_of_every_deck_has_its_own_picture_and_name_and_the_choice_is_kept(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/decks")
    for deck, spades in SPADES.items():
        page.get_by_role("radio", name=deck).check()
        expect(page.get_by_role("heading", name=f"The {deck} deck")).to_be_visible()
        expect(page.get_by_alt_text(f"queen of {spades}")).to_be_visible()
        cards = page.locator(".deck-whole img").evaluate_all("cards => cards.map((card) => [card.src, card.alt])")
        assert [len(set(each)) for each in zip(*cards, strict=True)] == [55, 55]
        assert not broken_pictures(page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.goto("/learn/rules/poker")
    expect(page.get_by_alt_text("ace of suns")).to_be_visible()
