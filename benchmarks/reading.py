"""The CPU time to read a reply in plain words.

Run `python -m benchmarks.reading`. It reads the labelled replies of tests/phrases/shared. The baseline is the strict
reading of three commands in the same run. Growth is the time per character of a long text over that of one a quarter
as long, so 1 is linear and quadratic would be 4.
"""

import statistics
import time
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import rules
from service.games.reading.reader import read_reply
from tests.phrases.judging import situation

PHRASES = Path(__file__).parent.parent / "tests" / "phrases" / "shared"
LONG_TEXTS = ("road ", "a city on the 6, ", "wool or ", "xqzt vbnm. ", "maybe a city\n", "why? ", "a")


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    turn = situation("turn")
    print(f"first reply, which loads the languages: {1000 * seconds(partial(read_reply, 'hello', turn)):.0f} ms")
    strict = partial(rules.parse, "city B2.4; buy card; end", turn.view)
    baseline = statistics.median(seconds(strict) for _ in range(200))
    for file in sorted(PHRASES.glob("*.toml")):
        cases = [(case["text"], name) for name, each in tomllib.loads(file.read_text("utf-8")).items() for case in each]
        times = sorted(seconds(partial(read_reply, text, situation(name))) for text, name in cases)
        median, slow = statistics.median(times), times[len(times) * 99 // 100]
        print(f"{file.stem}: median {1000 * median:.1f} ms ({median / baseline:.0f}× strict), 99% {1000 * slow:.1f} ms")
    for unit in LONG_TEXTS:
        short, long = (seconds(partial(read_reply, unit * (size // len(unit)), turn)) for size in (5000, 20_000))
        print(f"{unit!r} for 20,000 characters: {1000 * long:.0f} ms, growth {long / short / 4:.1f}")


if __name__ == "__main__":
    main()
