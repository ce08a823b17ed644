import numpy as np
import pytest

import kibitz
from kibitz.ai.resampling import resample
from kibitz.core.cards import mask_of
from kibitz.core.rng import new_rng
from kibitz.games.hearts.ai.inference import odds_of_skill, weights
from kibitz.games.hearts.ai.likelihood import CASUAL, SKILLED, log_likelihoods
from kibitz.games.hearts.ai.match_equity import match_of
from kibitz.games.hearts.ai.policy import network_for
from kibitz.games.hearts.ai.position import POSITION
from kibitz.games.hearts.ai.search import Search
from kibitz.games.hearts.rules.determinize import knowledge
from tests.games.hearts.tables import mover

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
        chances.append(np.exp(likelihoods_of(after.view(watcher), [after])[0, player]))
    assert len(chances) > 2
    assert sum(chances) == pytest.approx([1, 1])


def test_the_last_deal_shows_who_plays_well():
    bots, odds = [NETWORK_ALONE, NETWORK_ALONE, kibitz.bot("random", seed=1), kibitz.bot("textbook", seed=1)], []
    for seed in range(30):
        game = kibitz.new("hearts", seed=seed)
        while not game.results:
            game.play(game.to_move[0], bots[game.to_move[0]].choose(mover(game)))
        odds.append(odds_of_skill(game.view(0), network_for(game.options, False)))
    stranger, skilled, aimless, by_the_book = np.mean(odds, axis=0)
    assert skilled > stranger > by_the_book > aimless


def test_a_casual_players_moves_are_not_held_against_a_guess():
    likelihoods = np.zeros((2, 4, 2))
    likelihoods[1, 2, [SKILLED, CASUAL]] = -4, -1
    trusting, doubting = (weights(np.zeros(2), likelihoods, np.full(4, odds), 0)[1] for odds in (9, -9))
    assert trusting < 0.2
    assert doubting > 0.99


def test_resampling_takes_each_guess_as_often_as_its_weight_asks():
    assert resample(np.array([0, 3, 0, 1, 2, 0.0]), 6, new_rng(1)).tolist() == [1, 1, 1, 3, 4, 4]
