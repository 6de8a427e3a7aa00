"""Ratings, matching and the list of ratings: `python -m benchmarks.opponents`."""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Flask
from scipy.stats import spearmanr
from sqlalchemy import func, insert, select

from benchmarks._stage import seapost
from service.accounts.models import User
from service.base.database import db
from service.base.runtime import now
from service.games.models import Game
from service.opponents.seeks.matching import match_seeks
from service.opponents.seeks.models import Seek
from service.ratings.lists import ranking
from service.ratings.models import RatedResult, Rating, RatingChange
from service.ratings.scale import FIRST_RATING, POINTS_FOR_ONE_MU, Placing, Skill, skills_after

PLAYERS, SEATS, RUNS = 200, 4, 20
SEEKS, RATED = 10_000, 100_000


def rank_correlations(seed: int, luck: float, after: tuple[int, ...] = (10, 30)) -> list[float]:
    """Strengths are normal with a deviation of 1. In a game, each does as well as their strength plus their luck."""
    chance = random.Random(seed)
    strengths = [chance.gauss(0, 1) for _ in range(PLAYERS)]
    skills, found = [Skill()] * PLAYERS, []
    for played in range(1, max(after) + 1):
        order = chance.sample(range(PLAYERS), PLAYERS)
        for at in range(0, PLAYERS, SEATS):
            table = sorted(order[at : at + SEATS], key=lambda player: -chance.gauss(strengths[player], luck))
            placings = [Placing(skills[player], place) for place, player in enumerate(table)]
            for player, skill in zip(table, skills_after(placings), strict=True):
                skills[player] = skill
        if played in after:
            found.append(float(spearmanr(strengths, [skill.rating for skill in skills]).statistic))
    return found


def _add_people(count: int) -> list[tuple[int, int]]:
    """Each one's id, and a rating from one stored result."""
    chance, ids = random.Random(count), range(1, count + 1)
    ratings = [(each, round(chance.gauss(FIRST_RATING, 200))) for each in ids]
    people = [{"id": each, "email": f"p{each}@example.org", "name": f"P{each}", "created_at": now()} for each in ids]
    db.session.execute(insert(User), people)
    db.session.execute(insert(RatedResult), [{"id": 1, "game_id": "all", "created_at": now()}])
    first = Skill()
    change = {"result_id": 1, "place": 1, "is_substitute": False, "gave_up": False, "cards_given": {}}
    change |= {"mu_before": first.mu, "sigma_before": first.sigma, "sigma": first.sigma}
    mus = {each: first.mu + (rating - FIRST_RATING) / POINTS_FOR_ONE_MU for each, rating in ratings}
    db.session.execute(insert(RatingChange), [change | {"person_id": each, "mu": mu} for each, mu in mus.items()])
    return ratings


def add_seeks(count: int) -> None:
    chance = random.Random(count)
    same = {"pace": "ask", "rated": True, "least_reliability": 0, "is_bot": False, "reliability": 1}
    seeks = [
        {
            "user_id": user_id,
            "rating": rating,
            "scenario": chance.choice([None, "classic", "new-shores", "oceans"]),
            "players": chance.choice([3, 4]),
            "turn_seconds": chance.choice([86400, 172800]),
            "created_at": now(),
            "due_at": now(),
            **same,
        }
        for user_id, rating in _add_people(count)
    ]
    db.session.execute(insert(Seek), seeks)


def add_ratings(count: int) -> None:
    rows = [{"user_id": each, "is_bot": False, "rating": rating, "games": 1} for each, rating in _add_people(count)]
    db.session.execute(insert(Rating), rows)


def match_a_batch(app: Flask) -> int:
    with app.app_context():
        return match_seeks()


def list_a_page(app: Flask, after: int | None) -> int | None:
    with app.app_context():
        return ranking(after or 0).next


@contextmanager
def filled(fill: Callable[[int], None], count: int) -> Iterator[Flask]:
    with seapost() as app:
        with app.app_context():
            fill(count)
            db.session.commit()
        yield app


def compare_listing() -> None:
    """Every page of the long list, in turns with the pages of the short one, which starts again when it ends."""
    with filled(add_ratings, RATED) as large, filled(add_ratings, RATED // 10) as small:
        seconds, cursors = {large: 0.0, small: 0.0}, dict[Flask, int | None]()
        while cursors.get(large, 0) is not None:
            for app in seconds:
                started = time.process_time()
                cursors[app] = list_a_page(app, cursors.get(app))
                seconds[app] += time.process_time() - started
    report(f"Listing {RATED:,} rated players", seconds[large] / RATED, seconds[small] / RATED)


def compare_matching() -> None:
    """All the seeks are due at once. A tenth of the large queue is worked off, then a small one, and so on."""
    spent_on_large = spent_on_small = 0.0
    with filled(add_seeks, SEEKS) as large:
        for tenths_left in reversed(range(10)):
            spent_on_large += cpu_to_match(large, leaving=tenths_left * SEEKS // 10)
            if tenths_left % 5 == 2:
                with filled(add_seeks, SEEKS // 10) as small:
                    spent_on_small += cpu_to_match(small, leaving=0) / 2
        report(f"Matching {SEEKS:,} open seeks", spent_on_large / SEEKS, spent_on_small / (SEEKS // 10))
        print(f"  {count_in(large, Game):,} games were started, and {count_in(large, Seek)} seeks are left")


def cpu_to_match(app: Flask, leaving: int) -> float:
    started = time.process_time()
    while count_in(app, Seek) > leaving and match_a_batch(app):
        pass
    return time.process_time() - started


def count_in(app: Flask, model: type[Game] | type[Seek]) -> int:
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(model)) or 0


def report(what: str, large: float, small: float) -> None:
    print(f"{what}, against a tenth as many: {large / small:.2f} times the CPU for each")
    print(f"  {1000 * large:.3f} ms against {1000 * small:.3f} ms", flush=True)


def main() -> None:
    for luck in (1, 2):
        runs = [rank_correlations(seed, luck) for seed in range(RUNS)]
        for games, found in zip((10, 30), zip(*runs, strict=True), strict=True):
            mean, margin = statistics.mean(found), 1.96 * statistics.stdev(found) / RUNS**0.5
            print(f"Rank correlation after {games} games, with luck of {luck}: {mean:.3f} ± {margin:.3f}")
    compare_listing()
    compare_matching()


if __name__ == "__main__":
    main()
