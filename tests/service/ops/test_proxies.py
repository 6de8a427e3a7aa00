import pytest
from flask import request

from service.base.settings import SettingsError, load_settings
from service.mail.mailbox.auth import open_mailbox
from tests.installations import opened

FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "games.example.org"}


@pytest.fixture
def behind(environ):
    with opened(environ | {"SEAPOST_TRUSTED_PROXIES": "127.0.0.1, 10.1.0.0/16"}) as app:
        app.add_url_rule("/who", view_func=lambda: [request.remote_addr, request.host_url])
        yield app


def seen(app, peer, chain):
    headers = FORWARDED | {"X-Forwarded-For": chain}
    return app.test_client().get("/who", headers=headers, environ_base={"REMOTE_ADDR": peer}).json


@pytest.mark.parametrize(
    ("peer", "chain", "client"),
    [
        ("127.0.0.1", "203.0.113.7", "203.0.113.7"),
        ("::ffff:127.0.0.1", "203.0.113.7:4711", "203.0.113.7"),
        ("127.0.0.1", "[2001:DB8::1]:4711", "2001:db8::1"),
        ("127.0.0.1", "127.0.0.1, 203.0.113.7,10.1.2.3", "203.0.113.7"),
        ("10.1.2.3", "203.0.113.7, unknown", "10.1.2.3"),
    ],
)
def test_the_client_is_the_last_address_that_is_no_trusted_proxy(behind, peer, chain, client):
    assert seen(behind, peer, chain) == [client, "https://games.example.org/"]


def test_forwarded_headers_from_anyone_else_are_ignored(behind):
    assert seen(behind, "10.2.0.1", "203.0.113.7") == ["10.2.0.1", "http://localhost/"]


@pytest.mark.parametrize("header", ["X-Forwarded-For", "X-Forwarded-Proto", "Forwarded", "X-Real-IP", "Via"])
def test_the_mailbox_does_not_open_through_a_proxy_that_no_setting_names(app, header):
    link = open_mailbox(app)

    assert app.test_client().get(link).status_code == 303
    assert app.test_client().get(link, headers={header: "127.0.0.1"}).status_code == 404


def test_the_mailbox_is_off_while_a_proxy_is_trusted(behind):
    assert behind.test_client().get(open_mailbox(behind)).status_code == 404


@pytest.mark.parametrize("typed", ["127.0.0.1 ::1", " 127.0.0.1/32;[::1], ", "['127.0.0.1', '::1']", "LocalHost"])
def test_proxies_may_be_listed_as_people_write_them(environ, typed):
    trusted = load_settings(environ | {"SEAPOST_TRUSTED_PROXIES": typed}).trusted_proxies

    assert list(map(str, trusted)) == ["127.0.0.1/32", "::1/128"]


def test_a_proxy_must_be_an_address_or_a_range(environ):
    with pytest.raises(SettingsError, match=r"SEAPOST_TRUSTED_PROXIES .*'nginx'"):
        load_settings(environ | {"SEAPOST_TRUSTED_PROXIES": "nginx"})
