from kibitz.core.cards import DECK
from tests.games.conformance import Conformance


class TestGin(Conformance):
    game = "gin"
    secrets = "hand", "stock", "seed"

    def mixed_options(self, chance):
        options = {
            "opening": chance.choice(["eleventh", "upcard", "offer"]),
            "knock": chance.choice(["instead", "after_draw"]),
            "knock_limit": chance.choice([None, 0, 10, 10, 25, 40]),
            "scoring": chance.choice(["exchange", "difference"]),
            "target": chance.choice([30, 100, 500]),
            "gin_bonus": chance.choice([0, 20, 25]),
            "undercut_bonus": chance.choice([0, 10, 25]),
            "game_bonus": chance.choice([0, 100]),
            "box_bonus": chance.choice([0, 25]),
            "dealer": chance.choice([None, 0, 1]),
            "scores": chance.choice([None, chance.sample(range(30), 2)]),
        }
        if options["opening"] != "eleventh" and chance.random() < 0.5:
            options |= chance.choice([{"knock_limit": "upcard"}, {"spades_double": True}])
        return options | ({"big_gin_bonus": chance.choice([None, 31])} if options["scoring"] == "difference" else {})

    def conceivable_moves(self, game, seat):
        with_cards = [f"{verb} {card}" for verb in ("discard", "knock") for card in DECK]
        return ["draw", "take", "pass", "knock", "discard", "draw 2C", "discard X1", "discard 2C 3C", *with_cards]

    def unseen_cards(self, game, seat):
        deal = game.record()["deals"][-1]
        seen, stock = set(deal["hands"][seat].split()), iter(deal["stock"].split())
        seen.update([] if game.options.opening == "eleventh" else [next(stock)])
        for mover, move in deal["moves"]:
            drawn = next(stock) if move == "draw" else None
            seen.update(move.split(), [drawn] * (mover == seat))
        return set(map(str, DECK)) - seen

    def check_conserved(self, game):
        views, pile = [game.view(seat) for seat in range(2)], []
        for event in views[0].history:
            if event.verb == "take":
                assert (pile.pop(),) == event.cards
            else:
                pile += event.cards
        stock = game.record()["deals"][-1]["stock"].split()[-views[0].stock_size :]
        assert sorted([*map(str, [*views[0].hand, *views[1].hand, *pile]), *stock]) == sorted(map(str, DECK))
        assert views[0].upcard == (pile[-1] if pile else None)
        assert views[0].hand_sizes == tuple(len(view.hand) for view in views)
        opening = game.options.scores or (0, 0)
        running = tuple(opening[seat] + sum(result.points[seat] for result in game.results) for seat in range(2))
        assert running == (game.results[-1].scores if game.over else game.scores)
