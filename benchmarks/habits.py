"""Whether `insights` finds planted habits, and ranks the levels: python -m benchmarks.habits [GAMES [EFFORT]]"""

import sys

import kibitz
from tests.analysis.test_review import finished
from tests.habits.planted import HABITS, games_with

SEED = 20_261_228
LEVELS = "random", "textbook", "club", "expert"

if __name__ == "__main__":
    count, effort = int(sys.argv[1]) if sys.argv[1:] else 30, float(sys.argv[2]) if sys.argv[2:] else 1
    for habit, (name, *_, names) in HABITS.items():
        themes = kibitz.insights(games_with(habit, count), effort=effort).themes
        verdict = "found" if themes[0].name.startswith(tuple(names)) else "MISSED"
        first_two = "; ".join(f"{theme.name} ({theme.loss_a_deal:.2f})" for theme in themes[:2])
        print(f"{name}, {habit}: {verdict}. {first_two}", flush=True)
    for name in "hearts", "gin", "poker":
        for level in LEVELS:
            seats = [level, *["club"] * 3]
            games = (finished(name, seats, SEED + number, effort, deals=1) for number in range(count))
            print(f"{name}, {level}: accuracy {kibitz.insights(games, effort=effort).accuracy:.1f}", flush=True)
