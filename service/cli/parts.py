"""Starting some or all parts of the service in this process, and stopping them."""

import gc
import os
import signal
import threading
import time
from collections.abc import Set
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING

import click

from service.base.settings import LAST_URL_FILE, Settings
from service.cli.app_context import open_seapost
from service.cli.listening import Port, address_of, take_port
from service.ops.safety import expect_safe

if TYPE_CHECKING:
    from flask import Flask

DEFAULT_PORT = 8000
NEW_OBJECTS_BEFORE_COLLECTING = 10_000  # one request makes more than the usual 700
GRACE_SECONDS = 5  # for work under way; what is cut off is still in the database at the next start

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Component(StrEnum):
    WEB = "web"
    WORKER = "worker"
    SCHEDULER = "scheduler"
    RECEIVER = "receiver"


@dataclass(frozen=True)
class Flags:
    host: str
    port: int | None
    smtp_host: str | None
    smtp_port: int


def run_parts(parts: Set[Component], flags: Flags) -> None:
    """Returns after Ctrl-C or SIGTERM."""
    with suppress(KeyboardInterrupt), ExitStack() as running:
        for number in _STOP_SIGNALS:
            running.callback(signal.signal, number, signal.signal(number, _begin_to_stop))
        web = smtp = None
        if Component.WEB in parts:
            web = take_port(flags.host, DEFAULT_PORT if flags.port is None else flags.port, "--port")
        if Component.RECEIVER in parts:
            smtp = take_port(flags.smtp_host or flags.host, flags.smtp_port, "--smtp-port")
        if web and smtp and web.address == smtp.address:
            raise click.ClickException("--port and --smtp-port must differ.")
        address = web.address if web else address_of(flags.host, flags.port) if flags.port else None
        check = partial(expect_safe, beyond_loopback=not _all_on_loopback(web, smtp))
        app = running.enter_context(open_seapost(default_url=address and f"http://{address}", check=check))
        _start(running, app, parts, web, smtp)
        _tune_python()
        while True:
            time.sleep(1)  # a signal that another thread receives is handled only when this one wakes


def _tune_python() -> None:
    gc.freeze()  # what is loaded by now stays, so the collector need not look at it again
    gc.set_threshold(NEW_OBJECTS_BEFORE_COLLECTING)


def _all_on_loopback(*ports: Port | None) -> bool:
    return all(port.is_loopback for port in ports if port)


def _begin_to_stop(number: int, frame: object) -> None:
    for each in _STOP_SIGNALS:
        signal.signal(each, lambda *_: None)  # `make` passes on a signal that we have had already
    last_resort = threading.Timer(GRACE_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()
    raise KeyboardInterrupt


def _start(running: ExitStack, app: "Flask", parts: Set[Component], web: Port | None, smtp: Port | None) -> None:
    """The web comes last, so that /healthz answers only when all else runs."""
    from service.base.database import db
    from service.base.runtime import runtime, settings
    from service.cli.greeting import greet
    from service.cli.web_server import serving
    from service.mail.incoming.smtp_receiver import receiving
    from service.mail.mailbox.auth import open_mailbox
    from service.ops.running_servers import known_as_running
    from service.pictures.png import render_in_subprocess, stop_rendering
    from worker.nudges import nudging
    from worker.running import scheduling, working
    from worker.tasks import is_embedded

    running.enter_context(known_as_running())
    embedded = is_embedded(settings())
    reaches_a_worker = Component.WORKER in parts or not embedded
    if parts & {Component.WEB, Component.WORKER}:
        render_in_subprocess()
        running.callback(stop_rendering)
    if reaches_a_worker:
        running.enter_context(nudging(runtime()))
    if Component.WORKER in parts:
        running.enter_context(working(app))
    if (Component.WORKER if embedded else Component.SCHEDULER) in parts:
        running.enter_context(scheduling(settings()))
    if smtp:
        running.enter_context(receiving(app, smtp.bound))
    mailbox_path = None
    if web:
        _note_address(settings())
        if _all_on_loopback(web, smtp) and not (settings().smtp_url or settings().trusted_proxies):
            mailbox_path = open_mailbox(app)
        running.enter_context(serving(app, web.bound))
    greet(settings(), sorted(parts), web, smtp, mailbox_path, reaches_a_worker=reaches_a_worker)
    db.session.close()  # this thread only waits from now on


def _note_address(settings: Settings) -> None:
    # Moved into place once it is whole, since other commands may be reading it.
    draft = settings.home / f"{LAST_URL_FILE}.{os.getpid()}"
    draft.write_text(settings.url)
    draft.replace(settings.home / LAST_URL_FILE)
