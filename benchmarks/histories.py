"""Reading hand histories: ten times the hands should take ten times the time. Run `python -m benchmarks.histories`."""

import statistics
import time
from pathlib import Path

from kibitz import histories

SAMPLE = Path(__file__).parent.parent / "tests" / "samples" / "pokerstars.txt"
FEW, MANY, ROUNDS = 400, 4000, 4
STUDENTS_T = 3.182  # the 95% factor for so many rounds


def seconds_to_read(content: bytes, hands: int) -> float:
    start = time.perf_counter()
    history = histories.read(content)
    seconds = time.perf_counter() - start
    assert len(history.hands) == hands
    return seconds


def main() -> None:
    sample, per_copy = SAMPLE.read_text("utf-8"), len(histories.read(SAMPLE).hands)
    texts = {
        count: "\n".join(sample.replace(" #50", f" #{copy + 1}0") for copy in range(count // per_copy))
        for count in (FEW, MANY)
    }
    for name, written in ("PokerStars", str), ("PHH", lambda text: histories.to_phh(histories.read(text))):
        files = {count: written(text).encode() for count, text in texts.items()}
        rounds = [[seconds_to_read(files[count], count) for count in (FEW, MANY)] for _ in range(ROUNDS)]
        ratios = [many / few for few, many in rounds]
        error = STUDENTS_T * statistics.stdev(ratios) / ROUNDS**0.5
        rate = MANY / statistics.median(many for _, many in rounds)
        print(
            f"{name}: {rate:,.0f} hands a second; "
            f"{MANY:,} take {statistics.mean(ratios):.1f} ± {error:.1f} times as long as {FEW:,}"
        )


if __name__ == "__main__":
    main()
