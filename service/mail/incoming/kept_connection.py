"""The one IMAP connection that a worker keeps. Between uses it idles (RFC 2177), and new mail wakes the worker."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial

from flask import current_app

from service.base.runtime import Job, now, runtime
from service.delivery.inbox import mailbox_is_local, main_folder
from service.mail.incoming.imap import IMAP_ERRORS, Mailbox, SignInRefused, naming_trouble, sign_in

POLITE_PAUSE = timedelta(seconds=20)  # providers lock out a program that signs in every few seconds
AFTER_A_REFUSAL = timedelta(minutes=5)
REST_SECONDS = 0.5  # before it begins to idle, in case it is wanted again at once

_EXTENSION = "seapost.imap"


class KeptConnection:
    def __init__(self) -> None:
        self.has_news = False
        self._lock = threading.Lock()
        self._mailbox: Mailbox | None = None
        self._is_idling = False
        self._wanted = threading.Event()  # tells the listener of the last rest that it is over
        self._next_sign_in: datetime | None = None

    @property
    def is_ready(self) -> bool:
        """Whether it is open, or it would be polite to open it."""
        return bool(self._mailbox) or not self._next_sign_in or self._next_sign_in <= now() or mailbox_is_local()

    @contextmanager
    def using(self) -> Iterator[Mailbox]:
        """One thread at a time. If the connection fails in the block, the next use opens another."""
        with self._lock:
            self._wake()
            mailbox = self._mailbox = self._mailbox or self._sign_in()
            try:
                with naming_trouble():
                    try:
                        yield mailbox
                    except IMAP_ERRORS:
                        self._drop()
                        raise
            finally:
                self._rest()

    def close(self) -> None:
        with self._lock:
            self._wake()
            if self._mailbox:
                self._mailbox.sign_out()
            self._mailbox = None

    def _sign_in(self) -> Mailbox:
        self._next_sign_in = now() + POLITE_PAUSE
        try:
            return sign_in()
        except SignInRefused:
            self._next_sign_in = now() + AFTER_A_REFUSAL
            raise

    def _wake(self) -> None:
        """Servers and routers end a quiet connection now and then, which is no trouble worth naming."""
        self._wanted.set()
        try:
            if self._mailbox and self._is_idling:
                self._mailbox.stop_idling()
            elif self._mailbox and self._mailbox.speaks_within(0):
                self.has_news |= self._mailbox.has_new_mail()
        except IMAP_ERRORS:
            self._drop()
        self._is_idling = False

    def _drop(self) -> None:
        if self._mailbox:
            self._mailbox.hang_up()
        self._mailbox = None

    def _rest(self) -> None:
        self._wanted = threading.Event()
        if self._mailbox:
            arguments = (self._mailbox, main_folder(), self._wanted, partial(runtime().nudge, Job.IMAP))
            threading.Thread(target=self._listen, args=arguments, name="imap-idle", daemon=True).start()

    def _listen(self, mailbox: Mailbox, folder: str, wanted: threading.Event, wake_worker: Callable[[], None]) -> None:
        """Whatever the server says counts as news. What slips by is found by the next regular look."""
        if wanted.wait(REST_SECONDS):
            return
        with self._lock:
            if wanted.is_set() or not self._begin_to_idle(mailbox, folder):
                return
        while self._is_idling and not wanted.is_set() and not mailbox.speaks_within(1):
            pass
        if not wanted.is_set():
            self.has_news = True
            wake_worker()

    def _begin_to_idle(self, mailbox: Mailbox, folder: str) -> bool:
        """Returns whether there is news, or any can come."""
        with suppress(*IMAP_ERRORS):
            if not mailbox.can_idle:
                return False
            if mailbox.folder != folder:
                mailbox.open(folder)
            if not mailbox.has_new_mail():
                mailbox.start_idling()
                self._is_idling = True
            return True
        self._drop()
        return False


def kept_connection() -> KeptConnection:
    kept: KeptConnection = current_app.extensions.setdefault(_EXTENSION, KeptConnection())
    return kept
