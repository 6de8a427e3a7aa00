"""These only read addresses. Nothing here opens a connection."""

from ipaddress import ip_address

import pytest

from service.base.errors import Invalid
from service.base.settings import SettingsError, load_settings
from service.delivery.webhooks.addresses import WebhookUrl, expect_open, is_public, parse_webhook_url

NOT_PUBLIC = """
    127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 198.18.0.1 203.0.113.1
    224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fec0::1 fd00::1 ff0e::1 2001:db8::1 ::ffff:127.0.0.1
    ::ffff:93.184.215.14 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1:: 2001::1
"""


def refusal_of(url, allowed=frozenset()):
    with pytest.raises(Invalid) as refused:
        expect_open(parse_webhook_url(url), allowed)
    return refused.value.code


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_global_is_refused(address):
    assert not is_public(ip_address(address))
    assert refusal_of(f"http://{f'[{address}]' if ':' in address else address}/") == "private_webhook_url"


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800:21f:cb07::1"])
def test_a_global_address_is_public(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize(
    "host",
    [
        "localhost",
        "LOCALHOST.",
        "a.localhost",
        "nas",
        "nas.local",
        "127.1",
        "2130706433",
        "0x7f.0.0.1",
        "１２７。0。0。1",
    ],
)
def test_other_spellings_of_a_private_host_are_refused(host):
    assert refusal_of(f"http://{host}/") == "private_webhook_url"


@pytest.mark.parametrize(
    "url",
    [
        *("", "example.org", "ftp://example.org", "http://", "http://[::1", "http://a..org", "http://example.org:0"),
        *("http://example.org:99999", "http://me:pw@example.org", "http://example.org/a\r\nX: y", "http://a.org\\b"),
        "http://example.org/" + "a" * 2000,
    ],
)
def test_a_url_that_cannot_be_posted_to_is_refused(url):
    assert refusal_of(url) == "bad_webhook_url"


def test_a_url_is_read_as_people_paste_it():
    target = parse_webhook_url("HTTPS://Bücher.Example.org/zug/ü?a=b%20c#top")
    assert target == WebhookUrl(True, "xn--bcher-kva.example.org", 443, "/zug/%C3%BC?a=b%20c")


@pytest.mark.parametrize(
    "typed",
    [
        "127.0.0.1,::1,bots.lan:9000",
        " 127.0.0.1 [::1]; Bots.LAN:9000, ",
        '"127.0.0.1, ::1, http://bots.lan:9000/"',
        "['127.0.0.1', '::1', 'bots.lan:9000']",
    ],
)
def test_the_operator_allows_hosts_on_one_port_or_on_any(tmp_path, typed):
    allowed = load_settings({"SEAPOST_HOME": str(tmp_path), "SEAPOST_WEBHOOK_ALLOW": typed}).webhook_allow
    assert allowed == {("127.0.0.1", None), ("::1", None), ("bots.lan", 9000)}
    for url in ("http://127.0.0.1:1", "http://[0::1]", "http://bots.lan:9000"):
        expect_open(parse_webhook_url(url), allowed)
    for url in ("http://127.0.0.2", "http://bots.lan:9001", "http://a.bots.lan:9000"):
        assert refusal_of(url, allowed) == "private_webhook_url"


@pytest.mark.parametrize("typed", ["*", "10.0.0.0/8", "bots.lan:http"])
def test_an_entry_that_is_no_host_is_named(tmp_path, typed):
    with pytest.raises(SettingsError, match="SEAPOST_WEBHOOK_ALLOW must list hosts"):
        load_settings({"SEAPOST_HOME": str(tmp_path), "SEAPOST_WEBHOOK_ALLOW": typed})
