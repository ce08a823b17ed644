"""Whether the coach's values and errors hold: python -m benchmarks.coach TRIAL [POSITIONS [TABLE...]]

Experts play whole matches, with no search, and one position is taken from each deal. The trials:

values     the value of the position, less what its deal came to
longer     the gap from the best move to each other, against a search 30 times longer
model      the same for the second move, against deals played to the end with no value head (Hearts and gin)
timing     the processor time of a hint, and of one seat's review of a deal
forgotten  gin's value from the hand, the upcard and the stock's size alone, less what the deal came to
"""

import random
import sys
import time
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

import kibitz
from kibitz.ai.neural.search import TO_THE_END
from kibitz.ai.stats import Z95, estimate, gap
from kibitz.core.cards import as_text
from kibitz.core.rng import new_rng
from kibitz.games import spec_of

SEED = 20_261_227  # not used in training
TABLES = {
    "hearts": ("hearts", {}),
    "house": ("gin", {"rules": "house"}),
    "standard": ("gin", {"rules": "standard"}),
    "poker": ("poker", {"deals": 10}),
    "triple-draw": ("poker", {"deals": 10, "rules": "triple-draw"}),
}
QUICK = 0.1  # the effort that thousands of positions can afford
PLAYED_OUT = 1500  # deals


def positions(name: str, options: dict) -> Iterator[tuple[kibitz.View, float]]:
    """A view with a choice to make, and what its deal came to.

    A turn is chosen by its number, before the deal is played: choosing among those played would favour short deals.
    """
    bot, chance = kibitz.bot("expert", seed=SEED, effort=0.01), random.Random(SEED)
    for seed in count(SEED):
        game, views = kibitz.new(name, seed=seed, **options), []
        while not game.over:
            view, finished = game.view(game.to_move[0]), len(game.results)
            views.append(view)
            game.play(view.seat, bot.choose(view))
            if len(game.results) > finished:
                turn = chance.randrange(24 if name == "poker" else 56)
                for view in (view for view in views[turn : turn + 1] if len(view.moves) > 1):
                    yield view, spec_of(name).coach.outcome(game.view(0).standing, view.seat)
                views = []


def off_by(misses) -> str:
    return "off by {:+.2f} ± {:.2f}".format(*estimate(np.array(list(misses))))


def values(chosen) -> str:
    return off_by(kibitz.advise(view, effort=QUICK).value - outcome for view, outcome in chosen)


def forgotten(chosen) -> str:
    def remembered(view):
        answers = {"hand": as_text(view.hand), "stock": str(view.stock_size)}
        answers |= {name: str(card) for name in ("upcard", "taken") if (card := getattr(view, name))}
        options = {"scoring": view.options.scoring, "scores": (view.scores[view.seat], view.scores[1 - view.seat])}
        return spec_of("gin").coach.position(
            "house" if options["scoring"] == "exchange" else "standard", options, answers
        )

    later = [(view, outcome) for view, outcome in chosen if view.stock_size < 29]
    full, bare = np.array(
        [[kibitz.advise(each, effort=QUICK).value for each in (view, remembered(view))] for view, _ in later]
    ).T
    return (
        f"{off_by(bare - [outcome for _, outcome in later])}; from the value with the pile known, {off_by(bare - full)}"
    )


def longer(chosen) -> str:
    covered = []
    for view, _ in chosen:
        quick, long = (spec_of(view.game).coach.weigh(view, view.moves[0], QUICK * times) for times in (1, 30))
        for choice in (choice for choice in quick.choices[1:4] if choice.error):
            gaps = [advice.choice(quick.best).value - advice.choice(choice.move).value for advice in (quick, long)]
            covered.append(abs(gaps[0] - gaps[1]) <= choice.error)
    return f"{np.mean(covered):.0%} of {len(covered):,} gaps are covered"


def model(chosen) -> str:
    def miss(view):
        coach = spec_of(view.game).coach
        (best, second, *_), search = coach.weigh(view, view.moves[0], 1).choices, coach.search(view)
        played_out, _ = search.roll_out([best.move, second.move], search.deals(PLAYED_OUT, new_rng(1)), TO_THE_END)
        lead, noise = gap(*played_out)
        return second.loss - lead, second.error, noise

    misses, claimed, noise = np.array([miss(view) for view, _ in chosen]).T
    true_error = max(0.0, float(np.mean((Z95 * misses) ** 2 - noise**2))) ** 0.5
    return (
        f"gaps are off by ±{true_error:.2f}, where ±{np.sqrt(np.mean(claimed**2)):.2f} is claimed; "
        f"{np.mean(np.abs(misses) <= np.hypot(claimed, noise) + 1e-9):.0%} are covered, allowing for noise"
    )


def timing(chosen) -> str:
    def seconds(work, *arguments, **named) -> float:
        start = time.process_time()
        work(*arguments, **named)
        return time.process_time() - start

    hints, reviews, bot = [], [], kibitz.bot("club", seed=SEED)
    for number, (view, _) in enumerate(chosen):
        kibitz.advise(view, effort=0.01)  # loads the kernels
        hints.append(seconds(kibitz.advise, view))
        if number % 10 == 0:
            game = view.sample(number)
            while not game.results:
                game.play(game.to_move[0], bot.choose(game.view(game.to_move[0])))
            kibitz.review(game, seat=0, deal=view.standing.deal, effort=0.01)
            reviews.append(seconds(kibitz.review, game, seat=0, deal=view.standing.deal))
    both = {"hint": hints, "review": reviews}
    return "; ".join(f"a {name} takes {np.mean(each):.2f} s, at worst {max(each):.2f}" for name, each in both.items())


TRIALS = {
    timing: TABLES,
    values: TABLES,
    longer: TABLES,
    model: ["hearts", "house", "standard"],
    forgotten: ["house", "standard"],
}

if __name__ == "__main__":
    trial = next(trial for trial in TRIALS if trial.__name__ == sys.argv[1])
    number = int(sys.argv[2]) if sys.argv[2:] else 2000
    for table in sys.argv[3:] or TRIALS[trial]:
        print(f"{table}, {number:,} positions: {trial(islice(positions(*TABLES[table]), number))}", flush=True)
