from contextlib import contextmanager
from functools import partial

import pytest
from sqlalchemy import event

from service.base.database import db
from service.base.errors import Forbidden
from service.moderation.lists.audit import AuditFilter, list_audit
from service.moderation.lists.game_details import log_of, rewind_points, talk_of
from service.moderation.lists.games import list_games
from service.moderation.lists.mail import incoming_mail, outgoing_mail
from service.moderation.lists.people import list_people, notes_on, profile_of, sanctions_of
from service.moderation.lists.reports import list_reports
from service.moderation.lists.suppressions import list_suppressions
from service.moderation.lists.trends import trends
from service.moderation.people import add_note
from service.moderation.sanctions import warn
from tests.service.web.admin.club import bounce, reported_talk, time_out_red

ROUNDS = 5


@pytest.fixture
def ada(world):
    return world.user("Ada", admin=True)


@contextmanager
def counted_queries():
    queries = []

    def note(connection, cursor, statement, *details):
        queries.append(statement)

    db.session.remove()
    event.listen(db.engine, "before_cursor_execute", note)
    yield queries
    event.remove(db.engine, "before_cursor_execute", note)


def lists_of(game_id, user_id):
    return [
        *(list_games, list_people, list_reports, list_suppressions, outgoing_mail, incoming_mail),
        partial(list_audit, wanted=AuditFilter()),
        *(partial(each, game_id=game_id) for each in (log_of, talk_of, rewind_points)),
        *(partial(each, user_id=user_id) for each in (notes_on, sanctions_of)),
    ]


def add_a_row_to_every_list(world, game_id, seats, number):
    """Each has other people and another game behind it, so that a query for each row would show."""
    moderator = world.user(f"Mod{number}", admin=True)
    other_id, others = world.rolled_game(f"Ann{number}", f"Ben{number}")
    reported_talk(world, other_id, others["red"], others["blue"])
    world.reply(world.new_mail(others["red"])[-1], "say Hello")
    bounce(world, others["blue"])
    add_note(moderator, seats["red"], "Plays well")
    warn(moderator, seats["red"], "Too loud")
    world.load_dice(game_id, 2)
    active = seats[world.load(game_id).state.active]
    world.play(game_id, active, "say My turn")
    world.play(game_id, active, "end" if world.load(game_id).state.this_turn.dice else "roll")


def test_every_list_is_paged_costs_a_fixed_number_of_queries_and_checks_the_role(world, ada):
    game_id, seats = world.rolled_game()
    for number in range(ROUNDS):
        add_a_row_to_every_list(world, game_id, seats, number)

    for listing in lists_of(game_id, seats["red"]):
        with counted_queries() as for_all:
            whole = listing(ada, size=500)
        with counted_queries() as for_two:
            page = listing(ada, size=2)
        rows = list(page.items)
        while page.next:
            page = listing(ada, size=2, cursor=page.next)
            assert 0 < len(page.items) <= 2, listing
            rows += page.items

        assert len(rows) >= ROUNDS and rows == list(whole.items), listing
        assert len(for_all) == len(for_two) < 10, listing
        with pytest.raises(Forbidden):
            listing(seats["blue"])


@pytest.mark.parametrize("typed", ["åsa", " ÅSA ", "Åsa <ASA@Example.org>", "mailto:asa@example.org"])
def test_a_person_is_found_however_they_are_typed(world, ada, typed):
    game_id, _ = world.game("Asa", "Bob")
    world.game("Carol", "Dan")
    asa = world.load(game_id).host.user
    asa.name = "Åsa"
    db.session.commit()

    assert [row.id for row in list_people(ada, search=typed).items] == [asa.id]
    assert [row.id for row in list_games(ada, search=typed).items] == [game_id]
    assert {row.person.id for row in outgoing_mail(ada, search=typed).items} == {asa.id}
    assert list_people(ada, search="%").items == []


def test_the_mail_log_says_what_happened_and_why(world, ada):
    _, seats = world.rolled_game()
    prompt = world.new_mail(seats["red"])[-1]
    holiday = prompt.answer("I am away")
    holiday["Auto-Submitted"] = "auto-replied"
    world.deliver(holiday)
    world.reply(prompt, "buy")
    world.write("stranger@example.org", "Cheap pills")
    bounce(world, seats["red"])

    for state in ("robot", "refused", "ignored"):
        [row] = incoming_mail(ada, state=state).items
        assert row.state == state and row.why
    [row] = outgoing_mail(ada, state="bounced").items
    assert row.state == "bounced" and "No such user" in row.why
    assert len(incoming_mail(ada, user_id=seats["red"]).items) == 2
    assert len(incoming_mail(ada, search="stranger@example.org").items) == 1


def test_a_moderator_learns_nothing_from_the_mail_of_a_rival(world, ada):
    game_id, seats = world.rolled_game("Ada", "Bob", "Carol")
    rival = next(user_id for user_id in seats.values() if user_id != ada)
    world.reply(world.new_mail(rival)[-1], "buy")
    outsider = world.user("Olga", admin=True)

    assert incoming_mail(ada, game_id=game_id).items == outgoing_mail(ada, user_id=rival).items == []
    assert incoming_mail(ada, state="refused").items == []
    assert incoming_mail(outsider, state="refused").items[0].why
    assert outgoing_mail(outsider, user_id=rival).items[0].kind == "refusal"


def test_no_moderator_sees_who_reported_them(world, ada):
    game_id, seats = world.rolled_game("Ada", "Bob")
    reported_talk(world, game_id, ada, next(user_id for user_id in seats.values() if user_id != ada))

    assert list_reports(ada).items == []
    assert len(list_reports(world.user("Olga", admin=True)).items) == 1


def test_a_game_stalls_when_a_player_keeps_running_out_of_time(world, ada):
    game_id, seats = world.game("Alice", "Bob")
    world.work()
    assert list_games(ada, state="stalled").items == []

    while world.load(game_id).player_at("red").strikes < 2:
        world.wait(days=1)

    [row] = list_games(ada, state="stalled").items
    assert "2 times in a row" in row.trouble
    assert profile_of(ada, seats["red"]).reliability.timeouts == 2


def test_the_trends_count_each_day(world, ada):
    game_id, seats = world.rolled_game()
    world.play(game_id, seats["blue"], 'say "type": "timed_out"')
    began = world.now.date()
    time_out_red(world, game_id)

    counts = {trend.name: dict(zip(trend.days, trend.counts, strict=True)) for trend in trends(ada)}

    assert counts["New games"][began] == counts["Moves"][began] == 1
    assert counts["Time-outs"][world.now.date()] == sum(counts["Time-outs"].values()) == 1
    assert counts["Mail out"][began] > 0 and not any(counts["Mail in"].values())
