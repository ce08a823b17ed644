"""An evening with friends: names, leaving, rematches, profiles and challenges."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE, barriers
from tests.web.clicking import button, hurry, make_a_move, play_out_the_deal, set_table


def finished_pair(sitter):
    host = sitter().open("goofspiel", "friend", "Ada", cards=2, order="descending")
    friend = sitter().join(host.table, "Bo")
    for bids in ("1", "2"), ("2", "1"):
        host.move(bids[0])
        friend.move(bids[1])
    host.finish_deal()
    return host, friend


def test_removing_a_finished_game_changes_only_one_s_own_list(sitter):
    host, friend = finished_pair(sitter)
    before = host.http.get("/api/tables").json(), host.get("/deals/0").json()
    friend.post("/forget").raise_for_status()
    assert (host.http.get("/api/tables").json(), host.get("/deals/0").json()) == before
    assert (friend.http.get("/api/tables").json()["tables"], friend.get("/record").status_code) == ([], 403)


def test_a_guest_s_record_opens_in_their_seat_with_the_names(sitter):
    record, reader = finished_pair(sitter)[1].get("/record").content, sitter()
    reader.sit(reader.http.post("/api/records", content=record).json()["id"])
    assert (reader.state["seat"], reader.view["winners"]) == (1, [1])
    assert [seat["name"] for seat in reader.state["seats"]] == ["Ada", "Bo"]


def test_a_party_goes_on_to_one_table_and_keeps_a_tally(sitter):
    host, friend = finished_pair(sitter)
    first = host.post("/sequel").json()["id"]
    assert friend.http.post(f"/api/tables/{friend.table}/sequel", json={"game": "gin"}).json()["id"] == first
    host.sit(first), friend.sit(first)
    assert "not over" in host.post("/sequel").json()["error"]
    for bids in ("1", "2"), ("2", "1"):
        host.move(bids[0])
        friend.move(bids[1])
    assert friend.get("/tally").json() == {"games": 2, "wins": [["Bo", 2], ["Ada", 0]]}
    host.sit(host.http.post(f"/api/tables/{first}/sequel", json={"game": "hearts"}).json()["id"])
    assert [seat["name"] for seat in host.state["seats"] if seat["person"]] == ["Ada", "Bo"]


@pytest.mark.parametrize(("name", "complaint"), [(" ADA", "called ADA already"), ("you", "own player")])
def test_seats_can_be_told_apart(sitter, name, complaint):
    host = sitter().open("goofspiel", "friend", "Ada")
    assert complaint in sitter().http.post(f"/api/tables/{host.table}/join", json={"name": name}).json()["error"]


def test_only_the_host_frees_a_seat_and_a_withdrawn_invitation_says_so(sitter):
    host = sitter().open("hearts", "friend")
    friend = sitter().join(host.table, "می\u200cشود")
    assert friend.state["seats"][1]["name"] == "می\u200cشود"
    assert friend.ask("free", seat=0) == "Only the host can free another's seat."
    assert host.ask("free", seat=1) is None
    while (message := friend.hear())["type"] != "turned away":
        pass
    assert (message["text"], host.state["seats"][1]["person"]) == ("The host has freed your seat.", False)
    host.socket.send(json.dumps({"do": "free", "seat": 0}))
    while host.hear()["type"] != "turned away":
        pass
    host.socket.close()
    while (answer := friend.get()).status_code == 200:
        pass
    assert "withdrawn" in answer.json()["error"]


@pytest.mark.slow
def test_two_friends_play_again_and_one_who_wanders_off_is_called_back(new_page):
    host, guest = hurry(new_page()), hurry(new_page(viewport=PHONE))
    set_table(host, "goofspiel", "friend", cards=1)
    expect(host.get_by_alt_text("QR code")).to_be_visible()
    assert not barriers(host)
    guest.goto(host.get_by_label("Invitation link").input_value())
    guest.get_by_label("Your name").fill("x" * 25)
    expect(guest.get_by_text("24 characters at most")).to_be_visible()
    guest.get_by_label("Your name").fill("Bo")
    button(guest, "Take a seat").click()
    make_a_move(host), make_a_move(guest)
    expect(guest.locator(".ending h2")).to_have_text("Player 1 and you shared the win!")
    button(host, "Play again").click()
    expect(button(guest, "Join the next game")).to_be_visible()
    guest.get_by_role("link", name="Review the deal").click()
    expect(host.locator(".rivals .who")).to_contain_text("On another page")
    guest.get_by_role("link", name="Go to the table").click()
    make_a_move(host), make_a_move(guest)
    expect(host.locator(".ending")).to_contain_text("Wins in 2 games: You 2 · Bo 2")
    guest.goto("/games")
    button(guest, "Remove").first.click()
    expect(guest.get_by_role("dialog")).to_contain_text("The others keep it as it is")
    button(guest, "Remove it").click()
    expect(guest.locator(".game-list li")).to_have_count(1)


@pytest.mark.slow
def test_a_profile_is_carried_to_another_device_once(new_page, sitter):
    desk, phone = hurry(new_page()), hurry(new_page(viewport=PHONE))
    set_table(phone, "goofspiel", cards=1)
    play_out_the_deal(phone)
    desk.goto("/profile")
    desk.get_by_label("Your name").fill("Zoë")
    button(desk, "Make a link").click()
    phone.goto(link := desk.get_by_label("Profile link").input_value())
    button(phone, "Use that profile here").click()
    phone.wait_for_url("**/games")
    phone.get_by_role("link", name="Your profile").click()
    expect(phone.get_by_label("Your name")).to_have_value("Zoë")
    desk.get_by_role("link", name="Games").click()
    expect(desk.locator(".game-list li")).to_have_count(1)
    assert sitter().http.post("/api/profile/adopt", json={"code": link.rpartition("/")[2]}).status_code == 404


def test_a_challenge_deals_the_same_cards_and_shows_results_only_to_those_who_have_played(sitter, page):
    first, second = sitter(), sitter()
    name = first.http.post("/api/challenges", json={"game": "goofspiel", "daily": True}).json()["id"]
    url = f"/api/challenges/{name}"
    for player in first, second:
        player.sit(player.http.post(f"{url}/play", json={"player": "Ada"}).json()["id"])
        assert player.http.get(url).json()["results"] is None
        assert player.get("/hint").status_code == 403
        player.finish_deal()
        assert player.http.post(f"{url}/play").json()["id"] == player.table
    assert first.view == second.view
    page.goto("/")
    button(page, "Today's Goofspiel").click()
    expect(page.get_by_text("2 have played it so far")).to_be_visible()
    page.context.add_cookies([{"name": "kibitz", "value": first.http.cookies["kibitz"], "url": first.server.url}])
    page.reload()
    expect(page.get_by_role("rowheader")).to_have_count(3)
    expect(page.get_by_role("rowheader", name="The expert")).to_be_visible()
    assert not barriers(page)
