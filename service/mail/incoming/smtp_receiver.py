"""The SMTP server that takes replies. It accepts mail for Seapost's own address only, so it cannot relay."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from aiosmtpd.smtp import SMTP, Envelope, Session, syntax
from flask import Flask

from service.base.addresses import tag_of
from service.base.runtime import settings
from service.base.settings import MAX_MAIL_BYTES
from service.mail.incoming.receive import store_mail

MAX_RECIPIENTS = 10

_END_OF_MAIL = b"\r\n.\r\n"

log = logging.getLogger(__name__)


class SmtpHandler:
    """Decides which recipients are taken, and stores their mail."""

    def __init__(self, app: Flask) -> None:
        self._app = app

    async def handle_RCPT(  # noqa: N802 (aiosmtpd's name)
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        with self._app.app_context():
            if tag_of(address) is None:
                return f"550 5.7.1 This server takes mail for {settings().address} only, and relays none"
        if len(envelope.rcpt_tos) >= MAX_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def take(self, raw: bytes, envelope: Envelope) -> str:
        try:
            await asyncio.to_thread(self._store, raw, envelope)
        except Exception:
            log.exception("A mail could not be stored; its sender is asked to try again")
            return "451 4.3.0 The mail could not be stored; try again later"
        return "250 2.0.0 Stored"

    def _store(self, raw: bytes, envelope: Envelope) -> None:
        with self._app.app_context():
            for recipient in envelope.rcpt_tos:
                store_mail(raw, envelope.mail_from, recipient, way_in="smtp")


class BlockReadingSmtp(SMTP):
    """Reads a mail in blocks. aiosmtpd reads it by lines, which refuses long ones and is slow with many short ones."""

    event_handler: SmtpHandler

    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:  # noqa: N802 (aiosmtpd's name)
        assert self.envelope is not None
        if arg or not self.envelope.rcpt_tos:
            await super().smtp_DATA(arg)  # names the mistake
            return
        await self.push("354 End data with <CR><LF>.<CR><LF>")
        raw = await self._read_mail()
        if raw is None:
            status = f"552 5.3.4 A mail may have at most {MAX_MAIL_BYTES // 2**20} MB"
        else:
            status = await self.event_handler.take(raw, self.envelope)
        self._set_post_data_state()  # type: ignore[no-untyped-call]
        await self.push(status)

    async def _read_mail(self) -> bytes | None:
        """None if it is too large. It is read to its end all the same, or the sender would not hear why."""
        data = bytearray(b"\r\n")  # so that the first line starts like any other
        too_large = False
        searched = 0
        while (end := data.find(_END_OF_MAIL, searched)) < 0:
            if len(data) > MAX_MAIL_BYTES + len(_END_OF_MAIL):
                too_large = True
                del data[: -len(_END_OF_MAIL)]
            searched = max(0, len(data) - len(_END_OF_MAIL))
            block = await self._reader.read(MAX_MAIL_BYTES)  # all that has come
            if not block:
                raise ConnectionResetError
            data += block
        self._reader.feed_data(bytes(data[end + len(_END_OF_MAIL) :]))  # commands that were sent ahead
        if too_large or end > MAX_MAIL_BYTES:
            return None
        return bytes(data[: end + 2].replace(b"\r\n.", b"\r\n")[2:])


@contextmanager
def receiving(app: Flask, bound: socket.socket) -> Iterator[None]:
    """Take mail on a bound socket, from when the block starts until it ends."""
    with app.app_context():
        domain = settings().domain
    handler = SmtpHandler(app)

    def converse() -> BlockReadingSmtp:
        return BlockReadingSmtp(
            handler, hostname=domain, ident="Seapost", data_size_limit=MAX_MAIL_BYTES, enable_SMTPUTF8=True
        )

    stopping = asyncio.Event()

    async def serve() -> None:
        server = await loop.create_server(converse, sock=bound)
        await stopping.wait()
        server.close()

    def run() -> None:
        # As it closes, the runner ends open conversations and waits for mail that is being stored.
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    bound.listen()
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=run, name="receiver", daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(stopping.set)
        thread.join()
