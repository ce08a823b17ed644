"""Three to six players, the three moons, the scatter pass and spot scoring."""

import pytest

import kibitz
from kibitz.core.cards import DECK, as_text
from kibitz.games import spec_of
from tests.games.hearts.tables import CLUBS, DIAMONDS, HEARTS, SPADES, finish_deal, legal, mover, table, views

COACH = spec_of("hearts").coach


@pytest.mark.parametrize(
    ("players", "each", "left_out", "lead", "cycle"),
    [
        (3, 17, "2D", "2C", "left right hold left"),
        (5, 10, "2C 2D", "3C", "left right hold left"),
        (6, 8, "2C 3C 2D 3D", "4C", "left right across hold"),
    ],
)
def test_the_deck_the_lead_and_the_passes_fit_the_table(players, each, left_out, lead, cycle):
    game, directions = kibitz.new("hearts", players=players, seed=1, passing="hold"), []
    hands = [game.view(seat).hand for seat in range(players)]
    assert {len(hand) for hand in hands} == {each}
    assert as_text(card for card in DECK if card not in sum(hands, ())) == left_out
    assert legal(game) == lead
    game = kibitz.new("hearts", players=players, seed=1, ends_at=500)
    for _ in range(4):
        directions.append(mover(game).direction)
        assert len(finish_deal(game).tricks) == each
    assert directions == cycle.split()


@pytest.mark.parametrize(
    ("players", "passing", "steps"),
    [(3, "right", [2] * 3), (5, "left", [1] * 3), (6, "across", [3] * 3), (4, "scatter", [1, 2, 3])],
)
def test_each_card_of_a_pass_reaches_its_seat(players, passing, steps):
    game = kibitz.new("hearts", players=players, passing=passing, seed=2)
    passes = [game.view(seat).hand[:-4:-1] for seat in range(players)]
    for seat, cards in enumerate(passes):
        game.play(seat, as_text(cards))
    assert game.turns().__next__()[1] in game.rewound(0).view(0).moves
    for match in game, kibitz.load(game.record()):
        for seat, cards in enumerate(passes):
            for card, far in zip(cards, steps, strict=True):
                view = match.view((seat + far) % players)
                assert card in {*view.received} & {*view.hand}


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ({"moon": "subtract"}, (-26, 0, 0, 0)),
        ({"moon": "subtract", "jack_of_diamonds": True}, (-36, 0, 0, 0)),
        ({"moon": "best", "scores": (70, 10, 74, 20)}, (0, 26, 26, 26)),
        ({"moon": "best", "scores": (70, 10, 75, 20)}, (-26, 0, 0, 0)),
        ({"moon": "best", "scores": (36, 10, 75, 20)}, (-26, 0, 0, 0)),
        ({"moon": "best", "scores": (35, 10, 75, 20)}, (0, 26, 26, 26)),
        ({"rules": "spot"}, (0, 129, 129, 129)),
        ({"rules": "spot", "moon": "subtract"}, (-129, 0, 0, 0)),
    ],
)
def test_a_moon(options, points):
    result = finish_deal(table(CLUBS, DIAMONDS, HEARTS, SPADES, **options))
    assert (result.moon, result.points) == (0, points)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": 5, "passing": "left scatter"}, "needs four"),
        ({"players": 3, "passing": "across"}, "nobody sits across"),
    ],
)
def test_passes_that_the_table_cannot_make_are_refused(options, reason):
    with pytest.raises(kibitz.KibitzError, match=reason):
        kibitz.new("hearts", **options)


@pytest.mark.parametrize("options", [{"players": 3}, {"players": 6, "scoring": "spot"}, {"passing": "scatter"}])
def test_a_position_can_be_typed_in_order_or_from_memory(options):
    for _, view in list(views(1, **options))[9::9]:
        told = {name: as_text(getattr(view, name)) for name in ("hand", "passed", "received")}
        taken = ",".join(map(str, view.taken[view.seat :] + view.taken[: view.seat]))
        gone = as_text(card for trick in view.tricks for card in trick.cards)
        for more in {"played": as_text(view.played)}, {"gone": gone, "trick": as_text(view.trick), "taken": taken}:
            typed = COACH.position(None, options, told | more)
            assert (typed.moves, typed.taken[0]) == (view.moves, view.taken[view.seat])
            assert kibitz.advise(typed, effort=0.02).best in view.moves
