from collections import Counter
from itertools import combinations

import pytest

from service.opponents.leagues.schedule import schedule

LEAGUES = [
    *((people, size, games) for people in (3, 4, 5, 7, 11) for size in (2, 3, 4, 6) for games in (1, 4)),
    (10, 4, 3),
    (199, 4, 10),
]


def meetings(tables):
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


@pytest.mark.parametrize(("people", "size", "games"), LEAGUES)
def test_everyone_plays_equally_often_at_tables_of_nearly_one_size(people, size, games):
    tables = schedule(range(people), size, games)
    sizes = [len(set(table)) for table in tables]
    assert Counter(person for table in tables for person in table) == dict.fromkeys(range(people), games)
    assert sizes == list(map(len, tables)) and max(sizes) <= size and max(sizes) - min(sizes) <= 1


@pytest.mark.parametrize(("people", "size", "games"), [(9, 3, 4), (10, 3, 3), (20, 4, 3), (50, 6, 3), (200, 4, 10)])
def test_nobody_meets_anyone_twice_where_that_can_be_avoided(people, size, games):
    assert max(meetings(schedule(range(people), size, games)).values()) == 1


def test_in_a_small_league_nearly_everyone_meets():
    """Of the 45 pairs, the tables have room for 42."""
    assert len(meetings(schedule(range(10), 4, 3))) >= 38


@pytest.mark.parametrize(("people", "size", "games"), [(4, 4, 4), (10, 4, 3), (12, 3, 3), (40, 4, 2), (200, 4, 4)])
def test_everyone_gets_early_and_late_seats(people, size, games):
    tables = schedule(range(people), size, games)
    for person in range(people):
        seats = [table.index(person) for table in tables if person in table]
        assert abs(sum(seats) / games - (size - 1) / 2) <= 0.5 and len(set(seats)) >= min(games, size) - 1


def test_people_who_have_blocked_each_other_are_kept_apart():
    apart = {frozenset((0, 1)), frozenset((0, 2)), frozenset((5, 6))}
    assert apart.isdisjoint(meetings(schedule(range(8), 4, 3, apart)))
