from tests.games.conformance import Conformance


class TestGoofspiel(Conformance):
    game = "goofspiel"
    secrets = "stock", "last move", "seed"
    quick = (("cards", 7),)

    def mixed_options(self, chance):
        bids, players = chance.choice(["shown", "shown", "hidden"]), chance.choice([2, 2, 2, 3, chance.randint(4, 6)])
        cards = chance.choice([1, 2, 3, 4, 8]) if bids == "hidden" else chance.randint(1, 6)
        return {
            "cards": cards,
            "players": players,
            "ties": chance.choice(["discard", "carry", "split"]),
            "order": chance.choice(["random", "random", "ascending", chance.sample(range(1, cards + 1), cards)]),
            "values": chance.choice(["ranked", "ranked", "equal", chance.choices([1, 2, 5, 70], k=cards)]),
            "bid_cards": chance.choice([None, None, [chance.sample(range(1, 10), cards) for _ in range(players)]]),
            "bids": bids,
            "goal": chance.choice(["margin", "win"]),
            "scores": chance.choice([None, chance.sample(range(9), players)]),
        }

    def conceivable_moves(self, game, seat):
        return [*map(str, range(15)), "99", "-1", "1 2"]

    def unseen_cards(self, game, seat):
        deal = game.record()["deals"][-1]
        turned = len(deal["moves"]) // game.players + 1
        return deal["stock"].split()[turned:] if game.options.order == "random" else []

    def with_other_sealed_moves(self, game, seat, chance):
        record = game.record()
        moves = record["deals"][-1]["moves"]
        for turn in moves[len(moves) - len(moves) % game.players :]:
            if turn[0] != seat:
                used = {int(card) for bidder, card in moves if bidder == turn[0]}
                turn[1] = str(chance.choice(sorted({*game.options.hands[turn[0]]} - used) or [turn[1]]))
        return record

    def check_conserved(self, game):
        view, options = game.view(0), game.options
        ranks = list(range(1, options.cards + 1))
        for seat, own in enumerate(map(game.view, range(game.players))):
            assert (*sorted([*own.hands[seat], *(each.bids[seat] for each in own.rounds)]),) == options.hands[seat]
        prizes = [*(each.prize for each in view.rounds), *filter(None, [view.upcard]), *view.prizes]
        assert sorted(prizes) == sorted(options.worth(rank) for rank in ranks)
        pots = [*(each.pot for each in view.rounds), view.pot]
        for each, carried in zip(view.rounds, pots[1:], strict=True):
            accounted = round(sum(each.points) + carried)
            assert accounted == each.prize + each.pot or (accounted == 0 and len({*each.bids} - {0}) == 1)
