"""Every name here is resolved by a stub, to a loopback server of the test's own."""

import socket
import ssl
import subprocess

import pytest

from service.delivery.webhooks.addresses import parse_webhook_url
from service.delivery.webhooks.posting import post
from tests.programs import require_program
from tests.service.delivery.webhooks.endpoint import answering

HOST = "bot.example.org"


def call(endpoint, scheme="http", host=HOST, allowed=None, resolve=lambda host: ["127.0.0.1"], **options):
    target = parse_webhook_url(f"{scheme}://{host}:{endpoint.port}/hook?key=1")
    return post(target, b"{}", {}, {(host, None)} if allowed is None else allowed, resolve=resolve, **options)


@pytest.mark.parametrize("address", ["127.0.0.1", "::ffff:127.0.0.1"])
def test_a_public_name_that_leads_to_loopback_is_not_called(endpoint, address):
    outcome = call(endpoint, allowed=set(), resolve=lambda host: [address])
    assert "not public" in str(outcome.fault) and not endpoint.calls


def test_a_name_is_looked_up_once_and_that_address_is_called(endpoint):
    answers = [["127.0.0.1"]]
    assert call(endpoint, resolve=lambda host: answers.pop()).status == 204
    [received] = endpoint.calls
    assert (received.path, received.headers["Host"]) == ("/hook?key=1", f"{HOST}:{endpoint.port}")


def test_a_name_that_is_not_found_is_said_to_be(endpoint):
    def resolve(host):
        raise socket.gaierror

    assert str(call(endpoint, resolve=resolve).fault) == f"The name {HOST} was not found."


def test_a_redirect_is_not_followed(endpoint, endpoints):
    elsewhere = endpoints()
    endpoint.answer = answering(307, Location=elsewhere.url)
    assert "no redirect" in str(call(endpoint).fault) and not elsewhere.calls


def test_no_proxy_is_used(endpoint, endpoints, monkeypatch):
    proxy = endpoints()
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.port}")
    assert call(endpoint).status == 204 and endpoint.calls and not proxy.calls


def test_an_answer_that_drips_is_cut_off(endpoint):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not endpoint.closing.wait(0.02):
            handler.wfile.write(b"z")

    endpoint.answer = drip
    assert str(call(endpoint, seconds=0.3).fault) == "No answer came within 0.3 seconds."


@pytest.mark.parametrize(("opening", "status"), [(b"HTTP/1.1 200 OK\r\n\r\n", 200), (b"HTTP/1.1 200 OK\r\nX: ", None)])
def test_an_answer_without_end_is_not_read(endpoint, opening, status):
    def flood(handler):
        handler.wfile.write(opening)
        while not endpoint.closing.is_set():
            handler.wfile.write(b"z" * 4096)

    endpoint.answer = flood
    outcome = call(endpoint)
    assert outcome.status == status and "seconds" not in str(outcome.fault)


def test_tls_needs_a_trusted_certificate_for_that_name(endpoints, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = f"req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={HOST}".split()
    files = ["-addext", f"subjectAltName=DNS:{HOST}", "-keyout", key, "-out", certificate]
    subprocess.run([require_program("openssl"), *request, *files], check=True, capture_output=True)
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(certificate, key)
    endpoint, trusting = endpoints(tls=serving), ssl.create_default_context(cafile=certificate)

    assert "not trusted" in str(call(endpoint, "https").fault)
    assert "not trusted" in str(call(endpoint, "https", host="other.example.org", tls=trusting).fault)
    assert not endpoint.calls
    assert call(endpoint, "https", tls=trusting).status == 204
