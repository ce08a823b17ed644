from kibitz.core.cards import DECK, read_cards
from kibitz.games.hearts.rules.options import SHIFTS
from tests.games.conformance import Conformance


class TestHearts(Conformance):
    game = "hearts"
    secrets = "hand", "last move", "seed"

    def mixed_options(self, chance):
        flags = ("queen_breaks_hearts", "first_trick_points", "jack_of_diamonds")
        return {
            "ends_at": chance.choice([20, 50, 101]),
            "passing": chance.choices(["left", "right", "across", "hold"], k=chance.randint(1, 3)),
            "dealer": chance.randrange(4),
            "scores": chance.choice([None, chance.sample(range(-5, 20), 4)]),
            **{flag: chance.random() < 0.5 for flag in flags},
        }

    def conceivable_moves(self, game, seat):
        hand = [str(card) for card in game.view(seat).hand]
        passes = [" ".join(["pass", *cards]) for cards in (hand[:1], hand[:2], hand[:3], hand[:4], ["2C", "3D", "QS"])]
        return [*map(str, DECK), *passes, "X1", "pass", "pass 2C 2C 2C"]

    def unseen_cards(self, game, seat):
        deal = game.record()["deals"][-1]
        public = [move for mover, move in deal["moves"] if mover == seat or not move.startswith("pass")]
        passes = {mover: move for mover, move in deal["moves"] if move.startswith("pass")}
        giver = (seat - SHIFTS[game.options.direction(game.deal)]) % 4
        received = [passes[giver]] if len(passes) == 4 else []
        return set(map(str, DECK)).difference(" ".join([deal["hands"][seat], *public, *received]).split())

    def check_conserved(self, game):
        views = [game.view(seat) for seat in range(4)]
        sealed = [card for view in views if view.passing for card in view.passed]
        assert sorted([*(card for view in views for card in view.hand), *sealed, *views[0].played]) == list(DECK)
        assert views[0].held == tuple(len(view.hand) for view in views)
        costs = {**dict.fromkeys(DECK[26:39], 1), read_cards("QS")[0]: 13}
        costs[read_cards("JD")[0]] = jack = -10 * game.options.jack_of_diamonds
        assert sum(views[0].taken) == sum(costs.get(card, 0) for trick in views[0].tricks for card in trick.cards)
        for result in game.results:
            assert sum(result.points) == (26 if result.moon is None else 78) + jack
        assert sum(game.scores) == sum(game.options.scores or ()) + sum(sum(each.points) for each in game.results)
