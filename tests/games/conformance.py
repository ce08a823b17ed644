"""What must hold for every game. A game's tests subclass `Conformance` and fill in its blanks."""

import dataclasses
import gc
import io
import json
import pickle
import random
from pathlib import Path

import pytest
from rich.console import Console

import kibitz
from kibitz.engine.bots import RandomBot
from kibitz.engine.moves import Event
from kibitz.engine.rulebook import rulebook
from kibitz.games import spec_of

DOCS = Path(__file__).parents[2] / "docs"
MIXES = 12


def positions(game, chance, guide=None):
    """Play on at random, pausing at each position. Half the moves are the guide's, so that deals run their course."""
    sensible = kibitz.bot(guide or spec_of(game.name).quick_bot, seed=chance.getrandbits(32))
    while not game.over:
        yield game
        view = game.view(chance.choice(game.to_move))
        game.play(view.seat, sensible.choose(view) if chance.random() < 0.5 else chance.choice(view.moves))


def snapshot(game):
    return game.record(), game.scores, game.to_move, [game.view(seat) for seat in range(game.players)]


def with_cards_moved(record, game, places):
    """The match with some cards renamed all through the current deal, and a new seed; None if its moves then fail."""

    def renamed(text):
        return " ".join(places.get(word, word) for word in text.split())

    *earlier, deal = record["deals"]
    moves = list(game.turns())[sum(len(each["moves"]) for each in earlier) :]
    deal = deal | {pile: renamed(deal[pile]) for pile in ("stock", "reshuffle") if pile in deal}
    deal["hands"] = [renamed(hand) for hand in deal["hands"]]
    deal["moves"] = [
        [seat, renamed(text) if move.cards else text]
        for (seat, text), (_, move) in zip(deal["moves"], moves, strict=True)
    ]
    try:
        return kibitz.load(record | {"deals": [*earlier, deal], "seed": record["seed"] + 1})
    except kibitz.KibitzError:
        return None


def all_that_shows(game, seat):
    view = game.view(seat)
    return view, view.to_dict(), repr(view), view._repr_html_()


def all_that_is_chosen(game, seat):
    """Each view is made just before it is used, so that a leak by way of anything else in memory shows too."""
    bots = [kibitz.bot(name, seed=1, effort=0.02).choose(game.view(seat)) for name in spec_of(game.name).bots]
    return bots, kibitz.advise(game.view(seat), effort=0.05), game.view(seat).sample(1).record()


SECRETS = {
    "hand": lambda game, seat: game.layout.hands[seat - 1][:1],
    "stock": lambda game, seat: game.layout.stock[-1:],
    "last move": lambda game, seat: [move for mover, move in game.turns() if mover != seat][-1:],
    "seed": lambda game, seat: [game.record()["seed"]],
}


class Conformance:
    game: str
    rule_books = DOCS / "rules"
    secrets = tuple(SECRETS)
    quick = ()  # options that keep a match short enough for its slowest bot

    def mixed_options(self, chance):
        """A random, valid choice for every option."""
        raise NotImplementedError

    def conceivable_moves(self, game, seat):
        """Texts of moves, legal and not, worked out without looking at `view.moves`."""
        raise NotImplementedError

    def unseen_cards(self, game, seat):
        """The cards of this deal whose places the seat cannot know, worked out without looking at a view."""
        raise NotImplementedError

    def check_conserved(self, game):
        """Assert that no card, point or chip has been made or lost."""
        raise NotImplementedError

    def is_listed(self, view, text):
        return text in view.moves

    def matches(self, mixes=MIXES):
        """A new match under each preset, then under random mixes of options, each with its own generator."""
        for seed, preset in enumerate(spec_of(self.game).rules.presets):
            yield kibitz.new(self.game, rules=preset, seed=seed, deals=2, **dict(self.quick)), random.Random(seed)
        for seed in range(100, 100 + mixes):
            chance = random.Random(seed)
            yield kibitz.new(self.game, seed=seed, **{"deals": 2, **self.mixed_options(chance)}), chance

    def sampled_positions(self, share, mixes=MIXES):
        for match, chance in self.matches(mixes):
            for game in positions(match, chance):
                if chance.random() < share:
                    yield game, chance

    def with_other_sealed_moves(self, game, seat, chance):
        """The record, with another choice for any secret move that names no card."""
        return game.record()

    def hidden_twins(self, share, mixes=MIXES):
        """A seat, and two matches that differ in as much as possible of what it cannot see."""
        pairs = 0
        for game, chance in self.sampled_positions(share, mixes):
            seat = chance.choice(game.to_move if chance.random() < 0.7 else range(game.players))
            unseen, twin = sorted(map(str, self.unseen_cards(game, seat))), None
            record, count = self.with_other_sealed_moves(game, seat, chance), len(unseen)
            while not twin:  # the moves made may rule out many ways of moving the cards, but never all
                moved, count = chance.sample(unseen, count), count * 2 // 3
                twin = with_cards_moved(record, game, dict(zip(moved, moved[1:] + moved[:1], strict=True)))
            pairs += 1
            yield seat, game, twin
        assert pairs

    def test_nothing_is_made_or_lost_and_the_best_score_wins(self):
        for match, chance in self.matches():
            for game in positions(match, chance):
                self.check_conserved(game)
                assert game.winners == ()
                assert game.to_move == tuple(seat for seat in range(game.players) if game.view(seat).moves)
            self.check_conserved(match)
            best = (min if spec_of(self.game).rules.lowest_wins else max)(match.scores)
            assert match.winners == tuple(seat for seat, score in enumerate(match.scores) if score == best)
            assert (match.to_move, match.view(0).moves, match.view(0).scores) == ((), (), match.scores)

    def test_a_listed_move_is_accepted_and_any_other_changes_nothing(self):
        for game, chance in self.sampled_positions(0.15):
            before, seat = snapshot(game), chance.randrange(game.players)
            view = game.view(seat)
            assert len(set(view.moves)) == len(view.moves)
            for text in [*map(str, view.moves[:40]), *self.conceivable_moves(game, seat), "", "nonsense"]:
                if self.is_listed(view, text):
                    game.copy().play(seat, f" {text.lower()} ")
                else:
                    with pytest.raises(kibitz.IllegalMove):
                        game.play(seat, text)
            assert snapshot(game) == before

    def test_a_record_survives_json_and_plays_on_the_same(self):
        for game, chance in self.sampled_positions(0.03):
            twins, seed = (game.copy(), kibitz.load(json.dumps(game.record()))), chance.random()
            assert snapshot(twins[1]) == snapshot(game)
            for twin in twins:
                list(positions(twin, random.Random(seed)))
            assert snapshot(twins[0]) == snapshot(twins[1]) == snapshot(kibitz.load(twins[0].record()))

    def test_finishing_a_copy_leaves_the_original_alone(self):
        for game, chance in self.sampled_positions(0.03):
            before = snapshot(game)
            list(positions(game.copy(), chance))
            assert snapshot(game) == before

    def test_a_seed_deals_the_same_cards_however_they_are_played(self):
        for match, chance in self.matches():
            other = match.copy()
            list(positions(match, chance))
            list(positions(other, chance))
            for ours, theirs in zip(match.record()["deals"], other.record()["deals"], strict=False):
                assert {**ours, "moves": None} == {**theirs, "moves": None}

    def test_a_view_is_frozen_plain_and_leads_nowhere(self):
        for game, chance in self.sampled_positions(0.05):
            view = game.view(chance.randrange(game.players))
            assert json.loads(json.dumps(view.to_dict())) == view.to_dict()
            assert hash(pickle.loads(pickle.dumps(view))) == hash(view)
            with pytest.raises(dataclasses.FrozenInstanceError):
                view.hand = ()
            reached = [view]
            for thing in reached:
                assert dataclasses.is_dataclass(thing) or isinstance(thing, tuple | dict | str | int | float | None)
                assert not isinstance(thing, kibitz.engine.layout.Layout)
                reached += [part for part in gc.get_referents(thing) if not isinstance(part, type)]

    def test_what_a_seat_cannot_see_changes_no_view(self):
        for seat, game, twin in self.hidden_twins(0.2):
            assert all_that_shows(game, seat) == all_that_shows(twin, seat), "leak"

    def test_what_a_seat_cannot_see_changes_no_move_or_advice(self):
        for seat, game, twin in self.hidden_twins(0.05, mixes=4):
            if seat in game.to_move:
                assert all_that_is_chosen(game, seat) == all_that_is_chosen(twin, seat), "leak"

    @pytest.mark.parametrize("secret", SECRETS)
    def test_a_leak_planted_in_the_history_is_found(self, secret, monkeypatch):
        if secret not in self.secrets:
            pytest.skip("this game has no such secret")
        honest, twins = kibitz.Game.view, self.hidden_twins(0.2)

        def leaky(game, seat):
            view = honest(game, seat)
            leaked = Event(seat, "overheard", tuple(SECRETS[secret](game, seat)))
            return dataclasses.replace(view, history=(*view.history, leaked))

        def found(seat, game, twin):
            with monkeypatch.context() as patch:
                patch.setattr(kibitz.Game, "view", leaky)
                return all_that_shows(game, seat) != all_that_shows(twin, seat)

        assert any(found(*each) for each in twins)

    def test_a_leak_planted_beside_the_view_is_found(self, monkeypatch):
        honest, last_seen = kibitz.Game.view, []

        class Peeker(RandomBot):
            def choose(self, view):
                return random.Random(repr(last_seen[-1].layout)).choice(view.moves)

        monkeypatch.setattr(kibitz.Game, "view", lambda game, seat: last_seen.append(game) or honest(game, seat))
        monkeypatch.setitem(spec_of(self.game).bots, "peeker", Peeker)
        with pytest.raises(AssertionError, match="leak"):
            self.test_what_a_seat_cannot_see_changes_no_move_or_advice()

    def test_a_sample_fits_its_view_and_plays_on(self):
        samples = set()
        for game, chance in self.sampled_positions(0.15):
            view, seed = game.view(chance.randrange(game.players)), chance.getrandbits(32)
            sample = view.sample(seed)
            assert sample.view(view.seat) == view
            assert view.sample(seed).layout == sample.layout
            samples.add(view.sample(seed + 1).layout == sample.layout)
            if not any(score % 1 for score in view.standing.scores):
                loaded = kibitz.load(sample.record()).view(view.seat)
                assert dataclasses.replace(loaded, standing=view.standing) == view
            while not sample.results:
                sample.play(sample.to_move[0], chance.choice(sample.view(sample.to_move[0]).moves))
            assert sample.over or sample.deal == game.deal + 1 != game.options.deals
        assert False in samples

    def test_a_finished_deal_can_be_sampled(self):
        for match, chance in self.matches():
            for game in positions(match, chance):
                if game.results and chance.random() < 0.05:
                    assert game.closing_view(0).sample(1).closing_view(0) == game.closing_view(0)
            assert match.view(1).sample(1).view(1) == match.view(1)

    def test_every_bot_plays_legally_under_any_options(self):
        for name in spec_of(self.game).bots:
            matches = list(self.matches())
            for game, _ in matches[-1:] if name in ("rollout", "ismcts") else matches:  # they are slow
                player = kibitz.bot(name, seed=2, effort=0.02)
                while not game.over:
                    game.play(game.to_move[0], player.choose(game.view(game.to_move[0])))
                self.check_conserved(game)

    def test_the_screen_shows_every_position_and_keeps_names_as_text(self):
        screen = spec_of(self.game).screen
        for match, chance in self.matches(mixes=4):
            console, names = Console(file=io.StringIO(), width=80), [f"[/p{seat}]" for seat in range(match.players)]
            for game in positions(match, chance):
                if chance.random() < 0.2:
                    view = game.view(game.to_move[0])
                    console.print(screen.table(view, names))
                    assert screen.prompt(view)
            for result in match.results:
                console.print(*filter(None, (screen.event(event, names) for event in result.history)))
                console.print(screen.summary(result, names))
            assert "[/p0]" in console.file.getvalue()

    def test_the_rule_book_follows_the_options_and_is_the_one_in_the_docs(self):
        spec = spec_of(self.game)
        assert len({spec.rulebook(game.options) for game, _ in self.matches()}) > MIXES // 2
        page = (self.rule_books / f"{self.game}.md").read_text(encoding="utf-8")
        assert page == rulebook(spec, spec.rules.options()), (
            f"run: ./play rules {self.game} > docs/rules/{self.game}.md"
        )
