import pytest
from aiosmtpd.controller import Controller
from sqlalchemy import select

from service.base.database import db
from service.base.outbox import Delivery, Letter
from service.games.lobby import NewGame, create_game
from tests.programs import free_port
from tests.world import Mail


class Sink:
    """A real SMTP server, which can be stopped and can turn addresses away."""

    def __init__(self):
        self.port = free_port()
        self.mails = []
        self.answers = {}
        self.controller = None

    def start(self):
        self.controller = Controller(self, "127.0.0.1", self.port)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mails.append(Mail(envelope.content))
        return "250 OK"


@pytest.fixture
def sink():
    sink = Sink()
    yield sink
    sink.stop()


@pytest.fixture
def environ(environ, sink):
    return environ | {"SEAPOST_SMTP_URL": f"smtp://127.0.0.1:{sink.port}"}


def test_when_the_server_comes_back_each_waiting_player_gets_the_current_mail_once(world, sink):
    game, seats = world.rolled_game("Alice", "Bob")
    world.wait(minutes=5)
    world.play(game, seats["red"], "end")
    world.wait(hours=40)
    sink.start()
    world.wait(minutes=1)
    world.wait(minutes=1)
    assert [mail.kind for mail in sink.mails if mail.to == world.address(seats["blue"])] == ["turn"]
    assert [mail.kind for mail in sink.mails if mail.ready_made] == ["turn"]


def test_one_bad_address_holds_up_no_other_and_a_retry_keeps_its_message_id(world, sink):
    sink.answers = {"gone@example.org": "550 5.1.1 No such user", "busy@example.org": "451 4.2.0 Later"}
    sink.start()
    create_game(world.user("Alice"), NewGame("classic", ["gone@example.org", "busy@example.org", "bob@example.org"]))
    world.work()
    assert [mail.to for mail in sink.mails] == ["bob@example.org"]
    gone, busy, _ = db.session.scalars(select(Letter).order_by(Letter.id))
    assert (gone.status, busy.status) == (Delivery.FAILED, Delivery.QUEUED)

    sink.answers = {}
    world.wait(seconds=5)
    assert busy.token in sink.mails[-1].message["Message-ID"]
