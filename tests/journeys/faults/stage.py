"""Seapost's processes and the servers round them, and the ways in which each is made to fail."""

import signal
import time
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from aiosmtpd.controller import Controller
from redis import Redis

from tests.journeys.harness import Process
from tests.programs import free_port
from tests.world import Mail


class Delivered(NamedTuple):
    at: float
    mail: Mail


class MailServer:
    """Keeps every copy. An inbox shows only the first with each Message-ID, as Gmail's does."""

    def __init__(self):
        self.port = free_port()
        self.copies = defaultdict(list)
        self.inboxes = defaultdict(list)
        self._server = None

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = Mail(envelope.content)
        copies = self.copies[mail.message["Message-ID"]]
        copies.append(Delivered(time.monotonic(), mail))
        if len(copies) == 1:
            self.inboxes[mail.to].append(mail)
        return "250 OK"

    def start(self):
        self._server = Controller(self, "127.0.0.1", self.port, server_hostname="sink", ready_timeout=30)
        self._server.start()

    def stop(self):
        if self._server:
            self._server.loop.call_soon_threadsafe(self._server.server.close)
            self._server.stop()
            self._server = None


@dataclass
class Part:
    name: str
    port: int
    smtp_port: int
    process: Process | None = None


class Stage:
    def __init__(self, site, part_names, chance, postgres=None):
        self.site, self.chance, self.postgres = site, chance, postgres
        self.mail_server = MailServer()
        self.redis, self.redis_port = None, free_port()
        self.parts = [Part(name, free_port(), free_port()) for name in part_names]
        self.web_ports = [part.port for part in self.parts if part.name in ("web", "up")]
        self.smtp_ports = [part.smtp_port for part in self.parts if part.name in ("receiver", "up")]
        site.set(smtp_url=f"smtp://127.0.0.1:{self.mail_server.port}")

    def start(self):
        self.mail_server.start()
        if self.postgres:
            self.redis = self.site.start_redis(self.redis_port)
        self._start(self.parts)

    def _start(self, parts):
        for part in parts:
            flags = ["--port", str(part.port), "--smtp-port", str(part.smtp_port)]
            part.process = self.site.launch(*self.site.program, part.name, *flags)
        for part in parts:
            part.process.wait_for("Seapost is running")

    def expect_all_running(self):
        for part in self.parts:
            assert part.process.popen.poll() is None, f"a {part.name} ended by itself:\n{part.process.output}"

    @contextmanager
    def killed(self, name):
        part = self.chance.choice([part for part in self.parts if part.name == name])
        part.process.stop(signal.SIGKILL)
        yield
        self._start([part])

    @contextmanager
    def without_redis(self):
        """It saves nothing, so it comes back empty."""
        self.redis.stop(signal.SIGKILL)
        yield
        self.redis = self.site.start_redis(self.redis_port)

    @contextmanager
    def with_redis_frozen(self):
        self.redis.popen.send_signal(signal.SIGSTOP)
        yield
        self.redis.popen.send_signal(signal.SIGCONT)

    @contextmanager
    def with_redis_emptied(self):
        with Redis("127.0.0.1", self.redis_port) as redis:
            redis.flushall()
        yield

    @contextmanager
    def without_postgres(self):
        self.postgres.stop()
        try:
            yield
        finally:
            self.postgres.start()

    @contextmanager
    def without_mail_server(self):
        self.mail_server.stop()
        yield
        self.mail_server.start()
