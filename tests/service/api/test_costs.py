"""A move and a look at a game do no more than they must, and their short cuts change no answer."""

from datetime import timedelta

from sqlalchemy import event

import rules
from service.accounts.models import User
from service.api.schemas.answers import PlayedSchema
from service.base.database import db
from service.base.runtime import now
from tests.service.api.test_moves import a_road


def statements_of(send):
    """The first word of each."""
    verbs = []

    def note(connection, cursor, statement, *rest):
        if not statement.startswith("BEGIN"):
            verbs.append(statement.split()[0])

    event.listen(db.engine, "before_cursor_execute", note)
    assert send().status_code == 200
    event.remove(db.engine, "before_cursor_execute", note)
    return verbs


def test_a_move_reads_nothing_back(world, building):
    building.play("say ahoy")
    world.arrange(building.game_id, hands={seat: rules.Cards(1, 1, 0, 0, 0) for seat in ("red", "blue")})
    road = a_road(building)
    assert statements_of(lambda: building.play(road)) == 4 * ["SELECT"] + 2 * ["UPDATE"] + 3 * ["INSERT"]


def test_feeds_are_locked_after_all_else_is_written(building):
    written = []
    event.listen(db.engine, "before_cursor_execute", lambda *args: written.append(args[2].split()[:3]))
    building.play("end")
    tables = [words[2] if words[0] == "INSERT" else words[1] for words in written if words[0] in ("INSERT", "UPDATE")]
    assert "letters" in tables and tables[-2:] == ["feeds", "feed_items"]


def test_a_look_takes_four_statements_however_many_play(table):
    red, *_ = table("Ann", "Bob", "Cy")
    red.game()
    assert statements_of(lambda: red.get(red.path)) == 4 * ["SELECT"]


def test_a_move_does_not_unpack_what_the_last_one_packed(building, monkeypatch):
    monkeypatch.delattr(rules, "load_state")
    assert building.play("end").status_code == 200


def test_no_news_is_put_into_words_for_someone_with_no_webhook(building, monkeypatch):
    monkeypatch.delattr(User, "wording")
    assert building.play("end").status_code == 200


def test_an_answer_is_just_what_its_schema_would_write(building):
    last_day = (now() + timedelta(days=2)).date()
    schema = PlayedSchema()
    for commands in ("end", f"away until {last_day}", "resign"):
        answer = building.play(commands).json | {"position": None}  # which no schema is run over
        assert schema.dump(schema.load(answer)) == answer
    assert "secret" in answer
