from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from sqlalchemy import func, select

from service.accounts.users import user_at
from service.base.database import db
from service.base.runtime import Job, runtime
from service.delivery.inbox import IncomingMail, mailbox_is_read_through
from service.delivery.suppressions import suppression_of
from service.mail.incoming import fetching, polling, recognising
from service.mail.incoming.imap import Mailbox, MailboxTrouble, sign_in
from service.mail.incoming.kept_connection import kept_connection
from service.mail.unsubscribe.tokens import token_for
from service.opponents.backlogs import backlogs
from tests.dovecot import running_dovecot
from tests.imap_proxy import NIL, SILENCE, WITHHELD, proxy_for
from tests.mailkit import SHAPES, robot, turn_mail
from tests.programs import eventually, free_port
from tests.world import fresh_mail

_folders = count()


@pytest.fixture(scope="module")
def dovecot():
    with running_dovecot() as server:
        yield server


def use(url):
    runtime().settings = replace(runtime().settings, imap_url=url)


class Box:
    """A folder of one test's own."""

    def __init__(self, dovecot, world):
        self.dovecot, self.world, self.name = dovecot, world, f"box{next(_folders)}"
        with dovecot.session() as client:
            client.create(self.name)
        use(dovecot.url(name=self.name))

    def put(self, message, flags=None):
        self.dovecot.put(message, flags, self.name)

    def count(self, criteria):
        return self.dovecot.count(criteria, self.name)

    def poll(self):
        while polling.poll_mailbox():
            pass
        self.world.work()


@pytest.fixture
def box(dovecot, world):
    world.now = datetime.now(UTC)  # the server dates its mail by the real clock
    yield Box(dovecot, world)
    kept_connection().close()


def offers(world):
    return len(world.load(world.game_id).state.offers)


def stored():
    return db.session.scalar(select(func.count(IncomingMail.id)))


@pytest.mark.parametrize("flags", [None, r"(\Seen)"])
def test_a_reply_is_played_and_marked_even_if_someone_has_read_it(box, world, turn, flags):
    box.put(turn.answer("offer 1 wood for 1 ore"), flags)
    box.poll()
    assert offers(world) == 1 and box.count("SEEN") == 1


def test_other_mail_stays_unseen_and_unanswered_and_is_looked_at_once(box, world, turn, monkeypatch):
    box.put(fresh_mail("dentist@example.org", "help"), r"(\Deleted)")
    box.put(fresh_mail(turn.to, "Dinner on Friday?", "New year plans"))
    box.put(robot(SHAPES["dsn-unknown-user"], turn_mail()))
    box.put(turn.raw)
    box.put(fresh_mail(turn.to, "games"))
    box.poll()
    assert box.count("UNSEEN") == 4 and stored() == 1
    assert [mail.subject.split(" [")[0] for mail in world.new_mail(turn.to)] == ["You asked: games"]
    monkeypatch.delattr(Mailbox, "glimpse")
    box.poll()


def test_a_bounce_of_our_mail_is_taken(box, turn):
    box.put(robot(SHAPES["dsn-unknown-user"], turn.message))
    box.poll()
    assert db.session.scalar(select(IncomingMail.remark)) == "hard-bounce: smtp; 550 5.1.1 User unknown"


def test_the_unsubscribe_button_of_a_mail_program_stops_the_mail(box, world, turn):
    request = fresh_mail(turn.to, "stop", f"unsubscribe {token_for(user_at(turn.to))}")
    request["Auto-Submitted"] = "auto-generated"
    box.put(request)
    box.poll()
    assert suppression_of(turn.to) and world.new_mail(turn.to) == []


def test_a_mail_is_marked_only_once_it_is_stored(box, world, turn, monkeypatch):
    box.put(turn.answer("offer 1 wood for 1 ore"))
    with monkeypatch.context() as patch:
        patch.setattr(fetching, "store_mail", lambda *_, **__: 1 / 0)
        box.poll()
    assert box.count("UNSEEN") == 1
    world.now += timedelta(seconds=5)
    box.poll()
    assert offers(world) == 1


def test_when_the_server_renumbers_its_mail_nothing_is_lost_or_played_twice(box, world, turn, dovecot):
    first = turn.answer("offer 1 wood for 1 ore")
    box.put(first)
    box.poll()
    with dovecot.session() as client:
        client.delete(box.name)
        client.create(box.name)
    box.put(turn.answer("offer 1 wool for 1 ore"))
    box.put(first)
    box.poll()
    assert offers(world) == stored() == 2


def test_a_mail_that_is_too_large_is_not_played_and_its_sender_is_told(box, world, turn, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_MAIL_BYTES", 500)
    box.put(turn.answer("offer 1 wood for 1 ore"))
    box.poll()
    assert offers(world) == 0 and "25 MB" in world.new_mail(turn.to)[0].text


def test_the_mailbox_is_read_through_only_after_the_last_batch(box, world, monkeypatch):
    monkeypatch.setattr(fetching, "BATCH", 1)
    for _ in range(2):
        box.put(fresh_mail("dentist@example.org", "Hello"))
    assert polling.poll_mailbox() == 1 and not mailbox_is_read_through(world.now)
    assert polling.poll_mailbox() == 1 and mailbox_is_read_through(world.now)
    assert not mailbox_is_read_through(world.now + timedelta(seconds=1))


def test_a_mail_that_cannot_be_judged_holds_up_no_other(box, world, turn, monkeypatch):
    monkeypatch.setattr(recognising, "typed_text", lambda _: 1 / 0)
    box.put(fresh_mail(turn.to, "Hello"))
    box.put(turn.answer("offer 1 wood for 1 ore"))
    box.poll()
    assert offers(world) == 1


def test_a_provider_is_not_asked_at_every_sweep(box, world, monkeypatch):
    monkeypatch.setattr(polling, "mailbox_is_local", lambda: False)
    first = world.now
    for pause, is_asked in ((timedelta(0), True), (timedelta(seconds=5), False), (polling.POLITE_PAUSE, True)):
        world.now = first + pause
        box.poll()
        assert mailbox_is_read_through(world.now) == is_asked


def test_a_server_that_is_down_is_logged_once(world, caplog):
    assert mailbox_is_read_through(world.now)
    use(f"imap://play:hush@127.0.0.1:{free_port()}")
    assert polling.poll_mailbox() == polling.poll_mailbox() == 0
    assert len(caplog.records) == 1 and "hush" not in caplog.text
    assert not mailbox_is_read_through(world.now)


@pytest.mark.parametrize("scheme", ["imaps", "imap+starttls"])
def test_only_a_trusted_certificate_is_taken(app, dovecot, monkeypatch, scheme):
    use(dovecot.url(scheme))
    with pytest.raises(MailboxTrouble, match="cannot be trusted"):
        sign_in().sign_out()
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate))
    sign_in().sign_out()


@pytest.mark.parametrize(
    ("wrong", "cause"), [({"name": "Nope"}, "no folder"), ({"password": "wrong"}, "AUTHENTICATIONFAILED.*app password")]
)
def test_the_check_names_what_is_wrong(app, dovecot, wrong, cause):
    use(dovecot.url(**wrong))
    with pytest.raises(MailboxTrouble, match=cause):
        sign_in().sign_out()


@pytest.fixture
def proxy(box, dovecot):
    with proxy_for(dovecot) as proxy:
        use(dovecot.url(name=box.name).replace(str(dovecot.port), str(proxy.port)))
        yield proxy


@pytest.mark.parametrize("answer", [WITHHELD, NIL, SILENCE], ids=["NO", "NIL", "silence"])
def test_a_mail_that_is_withheld_is_set_back_and_holds_up_only_its_own_game(
    box, world, turn, proxy, answer, monkeypatch
):
    monkeypatch.setattr(fetching, "FIRST_TRY_SECONDS", 0.5)
    proxy.answers = {b"UID FETCH 1 (BODY.PEEK[])": answer}
    box.put(turn.answer("offer 1 wood for 1 ore"))
    box.put(turn.answer("offer 1 wool for 1 ore"))
    box.poll()
    assert offers(world) == 1 and [item.name for each in backlogs() for item in each.stuck] == ["IMAP mail 1"]
    assert mailbox_is_read_through(world.now, "another") and not mailbox_is_read_through(world.now, world.game_id)
    proxy.answers = {}
    world.now += timedelta(seconds=5)
    box.poll()
    assert offers(world) == 2 and mailbox_is_read_through(world.now, world.game_id)


def test_a_mail_whose_headers_are_withheld_holds_time_outs_for_a_few_tries_only(box, world, turn, proxy):
    proxy.answers = {b"UID FETCH 1 ": WITHHELD}
    box.put(fresh_mail("dentist@example.org", "Hello"))
    for _ in range(4):
        world.now += timedelta(days=2)
        assert world.load(world.game_id).player_at("red").timeouts == 0
        box.poll()
    assert world.load(world.game_id).player_at("red").timeouts == 1


def test_one_connection_serves_every_look_and_new_mail_wakes_the_worker(box, world, turn, proxy, monkeypatch):
    monkeypatch.setattr(polling, "mailbox_is_local", lambda: False)
    nudges = []
    runtime().nudge = nudges.append
    box.poll()
    eventually(lambda: proxy.count(b"IDLE"))
    box.put(turn.answer("offer 1 wood for 1 ore"))
    eventually(lambda: Job.IMAP in nudges, what="the server's news")
    box.poll()
    assert offers(world) == 1 and proxy.count(b"LOGIN") == 1


def test_a_connection_that_the_server_ends_is_opened_again_without_a_fuss(box, world, turn, proxy, caplog):
    box.poll()
    proxy.hang_up()
    box.put(turn.answer("offer 1 wood for 1 ore"))
    box.poll()
    assert offers(world) == 1 and proxy.count(b"LOGIN") == 2 and not caplog.records


def test_a_refused_sign_in_is_told_in_the_servers_words(box, proxy):
    proxy.answers = {b"LOGIN": b"%(tag)s NO [LIMIT] Too many connections with s3cret/word\r\n"}
    box.poll()
    [cause] = [backlog.cause for backlog in backlogs() if backlog.cause]
    assert "Too many connections with ***" in cause and "password" not in cause


def test_of_the_spam_folder_only_mail_with_one_of_our_keys_is_taken(box, world, turn, dovecot):
    with dovecot.session() as client:
        client.create("Spam")
    dovecot.put(fresh_mail(turn.to, "games"), name="Spam")
    dovecot.put(turn.answer("offer 1 wood for 1 ore"), name="Spam")
    box.poll()
    assert offers(world) == stored() == dovecot.count("UNSEEN", "Spam") == 1
    with dovecot.session() as client:
        client.delete("Spam")
