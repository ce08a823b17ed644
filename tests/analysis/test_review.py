import pytest

import kibitz
from kibitz.games import GAMES


def finished(name, bots, seed, effort=1, **options):
    game = kibitz.new(name, seed=seed, **options)
    players = [kibitz.bot(bots[seat % len(bots)], seed=seed + seat, effort=effort) for seat in range(game.players)]
    while not game.over:
        seat = game.to_move[0]
        game.play(seat, players[seat].choose(game.view(seat)))
    return game


@pytest.mark.parametrize("rules", ["ross", "grossman"])
def test_equilibrium_play_is_never_faulted(rules):
    for seed in range(10):
        review = kibitz.review(finished("goofspiel", ["perfect"], seed, cards=6, rules=rules))
        assert [(verdict.loss, verdict.best) for verdict in review.moves] == [
            (0, verdict.played) for verdict in review.moves
        ]
        assert len(review.moves) == 12


def test_a_known_blunder_costs_what_grossman_found():
    game = kibitz.new("goofspiel", rules="grossman", order="6,5,4,3,2,1")
    game.play(0, 5)
    game.play(1, 3)
    worst, fine = kibitz.review(game.record()).moves
    assert (worst.seat, worst.played, worst.best, fine.loss) == (0, "5", "6", 0)
    assert worst.loss == pytest.approx(0.1213, abs=1e-4)


def test_luck_is_nothing_on_average_and_skill_explains_the_rest():
    """Against a perfect player, over every way that the game can go, weighted by its chance."""
    perfect, luck, skill, outcome = kibitz.bot("perfect"), 0, 0, 0
    waiting = [(kibitz.new("goofspiel", order="2,5,1,4,3"), 1.0)]
    for game, chance in waiting:
        if game.over:
            (account,) = kibitz.review(game, seat=0).accounts
            assert (account.exact, account.expected, account.gifts) == (True, 0, 0)
            assert account.outcome == game.scores[0] - game.scores[1]
            luck, skill, outcome = (
                total + chance * part
                for total, part in ((luck, account.luck), (skill, account.skill), (outcome, account.outcome))
            )
            continue
        for move, share in perfect.probabilities(game.view(1)).items():
            waiting.append((following := game.copy(), chance * share))
            following.play(0, game.view(0).hand[-1])
            following.play(1, move)
    assert (luck, skill) == pytest.approx((0, outcome), abs=1e-3)
    assert skill < -1


@pytest.mark.parametrize("name", GAMES)
def test_every_move_is_graded_and_the_costliest_come_first(name):
    game = finished(name, ["random", "textbook"], 5, deals=1, **({"cards": 7} if name == "goofspiel" else {}))
    review = kibitz.review(game, seat=0, effort=0.2)
    turns, losses = list(game.turns()), [verdict.loss for verdict in review.moves]
    assert sorted((verdict.turn, verdict.played) for verdict in review.moves) == [
        (turn, move) for turn, (seat, move) in enumerate(turns) if seat == 0
    ]
    assert losses == sorted(losses, reverse=True)
    assert all(verdict.loss > verdict.error for verdict in review.moves if verdict.loss)
    (account,) = review.accounts
    assert account.skill == pytest.approx(sum(losses) * (1 if name == "hearts" else -1))


def test_one_deal_of_a_match_can_be_chosen():
    game = finished("goofspiel", ["random"], 1, cards=3, deals=3)
    assert {verdict.deal for verdict in kibitz.review(game, deal=1).moves} == {1}
    with pytest.raises(kibitz.KibitzError, match="no deal"):
        kibitz.review(game, deal=3)


@pytest.mark.parametrize("name", ["gin", "hearts", "poker"])
@pytest.mark.slow
def test_accounts_add_up_for_one_seat_as_for_all_and_agree_with_the_hint(name):
    game = finished(name, ["random", "textbook"], 2, deals=1)
    whole, alone = kibitz.review(game, effort=0.1), kibitz.review(game, seat=1, effort=0.1)
    assert alone.accounts == tuple(account for account in whole.accounts if account.seat == 1)
    assert sum(account.gifts for account in whole.accounts) == pytest.approx(
        -sum(each.skill for each in whole.accounts)
    )
    assert any(account.gifts for account in whole.accounts)
    for account in whole.accounts:
        assert account.expected + account.skill + account.gifts + account.luck == pytest.approx(account.outcome)
    assert all(bool(verdict.loss) == bool(verdict.grade) == bool(verdict.theme) for verdict in whole.moves)
    worst = whole.moves[0]
    assert worst.best == kibitz.advise(game.rewound(worst.turn).view(worst.seat), effort=0.1).best != worst.played


@pytest.mark.parametrize("name", ["gin", "hearts", "poker"])
def test_the_expert_is_not_faulted(name):
    game = finished(name, ["expert"], 3, effort=0.02, deals=1)
    assert [verdict.played for verdict in kibitz.review(game, effort=0.02).moves if verdict.loss] == []
