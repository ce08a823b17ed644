"""All that one seat receives, held against the truth in the server's database."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

import kibitz

CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b")


def true_game(sitter):
    with closing(sqlite3.connect(sitter.server.home / "tables.sqlite")) as database:
        (opening,) = database.execute("SELECT opening FROM tables WHERE id = ?", [sitter.table]).fetchone()
        moves = database.execute("SELECT seat, move FROM moves WHERE table_id = ? ORDER BY turn", [sitter.table])
        game = kibitz.load(json.loads(opening))
        for seat, move in moves:
            game.play(seat, move)
    return game


def cards_seen(game, seat):
    """Worked out from the record alone, without the views that are on trial: own cards, and those laid face up."""
    replay, seen = game.rewound(0), set()
    for mover, move in game.turns():
        seen |= set(map(str, replay.view(seat).hand))
        if move.verb in ("play", "discard"):
            seen |= set(CARD.findall(move))
        replay.play(mover, move)
    return seen | set(map(str, replay.view(seat).hand))


def pry(sitter):
    for path in "", "/sheet", "/record", "/deals/0", "/deals/0?seat=1", "/deals/0/verdicts?seat=1", "/deals/-1":
        sitter.get(path)
    sitter.post("/deals/0/again/0")
    sitter.http.get("/api/tables")


@pytest.mark.parametrize(
    ("game", "table", "moves"),
    [("hearts", {}, 8), ("gin", {"others": "random", "knock_limit": 0}, 4), ("poker", {"others": "always-call"}, 2)],
)
def test_a_seat_receives_no_card_that_it_has_not_seen(sitter, game, table, moves):
    player = sitter().open(game, **table)
    for _ in range(moves):
        pry(player)
        player.move()
    player.await_turn()
    pry(player)
    truth, heard = true_game(player), "\n".join(player.heard).replace(player.table, "")
    hidden = set(CARD.findall(json.dumps(truth.record()))) - cards_seen(truth, 0)
    assert len(hidden) >= 10
    assert set(CARD.findall(heard)) == cards_seen(truth, 0)
    assert str(truth.record()["seed"]) not in heard


def test_a_sealed_bid_leaves_no_trace(sitter):
    def heard_when_the_friend_bids(bid):
        host = sitter().open("goofspiel", "friend", order="descending")
        sitter().join(host.table).move(bid)
        while not host.view or host.view["to_move"] != [0]:
            host.hear()
        pry(host)
        return re.sub(rf'{host.table}|"changed":[\d.]+', "", "\n".join(host.heard))

    assert heard_when_the_friend_bids("3") == heard_when_the_friend_bids("12")


def test_shuffled_prizes_are_listed_in_order_of_rank(sitter):
    assert (prizes := sitter().open("goofspiel").view["prizes"]) == sorted(prizes)


def test_a_finished_deal_tells_nothing_of_the_next(sitter):
    player = sitter().open("hearts")
    player.finish_deal()
    truth = true_game(player).record()
    record = player.get("/record").json()
    assert record == {**truth, "seed": None, "deals": truth["deals"][:1]}
    assert {step["view"]["deal"] for step in player.get("/deals/0").json()["steps"]} == {0}
    assert player.get("/deals/1").status_code == player.get("/deals/1/verdicts").status_code == 400

    turn = next(step["turn"] for step in player.get("/deals/0").json()["steps"] if step["mover"] == 0)
    player.sit(player.post(f"/deals/0/again/{turn}").json()["id"]).finish_deal()
    first, second = true_game(player).record()["deals"]
    assert first["hands"] == truth["deals"][0]["hands"]
    assert second["hands"] != truth["deals"][1]["hands"]


def test_neither_an_order_nor_a_record_chooses_the_shuffle(sitter):
    player, record = sitter(), kibitz.new("hearts", seed=7).record()
    assert player.http.post("/api/tables", json={"game": "hearts", "options": {"seed": 7}}).status_code == 400
    player.sit(player.http.post("/api/records", json=record).json()["id"])
    assert true_game(player).record()["seed"].bit_length() > 64


def test_the_link_alone_opens_nothing(sitter):
    player, stranger = sitter().open("goofspiel", cards=1), sitter()
    player.finish_deal()
    for path in "sheet", "hint", "record", "deals/0", "deals/0/verdicts":
        assert stranger.http.get(f"/api/tables/{player.table}/{path}").status_code == 403
    assert stranger.http.post(f"/api/tables/{player.table}/join", json={}).status_code == 409
    assert json.loads(stranger.connect(player.table).recv())["type"] == "turned away"
    assert stranger.http.get("/api/tables").json()["tables"] == []


def test_the_database_holds_no_token(sitter, server):
    (token,) = sitter().open("goofspiel").http.cookies.values()
    assert len(token) == 43
    assert not any(token.encode() in file.read_bytes() for file in server.home.glob("tables.sqlite*"))
