"""Pictures and DataFrames."""

import random
import subprocess
import sys
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser

import pytest
from rich.panel import Panel

import kibitz
from kibitz import arena, goofspiel, histories
from kibitz.games import GAMES
from kibitz.notebook.markup import framed
from tests.games.conformance import positions
from tests.histories.sample import FILE

HOSTILE = '<img src=x onerror="alert(1)">[bold]&amp;'


class Page(HTMLParser):
    """A picture's words. It must be well nested, and hold nothing that could run or load."""

    def __init__(self, html):
        super().__init__()
        self.words, self.open = [], []
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        assert tag in ("div", "span", "table", "tr", "th", "td", "pre")
        assert dict(attributes).keys() <= {"class", "style"}
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.words += data.split()


def words(thing):
    return " ".join(Page(thing._repr_html_()).words)


@cache
def results():
    return arena.match("goofspiel", ["plus-two", "match"], games=4, seed=1, jobs=1)


def blundered():
    game = kibitz.new("goofspiel", rules="grossman", order="6,5,4,3,2,1")
    game.play(0, "5")
    return game


@pytest.mark.parametrize("name", GAMES)
def test_every_position_draws_from_every_seat(name):
    match = kibitz.new(name, seed=1, deals=2)
    for game in positions(match, random.Random(1)):
        seat = len(list(game.turns())) % game.players
        assert ("To move:" in words(game.view(seat))) == (seat in game.to_move)
        if game.results:
            assert "Waiting" not in words(game.closing_view(seat))
    assert f"Seat {match.winners[0]}" in words(match)
    assert words(match.view(0)).endswith(("won.", "shared the win."))


def test_a_view_shows_its_own_cards_and_a_game_shows_none():
    game = kibitz.new("poker", players=2, hands=["AS KS QS JS TS", "2H 3H 4H 5H 7H"])
    assert "A♠ K♠ Q♠ J♠ 10♠" in words(game.view(0))
    assert not set("♥♦♣") & set(words(game.view(0)))
    assert not set("♠♥♦♣") & set(words(game))


def test_a_sealed_bid_does_not_show():
    low, high = (kibitz.new("goofspiel", seed=1) for _ in range(2))
    low.play(0, 1)
    high.play(0, 13)
    assert (low._repr_html_(), low.view(1)._repr_html_()) == (high._repr_html_(), high.view(1)._repr_html_())


def test_users_text_stays_text():
    history = histories.read(FILE)
    hand = history.hands[0]
    hand = replace(hand, id=HOSTILE, players=tuple(replace(player, name=HOSTILE) for player in hand.players))
    assert words(replace(history, hands=(hand,), skipped=(histories.Skipped(HOSTILE, 1, HOSTILE),))).count(HOSTILE) >= 4
    assert HOSTILE in words(replace(results(), bots=(replace(results().bots[0], name=HOSTILE),)))
    assert HOSTILE in " ".join(Page(framed([Panel(HOSTILE)])).words)


def test_advice():
    advice = kibitz.advise(blundered().view(1))
    assert words(advice).startswith(advice.reason)
    frame = advice.to_dataframe()
    assert (frame.probability.idxmax(), frame.probability.sum()) == ("6", pytest.approx(1))


def test_a_review():
    review = kibitz.review(blundered())
    assert "seat 0 played 5 instead of 6" in words(review)
    frame = review.to_dataframe()
    assert frame.loc[0, ["played", "best", "exact"]].tolist() == ["5", "6", True]
    assert list(kibitz.review(kibitz.new("goofspiel")).to_dataframe()) == list(frame)


def test_a_solution():
    solution = goofspiel.solve(4)
    assert f"{100 * solution.openings[2][1]:.1f}" in words(solution)
    assert solution.to_dataframe().loc[2].to_dict() == solution.openings[2]


def test_an_analysis():
    analysis = goofspiel.analyse("7,8", "4,7", 5, "9")
    assert f"worth {analysis.value:.3f}" in words(analysis)
    assert analysis.to_dataframe().loc[8].to_dict() == {
        "probability": analysis.strategy[8],
        "value": analysis.bids[8],
        "against_4": 5,  # and then the sevens tie
        "against_7": 14,
    }


def test_arena_results():
    assert "plus-two 66.00" in words(results())
    assert results().to_dataframe()[["mean", "wins"]].to_dict("index") == {
        "plus-two": {"mean": 66, "wins": 1},
        "match": {"mean": 25, "wins": 0},
    }


def test_imported_hands():
    history = histories.read(FILE)
    assert history.hands[0].id in words(history)
    frame = history.to_dataframe()
    assert frame.pot.tolist() == [hand.pot for hand in history.hands]
    assert list(replace(history, hands=()).to_dataframe()) == list(frame)


def test_without_pandas_pictures_work_and_a_frame_names_the_extra():
    script = (
        "import sys; sys.modules['pandas'] = None; import kibitz; empty = kibitz.histories.History((), ());"
        "print(empty._repr_html_()); empty.to_dataframe()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert "0 hands read" in done.stdout
    assert done.stderr.endswith('pandas is not installed. Install Kibitz with its extra: "kibitz[pandas]".\n')
