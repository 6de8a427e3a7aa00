"""A move and a sweep in a full database against a small one: `python -m benchmarks.many_games`."""

from flask import Flask

from benchmarks._stage import STRONG, FourPlayerGame, Stopwatch, compare, seapost, store_copies
from service.base.runtime import Job
from worker.tasks import JOBS

MANY = 100_000


def sweep(app: Flask) -> None:
    with app.app_context():
        assert JOBS[Job.GAMES]() == 0


def main() -> None:
    with seapost() as small, seapost() as medium, seapost() as full:
        tables = [FourPlayerGame(app) for app in (small, medium, full)]
        for table, count in zip(tables, (100, 1000, MANY), strict=True):
            store_copies(table.app, table.id, count)

        few, many = Stopwatch(), Stopwatch()
        for _ in range(150):
            for table, watch in ((tables[0], few), (tables[2], many)):
                next_move = table.next_request(STRONG.least_harm)
                assert next_move is not None
                watch.time(next_move)
        compare(f"A move with {MANY:,} stored games, against 100", many, few, mark=1.2)

        few, many = Stopwatch(), Stopwatch()
        for _ in range(300):
            few.time(lambda: sweep(medium))
            many.time(lambda: sweep(full))
        compare(f"A sweep with nothing due and {MANY:,} live games, against 1,000", many, few, mark=2)


if __name__ == "__main__":
    main()
