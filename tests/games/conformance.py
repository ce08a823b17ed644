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
from kibitz.engine.rulebook import rulebook
from kibitz.games import spec_of

DOCS = Path(__file__).parents[2] / "docs"
MIXES = 12


def positions(game, chance, guide="textbook"):
    """Play on at random, pausing at each position. Half the moves are the guide's, so that deals run their course."""
    sensible = kibitz.bot(guide, seed=chance.getrandbits(32))
    while not game.over:
        yield game
        view = game.view(chance.choice(game.to_move))
        game.play(view.seat, sensible.choose(view) if chance.random() < 0.5 else chance.choice(view.moves))


def snapshot(game):
    return game.record(), game.scores, game.to_move, [game.view(seat) for seat in range(game.players)]


def with_cards_swapped(game, first, second):
    """The same match with two cards exchanged all through the current deal, or None if its moves then fail."""
    record, swap = game.record(), {str(first): str(second), str(second): str(first)}

    def swapped(text):
        return " ".join(swap.get(word, word) for word in text.split())

    deal = record["deals"][-1]
    deal["hands"] = [swapped(hand) for hand in deal["hands"]]
    deal |= {pile: swapped(deal[pile]) for pile in ("stock", "reshuffle") if pile in deal}
    moves = list(game.turns())[sum(len(earlier["moves"]) for earlier in record["deals"][:-1]) :]
    deal["moves"] = [[seat, swapped(move) if move.cards else move] for seat, move in moves]
    record["seed"] += 1
    try:
        return kibitz.load(record)
    except kibitz.KibitzError:
        return None


class Conformance:
    game: str
    rule_books = DOCS / "rules"
    quick = ()  # options that keep a match short enough for its slowest bot

    def mixed_options(self, chance):
        """A random, valid choice for every option."""
        raise NotImplementedError

    def conceivable_moves(self, game, seat):
        """Texts of moves, legal and not, worked out without looking at `view.moves`."""
        raise NotImplementedError

    def unseen_cards(self, game, seat):
        """The cards of this deal whose places the seat cannot know, worked out from the record."""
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

    def hidden_twins(self, share, mixes=MIXES):
        """Pairs of views of one seat, from matches that differ only in what it cannot see."""
        pairs = 0
        for game, chance in self.sampled_positions(share, mixes):
            seat = chance.choice(game.to_move if chance.random() < 0.7 else range(game.players))
            unseen = sorted(self.unseen_cards(game, seat))
            if len(unseen) >= 2 and (twin := with_cards_swapped(game, *chance.sample(unseen, 2))):
                pairs += 1
                yield game.view(seat), twin.view(seat)
        assert pairs, "no swap was tried"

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

    def test_swapping_unseen_cards_changes_no_view(self):
        for view, twin in self.hidden_twins(0.3):
            assert view == twin
            assert view.to_dict() == twin.to_dict()

    def test_swapping_unseen_cards_changes_no_move_or_advice(self):
        spec = spec_of(self.game)
        for view, twin in self.hidden_twins(0.05, mixes=4):
            for name in spec.bots if view.moves else ():
                first, second = (kibitz.bot(name, seed=1, effort=0.05).choose(each) for each in (view, twin))
                assert first == second
            if view.moves:
                assert kibitz.advise(view, effort=0.05) == kibitz.advise(twin, effort=0.05)

    def test_every_bot_plays_legally_under_any_options(self):
        for name in spec_of(self.game).bots:
            for game, _ in self.matches():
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
