from collections import Counter

import numpy as np
import pytest

import kibitz
from kibitz.ai.resampling import resample
from kibitz.core.cards import mask_of
from kibitz.core.rng import new_rng
from kibitz.games.hearts.ai.card_counting import CardCount
from kibitz.games.hearts.ai.inference import Impressions, impressions_of, weights
from kibitz.games.hearts.ai.likelihood import (
    ANY,
    CASUAL,
    HABITS,
    HIGHEST,
    LOWEST,
    LOWEST_AHEAD,
    SKILLED,
    log_likelihoods,
)
from kibitz.games.hearts.ai.match_equity import match_of
from kibitz.games.hearts.ai.policy import network_for
from kibitz.games.hearts.ai.position import POSITION
from kibitz.games.hearts.ai.search import Search
from kibitz.games.hearts.rules.determinize import knowledge
from tests.games.hearts.tables import mover, table

NETWORK_ALONE = kibitz.bot("expert", effort=0.01)


def played_to(cards, seed, **options):
    game = kibitz.new("hearts", seed=seed, deals=1, **options)
    while mover(game).passing or len(mover(game).played) < cards:
        game.play(game.to_move[0], NETWORK_ALONE.choose(mover(game)))
    return game


def likelihoods_of(view, games):
    guesses = np.zeros(len(games), POSITION)
    guesses["deal"]["hands"][:, :4] = [[mask_of(game.view(seat).hand) for seat in range(4)] for game in games]
    return log_likelihoods(network_for(view.options, False), knowledge(view), match_of(view.standing), guesses)


def test_the_search_places_the_hidden_cards_better_than_chance():
    placed = []
    for seed in range(40):
        game = played_to(22, seed)
        view = mover(game)
        real = [mask_of(game.view(seat).hand) for seat in range(4)]
        believed = Search(view).deals(10, new_rng(seed))["deal"]["hands"][:, :4].tolist()
        uniform = [[mask_of(view.sample(each).view(seat).hand) for seat in range(4)] for each in range(3)]
        assert all([hand.bit_count() for hand in hands] == list(view.held) for hands in believed)
        right = [
            [sum((a & b).bit_count() for a, b in zip(hands, real, strict=True)) for hands in deals]
            for deals in (believed, uniform)
        ]
        placed.append(sum(right[0]) / 10 - sum(right[1]) / 3)
    assert sum(placed) / len(placed) > 0.5


@pytest.mark.parametrize(("cards", "passing"), [(22, "hold"), (0, "across")], ids=["plays", "pass"])
def test_the_real_hands_explain_the_moves_better_than_others_do(cards, passing):
    leads = []
    for seed in range(12):
        view = mover(game := played_to(cards, seed, passing=passing))
        real, *others = likelihoods_of(view, [game, *map(view.sample, range(4))])[..., SKILLED].sum(1)
        leads.append(real - np.mean(others))
    assert np.mean(leads) > 1


def test_the_chances_of_all_the_cards_that_a_seat_could_play_add_up_to_one():
    game = played_to(1, seed=3, passing="hold")
    player, watcher, chances = game.to_move[0], (game.to_move[0] + 1) % 4, []
    for move in mover(game).moves:
        after = kibitz.load(game.record())
        after.play(player, move)
        (seen,) = likelihoods_of(after.view(watcher), [after])[:, player]
        chances.append(np.exp(np.add.outer(seen[[SKILLED, CASUAL]], seen[[*HABITS]])))
    assert len(chances) > len(Search(mover(game)).chances) > 1
    assert sum(chances) == pytest.approx(np.ones((2, len(HABITS))))


def test_the_last_deal_shows_who_plays_well():
    bots, odds = [NETWORK_ALONE, NETWORK_ALONE, kibitz.bot("random", seed=1), kibitz.bot("textbook", seed=1)], []
    for seed in range(30):
        game = kibitz.new("hearts", seed=seed)
        while not game.results:
            game.play(game.to_move[0], bots[game.to_move[0]].choose(mover(game)))
        odds.append(impressions_of(game.view(0), network_for(game.options, False)).skills)
    stranger, skilled, aimless, by_the_book = np.mean(odds, axis=0)
    assert skilled > stranger > by_the_book > aimless


def test_the_last_deal_shows_each_seats_habit_among_equal_cards():
    def by_habit(view, equals):
        is_ahead = len(view.trick) < 3 and CardCount(view).overtakes(equals[0].cards[0])
        return equals[0 if view.seat == 2 or (view.seat == 3 and is_ahead) else -1]

    guessed = Counter()
    for seed in range(20):
        game = kibitz.new("hearts", seed=seed, passing="hold")
        while not game.results:
            move = NETWORK_ALONE.choose(view := mover(game))
            game.play(view.seat, by_habit(view, Search(view).equals(move)))
        habits = impressions_of(game.view(0), network_for(game.options, False)).habits
        guessed.update((seat, HABITS[habits[seat].argmax()]) for seat in (1, 2, 3))
    assert {each for each, _ in guessed.most_common(3)} == {(1, HIGHEST), (2, LOWEST), (3, LOWEST_AHEAD)}


def test_a_seat_is_doubted_to_hold_the_next_card_up_as_far_as_it_would_have_played_that():
    rest = "2D 3D 4D 5D 6D 7D 8D 9D TD JD QD"
    games = [table("2C 3C 4C", f"8C {card} {rest}", "KC QC", played="2C 8C") for card in ("KD", "9C")]
    likelihoods, odds = likelihoods_of(games[0].view(0), games), []
    for habit in HIGHEST, ANY, LOWEST:
        sure = Impressions(np.zeros(4), np.tile(np.where(np.equal(HABITS, habit), 0, -99), (4, 1)))
        without, with_it = weights(np.zeros(2), likelihoods * np.isin(range(6), HABITS), sure, 0)
        odds.append(with_it / without)
    assert odds[0] < 0.25 < 0.6 < odds[1] < 0.9 < odds[2]


def test_a_casual_players_moves_are_not_held_against_a_guess():
    likelihoods, habits = np.zeros((2, 4, 2 + len(HABITS))), np.zeros((4, len(HABITS)))
    likelihoods[1, 2, [SKILLED, CASUAL]] = -4, -1
    impressions = (Impressions(np.full(4, odds), habits) for odds in (9, -9))
    trusting, doubting = (weights(np.zeros(2), likelihoods, each, 0)[1] for each in impressions)
    assert trusting < 0.2
    assert doubting > 0.99


def test_resampling_takes_each_guess_as_often_as_its_weight_asks():
    assert resample(np.array([0, 3, 0, 1, 2, 0.0]), 6, new_rng(1)).tolist() == [1, 1, 1, 3, 4, 4]
