"""A real `seapost up`, idle and then passing turns on by mail: `python -m benchmarks.running`. It needs Linux."""

import os
import queue
import re
import smtplib
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path
from typing import Any

from aiosmtpd.controller import Controller

from benchmarks._stage import ADDRESSES
from tests.programs import eventually, free_port

IDLE_SECONDS = 30
REPLIES = 100
SEAPOST = [sys.executable, "-m", "service.cli"]


class Sink:
    """The mail server that Seapost hands its mail to."""

    def __init__(self) -> None:
        self.mails: queue.Queue[tuple[float, bytes]] = queue.Queue()

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:  # noqa: N802
        self.mails.put((time.perf_counter(), envelope.content))
        return "250 OK"


@contextmanager
def running(environ: dict[str, str], smtp_port: int) -> Iterator[int]:
    command = [*SEAPOST, "up", "--port", "0", "--smtp-port", str(smtp_port)]
    with subprocess.Popen(command, env=environ, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout and process.stdout.readline(), "seapost up did not start"
            yield process.pid
        finally:
            process.terminate()


def usage(pid: int) -> tuple[float, float]:
    """CPU seconds and resident megabytes of a process and its children."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    megabytes = int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child_seconds, child_megabytes in map(usage, map(int, children.read_text().split())):
            seconds, megabytes = seconds + child_seconds, megabytes + child_megabytes
    return seconds, megabytes


def pass_turns_on(sink: Sink, smtp_port: int) -> None:
    """Each mail is answered with its first ready-made reply."""
    waits, sizes, replied_at = [], [], None
    while len(waits) < REPLIES:
        arrived_at, raw = sink.mails.get(timeout=60)
        mail = message_from_bytes(raw, policy=policy.default)
        body = mail.get_body(("plain",))
        ready = re.search(r'^Reply "([^"]+)"', body.get_content(), re.MULTILINE) if body else None
        if mail["X-Seapost-Kind"] == "result":
            break
        if ready is None:
            continue
        if replied_at and arrived_at > replied_at:
            waits.append(arrived_at - replied_at)
        sizes.append(len(raw))
        reply = EmailMessage()
        reply["From"], reply["To"], reply["Message-ID"] = mail["To"], mail["Reply-To"], make_msgid(domain="example.org")
        reply.set_content(ready[1])
        with smtplib.SMTP("127.0.0.1", smtp_port, "localhost") as connection:
            connection.send_message(reply)
            replied_at = time.perf_counter()
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    print(f"From a reply's 250 to the next prompt: {slow:.2f} s at the 95th percentile (the mark is 1 s)")
    print(f"  a median of {median:.2f} s over {len(waits)} replies")
    print(f"The largest mail: {max(sizes) / 1000:.0f} KB (the mark is 150)")


def _has_reviews_to_do(home: Path) -> bool:
    with closing(sqlite3.connect(home / "seapost.db")) as database:
        return database.execute("SELECT 1 FROM reviews WHERE due_at IS NOT NULL").fetchone() is not None


def main() -> None:
    sink, sink_port, smtp_port = Sink(), free_port(), free_port()
    server = Controller(sink, "127.0.0.1", sink_port)
    server.start()
    with tempfile.TemporaryDirectory() as home:
        environ = {name: value for name, value in os.environ.items() if not name.startswith("SEAPOST_")}
        environ |= {"SEAPOST_HOME": home, "SEAPOST_SMTP_URL": f"smtp://127.0.0.1:{sink_port}"}
        with running(environ, smtp_port) as pid:
            subprocess.run(
                [*SEAPOST, "game", "new", "new-shores", *ADDRESSES], env=environ, check=True, capture_output=True
            )
            pass_turns_on(sink, smtp_port)
            time.sleep(3)
            eventually(lambda: not _has_reviews_to_do(Path(home)), 300, "the game's reviews")
            before, _ = usage(pid)
            time.sleep(IDLE_SECONDS)
            after, megabytes = usage(pid)
    server.stop()
    share = 100 * (after - before) / IDLE_SECONDS
    print(f"`seapost up`, idle after that: {megabytes:.0f} MB and {share:.1f}% of a core (the marks are 250 and 2)")


if __name__ == "__main__":
    main()
