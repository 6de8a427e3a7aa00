from urllib.parse import quote

import pytest
from click.testing import CliRunner

from service.base.settings import SettingsError, load_settings
from service.cli import main
from service.mail.incoming.receive import store_mail
from service.mail.outgoing.outcomes import note_fault
from tests.dovecot import running_dovecot
from tests.programs import free_port
from tests.sink import PASSWORD, Sink


@pytest.fixture
def run(environ):
    def run(*arguments, typed=None, **settings):
        named = {f"SEAPOST_{name.upper()}": value for name, value in settings.items()}
        return CliRunner().invoke(main, arguments, input=typed, env=environ | named)

    return run


@pytest.fixture
def sink():
    sink = Sink()
    sink.start()
    yield sink
    sink.stop()


def test_setup_knows_a_provider_and_saves_privately_what_the_environment_can_override(run, environ, tmp_path):
    result = run("setup", typed="not an address\n Our.Games@Gmail.com \nabcd efgh ijkl mnop\n")
    assert result.exit_code == 0 and "Sent folder shows every hand" in result.output and "abcd" not in result.output
    saved = load_settings(environ)
    assert saved.smtp_url == "smtps://our.games%40gmail.com:abcdefghijklmnop@smtp.gmail.com:465"
    assert saved.imap_url == "imaps://our.games%40gmail.com:abcdefghijklmnop@imap.gmail.com:993/INBOX"
    assert (saved.address, saved.plus_addressing) == ("our.games@gmail.com", True)
    assert (tmp_path / "settings.toml").stat().st_mode & 0o077 == 0
    assert load_settings(environ | {"SEAPOST_ADDRESS": "play@example.org"}).address == "play@example.org"


def test_setup_asks_for_the_servers_of_an_unknown_provider_and_keeps_other_settings(run, environ, tmp_path):
    (tmp_path / "settings.toml").write_text('\ufeffurl = "https://games.example.org"\nrate_limits = false\n')
    assert run("setup", typed=f"play@example.org\n{PASSWORD}\nMail.example.org:465\n\n\nplay\n").exit_code == 0
    saved = load_settings(environ, default_url="http://127.0.0.1:8000")
    assert saved.smtp_url == "smtps://play:p%40ss%2Fword%3A1@mail.example.org:465"
    assert (saved.url, saved.rate_limits, saved.plus_addressing) == ("https://games.example.org", False, False)


def test_setup_saves_nothing_for_a_mailbox_that_no_password_opens(run, tmp_path):
    result = run("setup", typed="games@outlook.com\n")
    assert result.exit_code == 1 and "OAuth" in result.output and not (tmp_path / "settings.toml").exists()


def test_a_broken_settings_file_is_named(environ, tmp_path):
    (tmp_path / "settings.toml").write_text("address = play@example.org")
    with pytest.raises(SettingsError, match=r"settings\.toml is not valid TOML.*line 1"):
        load_settings(environ)


def test_the_doctor_is_content_with_a_fresh_seapost(run):
    result = run("doctor")
    assert result.exit_code == 0 and "seapost setup" in result.output


def test_the_doctor_names_each_fault_and_no_password(run, sink):
    result = run(
        "doctor",
        smtp_url=f"smtp://play:wrong-one@127.0.0.1:{sink.port}",
        imap_url=f"imap://play:wrong-two@127.0.0.1:{free_port()}",
        broker_url=f"redis://:wrong-three@127.0.0.1:{free_port()}/0",
    )
    assert result.exit_code == 1 and "app password" in result.output and "wrong-" not in result.output
    assert [line.split()[1] for line in result.output.splitlines() if line[:3] == "FIX"] == ["Broker", "SMTP", "IMAP"]


def test_the_round_trip_passes_only_if_the_mail_comes_back(run, sink, app):
    url = f"smtp://play:{quote(PASSWORD, safe='')}@127.0.0.1:{sink.port}"
    lost = run("doctor", "--wait", "0", smtp_url=url)
    assert lost.exit_code == 1 and "has not come" in lost.output

    def hand_back(envelope):
        with app.app_context():
            store_mail(envelope.content, envelope.mail_from, envelope.rcpt_tos[0], way_in="smtp")

    sink.keep = hand_back
    assert run("doctor", "--wait", "0", smtp_url=url).exit_code == 0


def test_what_setup_saves_takes_the_doctors_mail_round_a_real_mailbox(run, sink, monkeypatch):
    monkeypatch.setattr("tests.sink.PASSWORD", "s3cret/word")
    with running_dovecot() as dovecot:
        servers = f"smtp://127.0.0.1:{sink.port}\nimap://127.0.0.1:{dovecot.port}"
        assert run("setup", typed=f"play@example.org\ns3cret/word\n{servers}\ny\nplay\n").exit_code == 0
        lost = run("doctor", "--wait", "0")
        assert lost.exit_code == 1 and "SEAPOST_PLUS_ADDRESSING=off" in lost.output
        sink.keep = lambda envelope: dovecot.put(envelope.content)
        result = run("doctor")
        assert result.exit_code == 0 and "came back" in result.output


@pytest.mark.parametrize(
    ("address", "imap"),
    [("hra@email.cz", "hra%40email.cz:pw@imap.seznam.cz:993"), ("games@icloud.com", "games:pw@imap.mail.me.com:993")],
)
def test_setup_gives_each_provider_the_user_name_that_it_wants(run, environ, address, imap):
    assert run("setup", typed=f"{address}\npw\n").exit_code == 0
    saved = load_settings(environ)
    assert saved.imap_url == f"imaps://{imap}/INBOX" and quote(address) in saved.smtp_url


def test_the_doctor_names_a_stuck_item(run, world):
    world.rolled_game()
    note_fault(1, ValueError())
    result = run("doctor")
    assert result.exit_code == 1 and "Outgoing mail 1: It could not be written" in result.output
