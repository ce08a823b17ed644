import json
import os
import shutil

import pytest

import kibitz
from kibitz.analysis import stored
from kibitz.core.storage import home
from tests.analysis.test_review import finished
from tests.habits.planted import HABITS, games_with
from tests.promises.surface import SAMPLES


def saved(folder, seed, bots=("random", "perfect"), **more):
    file = folder / f"{seed}.json"
    file.write_text(json.dumps(finished("goofspiel", bots, seed, cards=6).record() | more))
    os.utime(file, (seed, seed))
    return file


@pytest.mark.parametrize("habit", ["passes low", "never takes", "stands pat"])
@pytest.mark.slow
def test_a_planted_habit_comes_first(habit):
    """benchmarks/habits.py tries all nine, on more games."""
    found = kibitz.insights(games_with(habit, 4), effort=0.1)
    assert found.themes[0].name.startswith(tuple(HABITS[habit][-1]))


def test_the_themes_add_up_to_the_reviews(tmp_path):
    files = [saved(tmp_path, seed) for seed in range(6)]
    found, reviews = kibitz.insights(tmp_path), {str(file): kibitz.review(file, seat=0) for file in files}
    verdicts = [verdict for review in reviews.values() for verdict in review.moves]
    assert (found.games, found.deals) == (6, 6)
    assert [theme.loss for theme in found.themes] == sorted((theme.loss for theme in found.themes), reverse=True)
    assert sum(theme.count for theme in found.themes) == sum(verdict.loss > 0 for verdict in verdicts) > 0
    assert sum(6 * theme.loss_a_deal for theme in found.themes) == pytest.approx(sum(each.loss for each in verdicts))
    assert found.accuracy == pytest.approx(sum(review.accuracy for review in reviews.values()) / 6)
    for example in (example for theme in found.themes for example in theme.examples):
        (verdict,) = (verdict for verdict in reviews[example.file].moves if verdict.turn == example.turn)
        assert (verdict.played, verdict.best, verdict.loss) == (example.played, example.best, example.loss)
    assert list(found.to_dataframe().index) == [theme.name for theme in found.themes]


def test_the_trend_follows_the_files_ages(tmp_path):
    for seed in range(8, 14):
        saved(tmp_path, seed, ["random" if seed < 11 else "perfect"])
    before, after = kibitz.insights([tmp_path]).trend["goofspiel"]
    assert before < after == 100


def test_a_record_may_say_whose_it_is(tmp_path):
    file = saved(tmp_path, 2, seat=1)
    assert (kibitz.insights(file).themes, kibitz.insights(file, seat=0).accuracy < 100) == ((), True)


def test_a_stray_file_in_a_folder_is_skipped_and_one_that_is_named_is_refused(tmp_path):
    file, stray = saved(tmp_path, 1), tmp_path / "notes.txt"
    stray.write_text("Buy milk\n")
    found = kibitz.insights([tmp_path, file])
    assert (found.games, [each.file for each in found.skipped]) == (1, [str(stray)])
    with pytest.raises(kibitz.KibitzError, match=r"notes\.txt: This holds no hands"):
        kibitz.insights([file, stray])
    with pytest.raises(kibitz.KibitzError, match="no move"):
        kibitz.insights([])


def test_a_history_is_its_hero_s(tmp_path):
    file = shutil.copy(SAMPLES / "pokerstars.txt", tmp_path)
    verdicts = kibitz.histories.review(kibitz.histories.read(file), effort=0.05).moves
    found = kibitz.insights(file, effort=0.05)
    assert sum(theme.count for theme in found.themes) == sum(verdict.loss > 0 for verdict in verdicts)
    assert found.deals == len({verdict.deal for verdict in verdicts})


def test_a_deal_is_reviewed_once_and_a_damaged_store_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path / "home"))
    first = kibitz.insights(file := saved(tmp_path, 1))
    with monkeypatch.context() as patch:
        patch.delattr("kibitz.habits.findings.cost_of")
        assert kibitz.insights(file) == first
    (home() / f"reviews-{stored.VERSION}.sqlite").write_text("not a database")
    assert kibitz.insights(file) == first
