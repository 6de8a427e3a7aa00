import json
import logging
import threading

import pytest

from rules.state.cards import Cards
from service.base.database import db, transactional
from service.base.runtime import settings
from service.delivery.mail_types import Update
from service.delivery.outbox import DeliveryStatus, queue_mail
from service.ops.logs import logging_to_stderr
from tests.installations import fail_statements, opened

KEY = "abcdefghijklmnopqrstuvw234"

log = logging.getLogger("a.library")


@pytest.fixture
def environ(environ):
    return environ | {"SEAPOST_LOG_FORMAT": "JSON", "SEAPOST_LOG_LEVEL": "info"}


def lines(capsys):
    return [json.loads(line) for line in capsys.readouterr().err.splitlines()]


def test_each_move_mail_and_time_out_has_a_line_and_none_shows_a_hand(world, capsys):
    game_id, seats = world.rolled_game()
    world.give(game_id, red=Cards(wool=4))
    turn = world.new_mail(seats["red"])[-1]
    with logging_to_stderr(settings()):
        world.play(game_id, seats["red"], "end", preview=True)
        world.reply(turn, "trade 4 wool for 1 ore")
        world.wait(days=3)

    logged = lines(capsys)
    first = {line["message"]: line for line in reversed(logged)}
    assert first["move"].items() >= {"game": game_id, "seat": "red", "verb": "trade", "channel": "mail"}.items()
    assert (first["mail in"]["fate"], first["mail out"]["status"], first["time-out"]["seat"]) == ("ran", "sent", "red")
    assert "wool" not in json.dumps(logged)


def test_what_is_rolled_back_is_not_told(world, capsys):
    @transactional
    def finish(mail, status, *, take_back=False, fail=False):
        savepoint = db.session.begin_nested()
        mail.status = status
        db.session.flush()
        savepoint.rollback() if take_back else savepoint.commit()
        if fail:
            raise ValueError

    mail = transactional(queue_mail)(Update("notice"), world.user("Ann"))
    with logging_to_stderr(settings()):
        finish(mail, DeliveryStatus.FAILED, take_back=True)
        with pytest.raises(ValueError):  # noqa: PT011
            finish(mail, DeliveryStatus.DROPPED, fail=True)
        finish(mail, DeliveryStatus.SENT)

    assert [line["status"] for line in lines(capsys)] == ["sent"]


@pytest.mark.parametrize(
    ("said", "secret"),
    [
        (f"550 <play+{KEY.upper()}@example.org> is unknown", KEY.upper()),
        (f"Exception while serving /mailbox/open/{KEY}abcdef", KEY),
        ("Cannot connect to redis://:p4s@localhost:6379/0", "p4s"),
        ("Authorization: Bearer t0k", "t0k"),
        ("The login ('ann', 'my pass!') failed", "my pass!"),
    ],
)
def test_a_librarys_line_and_traceback_lose_their_secrets(environ, capsys, said, secret):
    with opened(environ | {"SEAPOST_SMTP_URL": "smtp://ann:my%20pass!@localhost"}), logging_to_stderr(settings()):
        log.error("%s", said, exc_info=OSError(said))

    [line] = lines(capsys)
    assert "(secret)" in line["message"] and "(secret)" in line["traceback"] and secret not in str(line)


def test_the_fault_of_a_thread_shows_its_frames_and_causes_but_no_value(app, capsys):
    def fail(hand):
        try:
            {}[hand]
        except KeyError as error:
            raise ValueError(hand) from error

    with logging_to_stderr(settings()):
        thread = threading.Thread(target=fail, args=["3 wool"])
        thread.start()
        thread.join()

    [line] = lines(capsys)
    assert all(part in line["traceback"] for part in ("in fail", "KeyError", "ValueError")) and "wool" not in str(line)


def test_a_readable_line_stays_one_line(environ, capsys):
    with opened(environ | {"SEAPOST_LOG_FORMAT": "text"}), logging_to_stderr(settings()):
        log.warning("Zoë said\nERROR \x1b[2J", extra={"facts": {"game": "g1"}})

    assert capsys.readouterr().err.endswith(" WARNING a.library: Zoë said\\nERROR \\x1b[2J game=g1\n")


def test_an_outage_of_the_database_has_one_traceback_and_then_a_line_for_each_request(world, app, capsys):
    headers = {"Authorization": f"Bearer {world.token(world.user('Alice'))}"}
    fail_statements("SELECT")
    with logging_to_stderr(settings()):
        assert {app.test_client().get("/api/v1/me", headers=headers).status_code for _ in range(3)} == {503}

    first, *later = (line for line in lines(capsys) if line["level"] == "ERROR")
    assert "traceback" in first
    assert [(line["cause"], "traceback" in line) for line in later] == [("The server hung up.", False)] * 2
