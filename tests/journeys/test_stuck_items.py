"""A real worker, SMTP server and IMAP server, with something stuck in every queue."""

from datetime import UTC, datetime

import pytest

from service.base.database import db
from service.base.queues import look_afresh
from service.base.runtime import runtime
from service.delivery.webhooks.management import add_webhook
from service.games.lobby.creation import NewGame, create_game
from service.games.review.queue import ask_for_review
from service.mail.incoming.receive import store_mail
from service.profile.deletion import delete_account
from tests.dovecot import running_dovecot
from tests.imap_proxy import NIL, WITHHELD, proxy_for
from tests.programs import eventually
from tests.service.delivery.webhooks.endpoint import Endpoint, answering
from tests.sink import Sink
from worker.nudges import nudging
from worker.running import scheduling, working

pytestmark = pytest.mark.slow

NOT_STUCK_HERE = ("reviews", "seeks", "league tables")  # no mail waits for them, and their own tests set them back


@pytest.fixture
def servers():
    sink, endpoint = Sink(), Endpoint()
    sink.start()
    with running_dovecot() as dovecot, proxy_for(dovecot) as proxy:
        yield sink, endpoint, dovecot, proxy
    sink.stop()
    endpoint.close()


@pytest.fixture
def environ(environ, servers):
    sink, _, _, proxy = servers
    return environ | {
        "SEAPOST_SMTP_URL": f"smtp://127.0.0.1:{sink.port}",
        "SEAPOST_IMAP_URL": f"imap://play:s3cret%2Fword@127.0.0.1:{proxy.port}/INBOX",
        "SEAPOST_WEBHOOK_ALLOW": "127.0.0.1",
    }


def test_another_games_reply_gets_its_next_mail_and_health_names_what_is_stuck(app, world, servers):
    sink, endpoint, dovecot, proxy = servers
    runtime().clock = lambda: datetime.now(UTC)
    _, seats = world.rolled_game("Alice", "Bob")
    _, other_seats = world.rolled_game("Carol", "Dave")
    damaged, damaged_seats = world.rolled_game("Erin", "Fred")
    forgetful, forgetful_seats = world.rolled_game("Gina", "Hugo", trade_seconds=1)
    sink.answers = {"full@example.org": "552 5.2.2 Mailbox full", "busy@example.org": "421 4.7.0 Try again later"}
    deserted = create_game(world.user("Ivan"), NewGame("classic", ["full@example.org"], bots=["random"])).game.id
    world.work()
    turn, other_turn, damaged_turn = (
        sink.to(world.address(each["red"]))[-1] for each in (seats, other_seats, damaged_seats)
    )

    # Outgoing mail: five recipients hang, one gets 421, and a guest whose invitation bounced is gone.
    sink.stalls_at = {f"slow{number}@example.org" for number in range(5)}
    create_game(world.user("Jane"), NewGame("classic-large", sorted(sink.stalls_at)))
    create_game(world.user("Kurt"), NewGame("classic", ["busy@example.org", "lena@example.org"]))
    world.play(deserted, world.user("Full"), "join")
    delete_account(world.user("Full"), "full@example.org")
    # IMAP: the server withholds two replies.
    proxy.answers = {b"UID FETCH 1 ": WITHHELD, b"UID FETCH 2 (BODY.PEEK[])": NIL}
    for words in ("say one", "say two"):
        dovecot.put(other_turn.answer(words))
    # Games and incoming mail: a broken lobby, a forgotten robber, and a reply to a game that cannot be opened.
    assert world.play(forgetful, forgetful_seats["red"], "offer 1 wood for 1 ore; play knight; end").applied
    broken_lobby = create_game(world.user("Mona"), NewGame("classic", ["nina@example.org"])).game
    broken_lobby.scenario_source, broken_lobby.due_at = "not a scenario", datetime.now(UTC)
    db.session.commit()
    world.load(damaged).game.snapshot = b"not a snapshot"
    db.session.commit()
    store_mail(damaged_turn.answer("end").as_bytes(), damaged_turn.to, damaged_turn.reply_to, way_in="smtp")
    # Follow-ups: a deletion cannot reach that game.
    delete_account(damaged_seats["blue"], world.address(damaged_seats["blue"]))
    # Reviews: nor can that game be reviewed.
    ask_for_review(damaged, None)
    # Webhooks: one fails.
    endpoint.answer = answering(500)
    add_webhook(seats["blue"], endpoint.url)
    blue, lobby_id = world.address(seats["blue"]), broken_lobby.id
    db.session.rollback()

    def stuck():
        look_afresh()
        queues = app.test_client().get("/healthz/worker").json["queues"]
        return all(queue["stuck"] for name, queue in queues.items() if name not in NOT_STUCK_HERE) and queues

    with nudging(runtime()), working(app), scheduling(runtime().settings):
        try:
            eventually(lambda: len(sink.stalled) >= 3 and proxy.count(b"UID FETCH 2 (BODY.PEEK[])"))
            dovecot.put(turn.answer("end"))
            eventually(lambda: [mail for mail in sink.to(blue) if mail.kind == "turn"], seconds=15, what="blue's turn")
            queues = eventually(stuck, what="a stuck item in every queue")
            assert not sink.stalls_at & {mail.to for mail in sink.mails}
        finally:
            sink.stalls_at = set()

    assert queues["imap"]["stuck"] == ["IMAP mail 1", "IMAP mail 2"]
    assert queues["inbox"]["stuck"] == ["incoming mail 1"]
    assert queues["games"]["stuck"] == [f"game {lobby_id}"]
    assert queues["follow-ups"]["stuck_count"] == queues["reviews"]["stuck_count"] == 1
    assert queues["webhooks"]["stuck"] == ["webhook call 1"]
    assert queues["outbox"]["refused"] > 0
