from kibitz.core.cards import DECK, read_cards
from tests.games.conformance import Conformance

LEFT_OUT = {3: "2D", 4: "", 5: "2C 2D", 6: "2C 2D 3C 3D"}


def deck(game):
    return [card for card in DECK if card not in read_cards(LEFT_OUT[game.players])]


class TestHearts(Conformance):
    game = "hearts"
    secrets = "hand", "last move", "seed"

    def mixed_options(self, chance):
        flags, players = (
            ("queen_breaks_hearts", "first_trick_points", "jack_of_diamonds"),
            chance.choice([3, 4, 4, 5, 6]),
        )
        ways = ["left", "right", "hold"] + ["scatter"] * 3 * (players == 4)
        return {
            "players": players,
            "ends_at": chance.choice([20, 50, 101]),
            "passing": chance.sample(["across", *chance.choices(ways, k=2)], chance.randint(2, 3)),
            "dealer": chance.randrange(players),
            "scores": chance.choice([None, chance.sample(range(-5, 20), players)]),
            "moon": chance.choice(["add", "subtract", "best"]),
            "scoring": chance.choice(["plain", "plain", "spot"]),
            **{flag: chance.random() < 0.5 for flag in flags},
        }

    def conceivable_moves(self, game, seat):
        hand = [str(card) for card in game.view(seat).hand]
        passes = [" ".join(["pass", *cards]) for cards in (hand[:1], hand[:2], hand[:3], hand[:4], ["2C", "3D", "QS"])]
        return [*map(str, DECK), *passes, "X1", "pass", "pass 2C 2C 2C"]

    def unseen_cards(self, game, seat):
        deal, way = game.record()["deals"][-1], game.options.direction(game.deal)
        seen = [move for mover, move in deal["moves"] if mover == seat or not move.startswith("pass")]
        passes = {mover: move.split()[1:] for mover, move in deal["moves"] if move.startswith("pass")}
        if len(passes) == game.players:
            steps = {"left": [1] * 3, "right": [-1] * 3, "across": [game.players // 2] * 3, "scatter": [1, 2, 3]}[way]
            seen += [passes[(seat - far) % game.players][place] for place, far in enumerate(steps)]
        return set(map(str, deck(game))).difference(" ".join([deal["hands"][seat], *seen]).split())

    def check_conserved(self, game):
        views, spot = [game.view(seat) for seat in range(game.players)], game.options.scoring == "spot"
        sealed = [card for view in views if view.passing for card in view.passed]
        assert sorted([*(card for view in views for card in view.hand), *sealed, *views[0].played]) == deck(game)
        assert views[0].held == tuple(len(view.hand) for view in views)
        costs = {card: card.rank + 2 if spot else 1 for card in DECK[26:39]} | {read_cards("QS")[0]: 25 if spot else 13}
        whole, jack = sum(costs.values()), -10 * game.options.jack_of_diamonds
        costs[read_cards("JD")[0]] = jack
        assert sum(views[0].taken) == sum(costs.get(card, 0) for trick in views[0].tricks for card in trick.cards)
        moons = {"add": [game.players - 1], "subtract": [-1], "best": [game.players - 1, -1]}[game.options.moon]
        for result in game.results:
            assert sum(result.points) - jack in [whole * times for times in ([1] if result.moon is None else moons)]
        assert sum(game.scores) == sum(game.options.scores or ()) + sum(sum(each.points) for each in game.results)
