"""The SMTP server that takes replies. It accepts mail for Seapost's own address only, so it cannot relay."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from aiosmtpd.smtp import SMTP, Envelope, Session, syntax
from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from service.base.addresses import is_postmaster, tag_of
from service.base.database import transactional
from service.base.heartbeats import RECEIVER, SCHEDULER_HEARTBEAT_SECONDS, beat
from service.base.outages import DiskFull
from service.base.runtime import settings
from service.base.settings import MAX_MAIL_BYTES
from service.mail.incoming.receive import LARGE_BYTES, room_for, store_mail

MAX_RECIPIENTS = 10
BLOCK_BYTES = 512 * 1024  # a longer mail waits in a temporary file

_END_OF_MAIL = b"\r\n.\r\n"

log = logging.getLogger(__name__)


class SmtpHandler:
    """Decides which recipients are taken, and stores their mail."""

    def __init__(self, app: Flask, for_large_mail: Executor) -> None:
        self._app = app
        self._for_large_mail = for_large_mail

    async def handle_RCPT(  # noqa: N802 (aiosmtpd's name)
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        with self._app.app_context():
            if tag_of(address) is None and not is_postmaster(address):
                return f"550 5.7.1 This server takes mail for {settings().address} only, and relays none"
        if len(envelope.rcpt_tos) >= MAX_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def take(self, spool: IO[bytes], envelope: Envelope) -> str:
        try:
            # Large mails wait for a thread of their own, so that they take none from the others.
            threads = self._for_large_mail if spool.tell() > LARGE_BYTES else None
            await asyncio.get_running_loop().run_in_executor(threads, self._store, spool, envelope)
        except Exception:
            log.exception("A mail could not be stored; its sender is asked to try again")
            return "451 4.3.0 The mail could not be stored; try again later"
        return "250 2.0.0 Stored"

    def _store(self, spool: IO[bytes], envelope: Envelope) -> None:
        with room_for(spool.tell()), self._app.app_context():
            spool.seek(0)
            raw = spool.read().replace(b"\r\n.", b"\r\n").removeprefix(b".")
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
        with SpooledTemporaryFile(BLOCK_BYTES) as spool:
            if await self._read_mail(spool):
                status = await self.event_handler.take(spool, self.envelope)
            else:
                status = f"552 5.3.4 A mail may have at most {MAX_MAIL_BYTES // 2**20} MB"
        self._set_post_data_state()  # type: ignore[no-untyped-call]
        await self.push(status)

    async def _read_mail(self, spool: IO[bytes]) -> bool:
        """False if it is too large. It is read to its end all the same, or the sender would not hear why."""
        data, skip = b"\r\n", 2  # so that the first line starts like any other
        while (end := data.find(_END_OF_MAIL)) < 0:
            if (settled := len(data) - len(_END_OF_MAIL)) > skip:
                if spool.tell() <= MAX_MAIL_BYTES:
                    spool.write(data[skip:settled])
                data, skip = data[settled:], 0
            block = await self._reader.read(BLOCK_BYTES)
            if not block:
                raise ConnectionResetError
            data += block
        spool.write(data[skip : end + 2])
        self._reader.feed_data(data[end + len(_END_OF_MAIL) :])  # commands that were sent ahead
        return spool.tell() <= MAX_MAIL_BYTES


def _leave_heartbeat(app: Flask) -> None:
    try:
        with app.app_context():
            transactional(beat)(RECEIVER)
    except (SQLAlchemyError, DiskFull) as error:
        log.warning("The receiver goes on, but could not leave its heartbeat: %s", error)


@contextmanager
def receiving(app: Flask, bound: socket.socket) -> Iterator[None]:
    """Take mail on a bound socket, from when the block starts until it ends."""
    with app.app_context():
        domain = settings().domain
    for_large_mail = ThreadPoolExecutor(1, thread_name_prefix="large-mail")
    handler = SmtpHandler(app, for_large_mail)

    def converse() -> BlockReadingSmtp:
        return BlockReadingSmtp(
            handler, hostname=domain, ident="Seapost", data_size_limit=MAX_MAIL_BYTES, enable_SMTPUTF8=True
        )

    stopping = asyncio.Event()

    async def serve() -> None:
        server = await loop.create_server(converse, sock=bound)
        while not stopping.is_set():
            await asyncio.to_thread(_leave_heartbeat, app)
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), SCHEDULER_HEARTBEAT_SECONDS)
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
        for_large_mail.shutdown()
