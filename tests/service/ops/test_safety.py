"""The settings are only read here. Nothing connects to the hosts that they name."""

import pytest

from service.base.settings import SettingsError, load_settings
from service.ops.safety import concerns
from tests.installations import seapost

PUBLIC = "no-such-host.org"


@pytest.fixture
def found(tmp_path):
    def concerns_of(beyond_loopback=False, **values):
        environ = {f"SEAPOST_{name.upper()}": value for name, value in ({"home": str(tmp_path)} | values).items()}
        found = concerns(load_settings(environ), beyond_loopback=beyond_loopback)
        return {concern.text.split()[0].removeprefix("SEAPOST_"): concern.is_grave for concern in found}

    return concerns_of


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"beyond_loopback": True},
        {"smtp_url": "smtp://127.0.0.1:2525", "inbound_secret": "s", "rate_limits": "off"},
        {"imap_url": "imap://ann:pass@localhost:1143/INBOX"},
        {"url": f"http://{PUBLIC}"},
        {"url": "http://pi.lan:8000", "beyond_loopback": True},
        {"url": f"https://{PUBLIC}", "trusted_proxies": "127.0.0.1"},
    ],
)
def test_a_trial_a_home_server_and_a_sound_site_start_without_a_word(found, values):
    assert found(**values) == {}


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"secret_key": "changeme"}, "SECRET_KEY"),
        ({"secret_key": "ab" * 32}, "SECRET_KEY"),
        ({"imap_url": f"imaps://ann:pass@{PUBLIC}"}, "IMAP_URL"),
        ({"smtp_url": f"smtps://ann:pass@{PUBLIC}"}, "ADDRESS"),
        ({"url": f"http://{PUBLIC}", "beyond_loopback": True}, "URL"),
        ({"url": f"http://{PUBLIC}", "trusted_proxies": "127.0.0.1"}, "URL"),
        ({"url": f"https://{PUBLIC}", "trusted_proxies": "0.0.0.0/0"}, "TRUSTED_PROXIES"),
    ],
)
def test_what_cannot_be_meant_is_refused(found, values, named):
    assert found(**values) == {named: True}


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"smtp_url": "smtp://mailpit:1025"}, "ADDRESS"),
        ({"smtp_url": f"smtp://ann:pass@{PUBLIC}", "address": "play@example.org"}, "SMTP_URL"),
        ({"url": "http://games.example.org", "beyond_loopback": True}, "URL"),
        ({"url": f"https://{PUBLIC}"}, "URL"),
        ({"rate_limits": "off", "beyond_loopback": True}, "RATE_LIMITS"),
        ({"inbound_secret": "s", "beyond_loopback": True}, "INBOUND_SECRET"),
    ],
)
def test_what_may_be_meant_gets_a_warning(found, values, named):
    assert found(**values) == {named: False}


def test_a_refusal_names_each_setting_and_touches_no_database(tmp_path):
    unsafe = {"SEAPOST_SECRET_KEY": "hunter2", "SEAPOST_TRUSTED_PROXIES": "::/0"}

    result = seapost(unsafe | {"SEAPOST_HOME": str(tmp_path)}, "web", "--port", 0)

    assert result.exit_code == 1
    assert all(name in result.stderr.partition("Error:")[2] for name in unsafe) and "hunter2" not in result.output
    assert not (tmp_path / "seapost.db").exists()


@pytest.mark.parametrize(
    ("name", "typed"), [("LOG_FORMAT", "xml"), ("LOG_LEVEL", "loud"), ("KEEP_DAYS", "0"), ("KEEP_DAYS", "1e9")]
)
def test_a_setting_that_makes_no_sense_is_named(tmp_path, name, typed):
    with pytest.raises(SettingsError, match=f"SEAPOST_{name} must"):
        load_settings({"SEAPOST_HOME": str(tmp_path), f"SEAPOST_{name}": typed})
