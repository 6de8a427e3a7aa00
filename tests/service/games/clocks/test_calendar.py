from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from service.games.clocks.calendar import Calendar
from service.games.clocks.clock import Clock, Terms

HOUR = 3600
PRAGUE = "Europe/Prague"  # its clocks go forward at 02:00 on Sunday 28 March 2027


def utc(day, hour, month=3):
    return datetime(2027, month, day, hour, tzinfo=UTC)


def started(calendar, at, limit=48 * HOUR, reserve=0):
    terms = Terms(limit, reserve)
    return Clock().opened("turn-1", terms, calendar, at).running(terms, at)


def test_a_limit_is_real_time_across_a_change_to_summer_time():
    assert started(Calendar(PRAGUE), utc(27, 12)).deadline == utc(29, 12)


def test_a_weekend_that_loses_an_hour_still_ends_at_local_midnight():
    clock = started(Calendar(PRAGUE, skips_weekends=True), utc(26, 21), limit=4 * HOUR)
    assert clock.deadline == utc(29, 0)  # two hours on Friday until 23:00 UTC, two on Monday from 22:00 UTC


def test_a_deadline_in_quiet_hours_moves_to_the_morning_by_the_local_clock():
    assert started(Calendar(PRAGUE, (22, 8)), utc(25, 23)).deadline == utc(28, 7)  # 09:00 summer time
    assert started(Calendar(PRAGUE, (22, 8)), utc(24, 23)).deadline == utc(27, 8)  # 09:00 winter time


def test_no_reminder_comes_in_quiet_hours():
    assert started(Calendar(PRAGUE, (22, 8)), utc(1, 14)).remind_at == utc(3, 7)


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.integers(0, 400 * 24), st.integers(1, 300), st.integers(0, 300), st.booleans())
def test_a_hold_gives_back_exactly_what_was_left(start, limit, pause, skips_weekends):
    calendar, at = Calendar(PRAGUE, skips_weekends=skips_weekends), utc(1, 0) + timedelta(hours=start)
    clock = started(calendar, at, limit * HOUR)
    held_at = at + timedelta(minutes=30)
    resumed_at = held_at + timedelta(hours=pause)
    resumed = clock.held(held_at).running(Terms(limit * HOUR, 0), resumed_at)
    assert resumed.left(resumed_at) == clock.left(held_at)
    assert calendar.seconds_between(at, clock.due) == limit * HOUR
