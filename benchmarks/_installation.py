"""Real Seapost processes of any checkout, and a mail server for them. They are reached only as users reach them."""

import os
import queue
import smtplib
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import requests
from aiosmtpd.controller import Controller

from tests.journeys.harness import Site, local_session
from tests.programs import free_port
from tests.world import Mail

PATIENCE = 180  # seconds

# `seapost user add` for many, in one process, since each start takes two seconds.
_ADD_USERS = """
import contextlib, sys
from service.cli import main
for arguments in sys.argv[1:]:
    sys.argv = ["seapost", "user", "add", *arguments.split()]
    with contextlib.suppress(SystemExit):
        main()
"""


class MailServer:
    """It sorts what it is given by game, with the time of arrival."""

    def __init__(self) -> None:
        self.by_game: dict[str, queue.Queue[tuple[float, Mail]]] = defaultdict(queue.Queue)

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:  # noqa: N802
        arrived_at, mail = time.perf_counter(), Mail(envelope.content)
        self.by_game[mail.message["X-Seapost-Game"]].put((arrived_at, mail))
        return "250 OK"


class Person:
    def __init__(self, site: Site, address: str, token: str) -> None:
        self.address, self._url, self._token = address, f"{site.url}/api/v1", token

    def ask(self, method: str, path: str, **body: Any) -> requests.Response:
        headers = {"Authorization": f"Bearer {self._token}"}
        with local_session() as session:
            return session.request(method, self._url + path, json=body or None, headers=headers, timeout=PATIENCE)

    def do(self, method: str, path: str, **body: Any) -> Any:
        answer = self.ask(method, path, **body)
        assert answer.ok, answer.text
        return answer.json() if answer.content else None


class Installation:
    def __init__(self, site: Site, mail_server: MailServer) -> None:
        self.site, self.mail_server = site, mail_server

    def add_people(self, names: Sequence[str], flags: str = "") -> list[Person]:
        addresses = [f"{name}@example.org" for name in names]
        command = [self.site.program[0], "-c", _ADD_USERS, *(f"{address} {flags}" for address in addresses)]
        done = subprocess.run(command, env=self.site.environ, cwd=self.site.folder, capture_output=True, text=True)
        tokens = [line for line in done.stdout.splitlines() if line.startswith("seapost_")]
        assert len(tokens) == len(addresses), done.stdout + done.stderr
        return [Person(self.site, *each) for each in zip(addresses, tokens, strict=True)]

    def next_mail(self, game_id: str) -> tuple[float, Mail]:
        return self.mail_server.by_game[game_id].get(timeout=PATIENCE)

    def reply(self, mail: Mail, commands: str | None = None) -> float:
        """By default with its first ready-made reply. Returns when that was accepted."""
        with smtplib.SMTP("127.0.0.1", self.site.smtp_port, "player", PATIENCE) as connection:
            connection.send_message(mail.answer(commands or mail.ready_made[0]))
            return time.perf_counter()


@contextmanager
def installation(checkout: Path | None = None) -> Iterator[Installation]:
    """Not yet started. Another checkout runs with the Python of its own `.venv`."""
    mail_server = MailServer()
    controller = Controller(mail_server, "127.0.0.1", free_port(), server_hostname="sink", ready_timeout=30)
    with ExitStack() as opened:
        site = Site(Path(opened.enter_context(tempfile.TemporaryDirectory())))
        controller.start()
        opened.callback(controller.stop)
        opened.callback(site.close)
        site.set(smtp_url=f"smtp://127.0.0.1:{controller.port}", rate_limits="off")
        site.environ["PYTHONPATH"] = str(checkout or Path(__file__).parent.parent)
        if checkout:
            site.program[0] = str(checkout / ".venv/bin/python")
            site.environ["PYTHONDONTWRITEBYTECODE"] = "1"
        yield Installation(site, mail_server)


def cpu_seconds(pid: int) -> float:
    """Of a process and its children, living or not. It needs Linux."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        children = [child for each in Path(f"/proc/{pid}/task").glob("*/children") for child in _numbers_in(each)]
    except (FileNotFoundError, ProcessLookupError):
        return 0
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def _numbers_in(path: Path) -> list[int]:
    try:
        return list(map(int, path.read_text().split()))
    except (FileNotFoundError, ProcessLookupError):
        return []  # its thread has ended
