from kibitz.core.cards import CARDS, cards_in
from kibitz.games.poker.rules.options import RANKINGS
from tests.games.conformance import Conformance


class TestPoker(Conformance):
    game = "poker"

    def mixed_options(self, chance):
        players = chance.randint(2, 8)
        stacks = [chance.choice([1, 3, 8, 20, 100, 10**12]) for _ in range(players)]
        options = {
            "players": players,
            "deals": 4,
            "stacks": chance.choice([30, stacks]),
            "scores": chance.choice([None, None, [9, *chance.choices([0, 5, 40], k=players - 2), 12]]),
            "dealer": chance.randrange(players),
            "ante": chance.choice([0, 1, 1, 5]),
            "betting": chance.choice(["limit", "pot-limit", "no-limit"]),
            "blinds": chance.choice([None, (1, 2), (2, 5)]),
            "bets": chance.choice([(2, 4), (1, 1), (5, 10)]),
            "draw": chance.choice(["four_with_ace", "any"]),
            "wild": chance.choice([None, None, "2", "J,A"]),
            "jokers": chance.randint(0, 2),
        }
        if chance.random() < 0.5:
            return options
        options |= {"ranking": chance.choice(["high", *RANKINGS]), "draws": chance.randint(1, 3 - (players > 6))}
        if options["ranking"] == "high":
            options["bug"] = options["jokers"] > 0 and chance.random() < 0.5
            options |= chance.choice([{}, {"openers": "jacks", "blinds": None, "void_deals": chance.randint(0, 2)}])
        return options

    def conceivable_moves(self, game, seat):
        hand = sorted(game.view(seat).hand)
        throws = [[card for place, card in enumerate(hand) if chosen >> place & 1] for chosen in range(1, 32)]
        stranger = next(card for card in CARDS if card not in hand)
        amounts = [*range(26), 99, 100, 10**12 - 1, 10**14, 10**30]
        draws = [f"draw {' '.join(map(str, cards))}" for cards in [*throws, [stranger]]]
        return ["fold", "check", "call", "pat", "raise -2", *(f"raise {amount}" for amount in amounts), *draws]

    def is_listed(self, view, text):
        least, most = view.raise_range or (1, 0)
        return text in view.moves or (text.startswith("raise") and least <= int(text.split()[1]) <= most)

    def unseen_cards(self, game, seat):
        held = cards_in(int(game._deal.state["hands"][0, seat]))
        thrown = [card for mover, move in game._turns[-1] if mover == seat for card in move.cards]
        return set(cards_in(game.options.deck)) - {*game.layout.hands[seat], *held, *thrown}

    def check_conserved(self, game):
        views, options = [game.view(seat) for seat in range(game.players)], game.options
        view, chips = views[0], sum(options.scores or options.stacks * (game.players // len(options.stacks)))
        assert sum(game.scores) == chips == sum(view.stacks) + (0 if game.over else view.pot)
        assert sum(pot.chips for pot in view.pots) + sum(view.bets) == view.pot
        assert min(view.stacks) >= 0
        for status, stack in zip(view.status, view.stacks, strict=True):
            assert game.over or (status in ("in", "folded")) == (stack > 0)
        held = [card for each in views if each.status[each.seat].endswith("in") for card in each.hand]
        assert len(set(held)) == len(held) == 5 * sum(status.endswith("in") for status in view.status)
        if not any(event.verb == "reshuffle" for event in view.history):
            seen = [card for each in views for card in (*each.hand, *each.thrown)]
            assert len(set(seen)) == len(seen) == 52 + options.jokers - view.stock_size
