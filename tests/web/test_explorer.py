import re

import pytest
from playwright.sync_api import expect

from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.solver.from_rules import opening_position
from kibitz.games.goofspiel.solver.layers.plan import plan_within
from kibitz.games.goofspiel.solver.tables.library import ON_THE_SPOT
from tests.web.browsing import barriers

GROSSMAN = {"rules": "grossman", "cards": 6, "order": "descending"}
ENDING = {"mine": "2,4", "theirs": "1,3", "upcard": 13, "prizes": 12}


def ask(client, view, query):
    fields = {name: ",".join(map(str, value)) if isinstance(value, list) else value for name, value in query.items()}
    return client.get(f"/api/explorer/{view}", params=fields).json()


def test_five_cards_open_as_rhoads_and_bartholdi_found(client):
    rows = ask(client, "openings", {"cards": 5})["rows"]
    assert [row["position"]["upcard"] for row in rows] == [1, 2, 3, 4, 5]
    assert list(rows[3]["strategy"].values()) == pytest.approx([0.1226, 0.0735, 0.1915, 0.2043, 0.4081], abs=2e-4)


def test_a_known_order_has_one_opening(client):
    (row,) = ask(client, "openings", GROSSMAN)["rows"]
    assert list(row["strategy"].values()) == pytest.approx([0, 0, 0.2630, 0.1601, 0, 0.5769], abs=2e-4)


def test_a_game_past_the_limit_is_not_solved_and_gets_no_estimate(client):
    assert ask(client, "openings", {"rules": "grossman", "cards": 11}) == {"rows": []}
    assert len(ask(client, "openings", {"rules": "grossman"})["rows"]) == 13  # from its book


def test_the_smaller_game_that_the_page_offers_is_within_the_limit_under_the_largest_rules():
    assert plan_within(opening_position(RULES.options("grossman", {"cards": 8})), ON_THE_SPOT)


@pytest.mark.parametrize("goal", ["margin", "win"])
@pytest.mark.parametrize(("ties", "order"), [("discard", "random"), ("carry", "random"), ("carry", "descending")])
def test_each_payoff_is_what_the_position_that_it_leads_to_is_worth(client, ties, order, goal):
    rules = {"ties": ties, "goal": goal, "order": order}
    here = ask(client, "position", {**rules, "mine": "2,5,7", "theirs": "1,5,8", "upcard": 6, "prizes": "4,3"})
    for bid, payoffs, sequels in zip((2, 5, 7), here["payoffs"], here["sequels"], strict=True):
        for reply, payoff, sequel in zip((1, 5, 8), payoffs, sequels, strict=True):
            assert sequel["lead"] == 6 * ((bid > reply) - (bid < reply))
            taken = sequel["lead"] if goal == "margin" else 0
            assert payoff == pytest.approx(taken + ask(client, "position", rules | sequel)["value"], abs=1e-3)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"mine": "2"}, "same number of cards"),
        ({"mine": "2,99"}, "cannot hold 99"),
        ({"players": 3}, "Only two-player"),
        ({"tie": "carry"}, 'Did you mean "ties"'),
        ({"pot": 3}, "only when ties carry"),
    ],
)
def test_a_position_that_cannot_be_is_refused_with_the_reason(client, change, complaint):
    assert complaint in ask(client, "position", ENDING | change)["error"]


def test_the_heat_map_leads_to_a_position_whose_payoffs_play_on(page):
    page.goto("/explorer")
    expect(page.locator(".heat-map tbody tr")).to_have_count(13)
    page.get_by_role("combobox", name="Cards").select_option("5")
    expect(page.locator(".heat-map tbody tr").first.locator("td")).to_have_text(["5", "83", "12", "", ""])
    assert not barriers(page)
    page.locator(".heat-map").press("ArrowRight")
    expect(page.get_by_text("Bid 2 for the 1: 83.")).to_be_visible()
    page.get_by_role("link", name="Upcard 4").click()
    page.get_by_role("link", name="5 against 1:").click()
    expect(page).to_have_url(re.compile("mine=1,2,3,4&theirs=2,3,4,5"))
    expect(page.locator(".upcards a")).to_have_count(4)
    page.go_back()
    expect(page.get_by_role("group", name="Your hand (5)")).to_be_visible()


def test_an_address_that_cannot_be_says_why(page):
    page.goto("/explorer?cards=1000000000")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 13")
    page.faults.clear()


def test_a_position_set_up_by_clicking_has_an_address_of_its_own(page):
    page.goto("/explorer/position")
    page.get_by_role("button", name="Clear").click()
    for row, cards in {"Your hand": (2, 4), "Their hand": (1, 3), "Prizes left": (13, 12)}.items():
        for card in cards:
            page.get_by_role("group", name=row).get_by_role("button", name=re.compile(f"^{card} of")).click()
    page.goto(page.url)
    expect(page.locator(".position-value strong")).to_have_text("+12.52")


def test_grossman_s_example_is_one_click_and_no_edit_is_lost(page):
    page.goto("/explorer")
    page.get_by_role("link", name="Grossman's example").click()
    expect(page.locator(".mix + .mix tr", has=page.get_by_role("rowheader", name="5"))).to_contain_text("62.1%")
    expect(page.get_by_role("group", name="On offer now").get_by_role("button")).to_have_count(1)
    assert not barriers(page)
    page.get_by_label("Your lead").press_sequentially("3")
    page.get_by_role("group", name="Your hand").get_by_role("button").last.click()
    expect(page).to_have_url(re.compile(r"mine=1,2,3,4,5&.*lead=0?30?|lead=0?30?&.*mine=1,2,3,4,5&"))
    page.get_by_role("button", name="Clear").click()
    page.go_back()
    expect(page.get_by_role("group", name="Your hand (5)")).to_be_visible()


def test_a_mix_of_ones_own_is_tried_against_each_bid_in_a_game_of_ones_own(page):
    page.goto("/explorer/position?rules=grossman&cards=6&order=descending")
    for bid in 3, 4, 6:
        page.get_by_label(f"Bid {bid}").fill("0")
    page.get_by_label("Bid 5").fill("1")
    expect(page.get_by_text("Their best reply is the 6")).to_be_visible()
    page.goto("/explorer/position?values=1,1,50&bid_cards=1,2,9/2,3,4&order=descending")
    expect(page.locator(".position-value")).to_contain_text("+48")
    page.get_by_role("link", name=re.compile("^9 against 2")).click()
    expect(page.locator(".position-value")).to_contain_text("−2")
