from collections import Counter

import pytest

import kibitz


def finish(game, bots):
    while not game.over:
        seat = game.to_move[0]
        game.play(seat, bots[seat].choose(game.view(seat)))
    return game


def first_bid(name, upcard):
    return int(kibitz.bot(name).choose(kibitz.new("goofspiel", stock=[upcard]).view(0)))


@pytest.mark.parametrize("name", ["plus-two", "textbook"])
def test_plus_two_wraps_round(name):
    assert [first_bid(name, prize) for prize in range(1, 14)] == [*range(3, 14), 1, 2]


def test_match_bids_the_prize():
    assert [first_bid("match", prize) for prize in range(1, 14)] == [*range(1, 14)]


def test_perfect_draws_its_bids_from_the_equilibrium():
    view, perfect = (
        kibitz.new("goofspiel", rules="grossman", order="6,5,4,3,2,1").view(0),
        kibitz.bot("perfect", seed=0),
    )
    counts = Counter(perfect.choose(view) for _ in range(2000))
    assert {bid: count / 2000 for bid, count in counts.items()} == pytest.approx(
        {"3": 0.26, "4": 0.16, "6": 0.58}, abs=0.04
    )


def test_expert_is_perfect_where_the_game_is_solved():
    view = kibitz.new("goofspiel", seed=3).view(1)
    assert kibitz.bot("expert").probabilities(view) == kibitz.bot("perfect").probabilities(view)


@pytest.mark.parametrize("name", ["perfect", "expert", "one-higher"])
@pytest.mark.parametrize("players", [2, 3])
def test_a_sealed_bid_changes_no_move(name, players):
    def reply(sealed):
        game = kibitz.new("goofspiel", seed=1, cards=6, players=players)
        game.play(0, sealed)
        return kibitz.bot(name, seed=5).choose(game.view(1)), kibitz.advise(game.view(1))

    assert reply(1) == reply(6)


def test_one_higher_learns_plus_two_and_then_a_change_of_habit():
    learner, margins = kibitz.bot("one-higher"), []
    for seed, opponent in enumerate(["plus-two"] * 3 + ["match"] * 8):
        game = finish(kibitz.new("goofspiel", seed=seed), [learner, kibitz.bot(opponent)])
        learner.observe(game.view(0))
        margins.append(game.scores[0] - game.scores[1])
    assert 0 < margins[0] < margins[2] == 69
    assert margins[3] < 60 < margins[-1]


@pytest.mark.parametrize("opponent", ["random", "match", "plus-two"])
def test_the_three_player_expert_beats_the_simple_bots(opponent):
    totals = [0, 0, 0]
    for seed in range(120):
        bots = [
            kibitz.bot(name, seed=3 * seed + seat, effort=0.2)
            for seat, name in enumerate(["expert", opponent, opponent])
        ]
        scores = finish(kibitz.new("goofspiel", seed=seed, players=3, cards=8), bots).scores
        totals = [total + score for total, score in zip(totals, scores, strict=True)]
    assert totals[0] > max(totals[1:])


def test_the_coach_ranks_every_bid_and_names_the_mix():
    advice = kibitz.advise(kibitz.new("goofspiel", rules="grossman", order="6,5,4,3,2,1").view(0))
    assert [choice.move for choice in advice.choices[:3]] == ["6", "3", "4"]
    assert (advice.value, advice.exact, advice.unit) == (0.5, True, "chance to win")
    assert advice.reason == "Mix 3, 4 and 6 so that your bid cannot be guessed, with the 6 most often (58%)."
    assert next(choice.value for choice in advice.choices if choice.move == "5") == pytest.approx(1 - 0.6213, abs=1e-4)


def test_advice_for_three_players_is_an_estimate_with_its_error():
    advice = kibitz.advise(kibitz.new("goofspiel", players=3, cards=6, seed=0).view(2))
    assert not advice.exact
    assert 0 < advice.error < 1
    assert sum(choice.probability for choice in advice.choices) == pytest.approx(1)


def test_each_bid_has_its_own_reason_and_chance_of_the_prize():
    game = kibitz.new("goofspiel", order="3,1,2", goal="win")
    choices = {choice.move: choice for choice in kibitz.advise(game.view(0)).choices}
    assert [choices[bid].facts for bid in "13"] == [{"takes_prize": 0, "ties": 0}, {"takes_prize": 0, "ties": 1}]
    assert [choice.win_chance for choice in choices.values()] == [choice.value for choice in choices.values()]
    assert choices["2"].reason.startswith("Bid the 2: ")
    assert choices["3"].reason.startswith("Bid the 3 100% of the time")


def series(opponents, cards=6):
    expert, margins = kibitz.bot("expert", seed=1), []
    for seed, opponent in enumerate(opponents):
        game = finish(kibitz.new("goofspiel", seed=seed, cards=cards), [expert, opponent])
        expert.observe(game.view(0))
        margins.append(game.scores[0] - game.scores[1])
    return expert, margins, game


@pytest.mark.parametrize(("habit", "words"), [("plus-two", "2 over the prize"), ("match", "the prize's own rank")])
def test_the_expert_learns_a_habit_and_names_it(habit, words):
    expert, margins, game = series([kibitz.bot(habit)] * 14)
    assert margins[-4:] == [pytest.approx(kibitz.goofspiel.exploit(habit, 6).value)] * 4
    assert words in expert.player("goofspiel").remark(game.view(0))


@pytest.mark.slow
def test_a_best_response_wins_back_no_more_than_the_gifts():
    for games in 1, 2, 8:
        expert = series([kibitz.bot("plus-two")] * games, cards=4)[0].player("goofspiel")
        ((_, model),) = expert.memory().items()
        assert 0 < kibitz.goofspiel.exploit(expert, 4).gain <= model["bank"] + 1e-4


def test_the_expert_is_the_same_from_its_memory():
    taught, view = series([kibitz.bot("club", seed=2)] * 3)[0], kibitz.new("goofspiel", cards=6, seed=9).view(0)
    recalled = kibitz.bot("expert").player("goofspiel")
    recalled.recall(taught.player("goofspiel").memory(), view)
    assert recalled.probabilities(view) == pytest.approx(taught.probabilities(view), abs=1e-3)
    assert recalled.probabilities(view) != pytest.approx(kibitz.bot("perfect").probabilities(view), abs=1e-2)


def test_six_players_share_a_prize_unless_all_tie():
    game = kibitz.new("goofspiel", players=6, order="3,2,1", ties="carry")
    for bids in (3, 3, 3, 3, 3, 3), (2, 2, 2, 2, 1, 1), (1, 1, 1, 1, 2, 2):
        for seat, card in enumerate(bids):
            game.play(seat, card)
    assert game.scores == (1.25, 1.25, 1.25, 1.25, 0.5, 0.5)
