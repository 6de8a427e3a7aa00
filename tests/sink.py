"""A real SMTP server, which can be stopped, can speak TLS, and can turn senders and addresses away."""

import asyncio
import ssl
import subprocess

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.programs import free_port, require_program
from tests.world import Mail

PASSWORD = "p@ss/word:1"


def openssl(*arguments, data=None):
    command = [require_program("openssl"), *map(str, arguments)]
    return subprocess.run(command, input=data, capture_output=True, check=False)


def certificate_for(name, folder):
    """A server's context, and the file by which a client can trust it."""
    key, certificate = folder / "tls.key", folder / "tls.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
    openssl(*request.split(), "-addext", f"subjectAltName={name}", "-keyout", key, "-out", certificate)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, certificate


class Sink:
    def __init__(self):
        self.port = free_port()
        self.mails = []
        self.senders = []
        self.passwords = []
        self.answers = {}  # at RCPT, by address
        self.hangs_up_on = None
        self.stalls_at = set()  # addresses whose RCPT gets no answer while they are in here
        self.stalled = []
        self.dot_seconds = 0  # between keeping a mail and saying so
        self.peers = set()
        self.most_connections = None
        self.greeted = []
        self.turned_away = 0
        self.refuses_tags_at = None
        self.controller = None

    def start(self, **options):
        self.controller = Controller(
            self, "127.0.0.1", self.port, authenticator=self._sign_in, auth_require_tls=False, **options
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    def to(self, address):
        return [mail for mail in self.mails if mail.to == address]

    def _sign_in(self, server, session, envelope, mechanism, login):
        given = login.password.decode()
        self.passwords.append(given)
        return AuthResult(success=True) if given == PASSWORD else AuthResult(False, False, f"535 5.7.8 Not {given}")

    def _refusal(self, step, sender):
        return "553 5.7.1 Not your address" if self.refuses_tags_at == step and "+" in sender else None

    async def handle_EHLO(self, server, session, envelope, hostname, responses):  # noqa: N802
        others = [each for each in self.greeted if each.transport and each is not server]
        if self.most_connections and len(others) >= self.most_connections:
            self.turned_away += 1
            return ["421 4.7.0 Too many connections"]
        session.host_name = hostname
        self.greeted.append(server)
        return responses

    async def handle_HELO(self, server, session, envelope, hostname):  # noqa: N802
        return (await self.handle_EHLO(server, session, envelope, hostname, ["250 OK"]))[0]

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if refusal := self._refusal("MAIL", address):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.peers.add(session.peer)
        if address in self.stalls_at:
            self.stalled.append(address)
        while address in self.stalls_at:
            await asyncio.sleep(0.01)
        if address == self.hangs_up_on:
            server.transport.close()
        envelope.rcpt_tos.append(address)
        return self._refusal("RCPT", envelope.mail_from) or self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if refusal := self._refusal("DATA", envelope.mail_from):
            return refusal
        self.keep(envelope)
        await asyncio.sleep(self.dot_seconds)
        return "250 OK"

    def keep(self, envelope):
        self.mails.append(Mail(envelope.content))
        self.senders.append(envelope.mail_from)
