"""Real `seapost` processes, a real mail server for them to send to, and a Redis."""

import os
import queue
import re
import signal
import smtplib
import subprocess
import sys
from contextlib import suppress

import requests
from aiosmtpd.controller import Controller

from tests.installations import seapost
from tests.programs import eventually, free_port, require_program
from tests.world import Mail

PATIENCE = 60  # seconds; only a failing test waits so long


class Sink:
    """A mail server that keeps what it is given."""

    def __init__(self):
        self.mails = queue.Queue()
        self.server = Controller(self, hostname="127.0.0.1", port=free_port(), server_hostname="sink", ready_timeout=30)
        self.url = f"smtp://127.0.0.1:{self.server.port}"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mails.put(envelope.content)
        return "250 OK"

    def next_mail(self, kind=None):
        while True:
            mail = Mail(self.mails.get(timeout=PATIENCE))
            if kind in (None, mail.kind):
                return mail


class Process:
    def __init__(self, command, log, **options):
        self.log = log
        with log.open("w") as output:
            self.popen = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)

    @property
    def output(self):
        return self.log.read_text()

    def wait_for(self, pattern):
        def printed():
            assert self.popen.poll() is None, self.output
            return re.search(pattern, self.output)

        return eventually(printed, PATIENCE, pattern)

    def stop(self, number=signal.SIGTERM):
        """Signal the whole group, as a terminal or a supervisor does. Returns the exit code."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.popen.pid, number)
        return self.popen.wait(PATIENCE)


class Site:
    """One installation, with a home and ports of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.program = [sys.executable, "-m", "service.cli"]
        self.port, self.smtp_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environ = {name: value for name, value in os.environ.items() if not name.startswith("SEAPOST_")}
        self.processes = []
        self.set(home=folder / "home")

    def set(self, **settings):
        self.environ |= {f"SEAPOST_{name.upper()}": str(value) for name, value in settings.items()}

    def launch(self, *command):
        process = Process(command, self.folder / f"{len(self.processes)}.log", env=self.environ, cwd=self.folder)
        self.processes.append(process)
        return process

    def start(self, *parts):
        flags = ["--port", str(self.port), "--smtp-port", str(self.smtp_port)]
        started = [self.launch(*self.program, part, *flags) for part in parts]
        for process in started:
            process.wait_for("Seapost is running")
        return started

    def start_redis(self, port):
        program = require_program("redis-server")
        redis = self.launch(program, "--bind", "127.0.0.1", "--port", str(port), "--save", "")
        redis.wait_for("Ready to accept connections")
        self.set(broker_url=f"redis://127.0.0.1:{port}/0")
        return redis

    def run(self, *arguments):
        """Run a command to its end, and return its last line."""
        done = subprocess.run(
            [*self.program, *arguments], env=self.environ, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.splitlines()[-1]

    def prepare(self, *arguments):
        """As `run`, but in the test's process, which saves two seconds. For a command that only sets the scene."""
        done = seapost(dict.fromkeys(os.environ) | self.environ, *arguments)
        assert done.exit_code == 0, done.output
        return done.stdout.splitlines()[-1]

    def client(self, email):
        return Client(self.url, self.prepare("user", "add", email))

    def send(self, message):
        with smtplib.SMTP("127.0.0.1", self.smtp_port, local_hostname="player", timeout=PATIENCE) as server:
            server.send_message(message)

    def close(self):
        for process in self.processes:
            if process.popen.poll() is None:
                process.stop(signal.SIGKILL)


class Client:
    def __init__(self, url, token):
        self.url = f"{url}/api/v1"
        self.session = local_session()
        self.session.headers["Authorization"] = f"Bearer {token}"

    def get(self, path):
        return self._answer(self.session.get(self.url + path, timeout=PATIENCE))

    def post(self, path, **body):
        return self._answer(self.session.post(self.url + path, json=body, timeout=PATIENCE))

    def _answer(self, response):
        assert response.ok, response.text
        return response.json()


def local_session():
    session = requests.Session()
    session.trust_env = False  # no proxy
    return session
