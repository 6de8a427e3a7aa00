"""One POST to a webhook's server.

It is built on `http.client`, which knows no proxy and no redirect and takes a socket that is already connected. So
the name is looked up once, and the address that was checked is the one that is called.
"""

import http.client
import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache

from rules.state.message import Message
from service.delivery.webhooks.addresses import Allowed, WebhookUrl, is_public

SECONDS = 10.0  # for the whole request, however slowly the server answers

Resolver = Callable[[str], Sequence[str]]


@dataclass(frozen=True)
class PostResult:
    status: int | None = None
    fault: Message | None = None
    retry_after: int = 0


def look_up(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def post(
    target: WebhookUrl,
    body: bytes,
    headers: Mapping[str, str],
    allowed: Allowed,
    *,
    resolve: Resolver = look_up,
    seconds: float = SECONDS,
    tls: ssl.SSLContext | None = None,
) -> PostResult:
    deadline = time.monotonic() + seconds
    too_slow = PostResult(fault=Message("No answer came within {seconds:g} seconds.", seconds=seconds))
    try:
        addresses = resolve(target.host)
        if not (target.is_among(allowed) or all(is_public(ipaddress.ip_address(each)) for each in addresses)):
            fault = Message("{host} leads to an address that is not public, so it was not called.", host=target.host)
            return PostResult(fault=fault)
        with _connect(addresses, target.port, deadline) as sock, _cut_at(deadline, sock):
            outcome = _exchange(sock, target, body, headers, tls)
    except socket.gaierror:
        outcome = PostResult(fault=Message("The name {host} was not found.", host=target.host))
    except ssl.SSLCertVerificationError as error:
        outcome = PostResult(fault=Message("Its certificate is not trusted: {cause}.", cause=error.verify_message))
    except ssl.SSLError:
        outcome = PostResult(fault=Message("The TLS connection failed."))
    except OSError as error:
        closed = Message("The connection failed: it was closed with no answer.")
        fault = Message("The connection failed: {cause}.", cause=error.strerror) if error.strerror else closed
        outcome = PostResult(fault=fault)
    except (http.client.HTTPException, ValueError):
        outcome = PostResult(fault=Message("The answer was not sound HTTP, or its headers were too large."))
    return outcome if time.monotonic() < deadline else too_slow


def _connect(addresses: Sequence[str], port: int, deadline: float) -> socket.socket:
    """Each address gets a share of the time, so that a dead IPv6 address leaves some for IPv4."""
    *first, last = addresses[:4]
    for address in first:
        with suppress(OSError):
            return socket.create_connection((address, port), _left_until(deadline) / 3)
    return socket.create_connection((last, port), _left_until(deadline))


def _left_until(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return left


@contextmanager
def _cut_at(deadline: float, sock: socket.socket) -> Iterator[None]:
    """A socket's own timeout starts afresh with every byte."""
    sock.settimeout(_left_until(deadline))
    with sock.dup() as handle:  # TLS takes the socket itself over

        def cut() -> None:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(_left_until(deadline), cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _exchange(
    sock: socket.socket, target: WebhookUrl, body: bytes, headers: Mapping[str, str], tls: ssl.SSLContext | None
) -> PostResult:
    """The answer's body is never read, and `http.client` bounds its headers."""
    with closing(http.client.HTTPConnection(target.host, target.port)) as connection:
        connection.sock = sock
        if target.is_secure:
            connection.default_port = http.client.HTTPS_PORT
            connection.sock = (tls or _system_trust()).wrap_socket(sock, server_hostname=target.host)
        connection.request("POST", target.path, body, {**headers, "Connection": "close"})
        with connection.getresponse() as answer:
            return _outcome_of(answer.status, answer.getheader("Retry-After", ""))


def _outcome_of(status: int, retry_after: str) -> PostResult:
    if 200 <= status < 300:
        return PostResult(status)
    fault = Message("It answered {status}.", status=status)
    if 300 <= status < 400:
        fault = Message("It answered {status}, and Seapost follows no redirect.", status=status)
    return PostResult(status, fault, int(retry_after[:9]) if retry_after.isdecimal() else 0)


@cache
def _system_trust() -> ssl.SSLContext:
    return ssl.create_default_context()
