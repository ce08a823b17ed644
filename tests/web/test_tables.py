"""Play, friends, undo and records, over the wire."""

import pytest

import kibitz


def test_a_repeated_move_is_refused_and_changes_nothing(sitter):
    player = sitter().open("goofspiel")
    spent = player.state["ticket"]
    player.move("1")
    player.await_turn()
    assert "moved on" in player.ask("move", move="2", ticket=spent)
    assert player.view["hand"] == list(range(2, 14))


def test_a_move_from_before_an_undo_is_stale(sitter):
    player = sitter().open("goofspiel")
    spent = player.state["ticket"]
    player.move("1")
    assert player.ask("undo") is None
    assert "moved on" in player.ask("move", move="1", ticket=spent)


def test_another_sealed_bid_does_not_make_mine_stale(sitter):
    host = sitter().open("goofspiel", "friend")
    ticket = host.state["ticket"]
    sitter().join(host.table).move("5")
    assert host.ask("move", move="6", ticket=ticket) is None
    assert host.view["rounds"][0]["bids"] == [6, 5]


def test_an_illegal_move_is_told_its_rule(sitter):
    assert sitter().open("goofspiel", cards=3).ask("move", move="99") == "You do not hold the 99. Bid 1, 2 or 3."


def test_nobody_moves_until_every_seat_is_taken(sitter):
    host = sitter().open("goofspiel", "friend", players=3)
    sitter().join(host.table)
    assert host.ask("move", move="1") == "It is not your turn yet."
    assert host.view is None
    host.ask("fill")
    assert [seat["person"] for seat in host.state["seats"]] == [True, True, False]
    assert host.view["moves"]


def test_undo_goes_back_to_the_last_decision_and_no_further_than_the_deal(sitter):
    player = sitter().open("goofspiel", cards=2, deals=2)
    player.finish_deal()
    assert not player.state["canUndo"]
    assert "no move in this deal" in player.ask("undo")
    player.move("2")
    player.await_turn()
    assert player.ask("undo") is None
    assert (player.view["deal"], player.view["hand"], player.view["rounds"]) == (1, [1, 2], [])


def test_a_bid_that_undo_has_shown_is_made_afresh(sitter):
    player = sitter().open("goofspiel")
    while player.view["to_move"] != [0]:
        player.hear()
    player.move()
    player.ask("undo")
    assert player.view["to_move"] == [0, 1]


def test_hints_and_undo_are_for_one_person_only_even_with_a_stand_in(sitter):
    host = sitter().open("goofspiel", "friend", cards=3)
    friend = sitter().join(host.table)
    host.move()
    friend.ask("hand over", seat=1)
    assert {host.get(f"/hint{stage}").status_code for stage in ("", "/quick", "/exact")} == {403}
    assert host.ask("undo") == "Undo is only for a table with one person at it."


def test_a_bot_takes_over_from_someone_who_has_gone_until_they_return(sitter):
    host = sitter().open("goofspiel", "friend", cards=3)
    friend = sitter().join(host.table)
    assert host.ask("hand over", seat=1) == "That player is still at the table."
    friend.socket.close()
    while host.state["seats"][1]["present"]:
        host.hear()
    assert host.ask("hand over", seat=1) is None
    host.move()
    host.await_turn()
    friend.sit(host.table)
    assert (friend.state["seat"], friend.state["seats"][1]["bot"], len(friend.view["rounds"])) == (1, None, 1)


def test_joining_twice_takes_one_seat(sitter):
    host = sitter().open("hearts", "friend")
    friend = sitter().join(host.table).join(host.table)
    assert [seat["person"] for seat in friend.state["seats"]] == [True, True, False, False]


def test_a_downloaded_record_loads_and_opens_again(sitter):
    player = sitter().open("goofspiel", cards=3)
    player.finish_deal()
    record = player.get("/record").content
    assert list(kibitz.load(record).scores) == player.view["scores"]
    reader = sitter()
    assert reader.sit(reader.http.post("/api/records", content=record).json()["id"]).view == player.view


def test_past_games_are_listed_latest_first_until_they_are_removed(sitter):
    player = sitter().open("goofspiel", cards=1, name="  Ada\n")
    player.finish_deal()
    first, second = player.table, player.http.post("/api/tables", json={"game": "gops"}).json()["id"]
    listed = player.http.get("/api/tables").json()["tables"]
    assert [(each["id"], each["finished"], each["names"]["0"]) for each in listed] == [
        (second, 0, "Player 1"),
        (first, 1, "Ada"),
    ]
    player.http.post(f"/api/tables/{second}/forget").raise_for_status()
    assert [each["id"] for each in player.http.get("/api/tables").json()["tables"]] == [first]
    assert player.http.get(f"/api/tables/{second}").status_code == 404


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"game": "harts"}, 'Did you mean "hearts"?'),
        ({"game": "goofspiel", "options": {"cards": "14"}}, "from 1 to 13"),
        ({"game": "goofspiel", "others": "mine.py:Bot"}, "Unknown bot"),
        ({"game": "goofspiel", "seats": ["me", "me"]}, "2 seats"),
        ({"game": "goofspiel", "name": "x" * 25}, "24 characters"),
        ({}, '"game" is not right'),
    ],
)
def test_a_bad_order_is_told_why(client, order, words):
    response = client.post("/api/tables", json=order)
    assert response.status_code == 400
    assert words in response.json()["error"]
