import signal
import smtplib

import pytest

from tests.journeys.harness import local_session
from tests.programs import eventually


def is_healthy(site):
    try:
        return local_session().get(f"{site.url}/healthz", timeout=30).status_code == 200
    except OSError:
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_once_healthy_it_takes_mail_and_a_signal_stops_it_cleanly(site, number):
    up = site.launch(*site.program, "up", "--port", str(site.port), "--smtp-port", str(site.smtp_port))

    eventually(lambda: is_healthy(site), what="/healthz")
    with smtplib.SMTP("127.0.0.1", site.smtp_port, local_hostname="player") as idle_sender:
        assert idle_sender.noop()[0] == 250
        up.wait_for(f"{site.url}/mailbox/open/")
        assert up.stop(number) == 0

    assert (site.folder / "home/last-url").read_text() == site.url
    assert "WARNING" not in up.output and "ERROR" not in up.output
    assert {path.name for path in site.folder.iterdir()} == {"home", up.log.name}, "it left files where it ran"
    assert not (site.folder / "home/seapost.db-wal").exists(), "the database was not closed"


def test_with_a_mail_server_there_is_no_mailbox(site, sink):
    [up] = site.start("up")

    assert "/mailbox" not in up.output
    assert local_session().get(f"{site.url}/mailbox/").status_code == 404


def test_beyond_loopback_there_is_no_mailbox_and_it_says_so(site):
    up = site.launch(*site.program, "web", "--host", "0.0.0.0", "--port", str(site.port))

    up.wait_for("the built-in mailbox is off")
    assert local_session().get(f"{site.url}/mailbox/").status_code == 404
