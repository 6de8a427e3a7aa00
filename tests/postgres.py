"""A throw-away PostgreSQL server on loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.programs import eventually, free_port, require_program

# A commit still reaches the system before it is confirmed, so it outlives the server, though not the machine.
SETTINGS = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "shared_buffers=32MB"]


class Postgres:
    def __init__(self, folder):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = Path(require_program("initdb", *debian)).parent
        self.folder = folder
        self.port = free_port()
        self.server = None
        self._numbers = itertools.count()
        self._as_owner = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "postgres", "postgres")
            self._as_owner |= {"user": "postgres", "group": "postgres", "extra_groups": []}
        flags = ["--username=seapost", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([self.programs / "initdb", *flags, "data"], check=True, capture_output=True, **self._as_owner)

    def start(self):
        settings = [f"--{setting}" for setting in (*SETTINGS, f"port={self.port}")]
        with (self.folder / "log").open("a") as log:
            command = [self.programs / "postgres", "-D", "data", *settings]
            self.server = subprocess.Popen(command, stdout=log, stderr=log, **self._as_owner)
        eventually(self._answers, what="PostgreSQL")

    def stop(self):
        """At once and with no checkpoint, so that the next start has to recover as from a crash."""
        self.server.send_signal(signal.SIGQUIT)
        self.server.wait()

    def run(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def url(self, database):
        return f"postgresql://seapost@127.0.0.1:{self.port}/{database}"

    @contextmanager
    def database(self, like=None):
        """The URL of a new database: an empty one, or a copy of the one at `like`."""
        name = f"test_{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2] if like else 'template0'}")
        yield self.url(name)
        self.run(f"DROP DATABASE {name} WITH (FORCE)")

    def _answers(self):
        assert self.server.poll() is None, (self.folder / "log").read_text()
        try:
            self.run("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory() as folder:  # the postgres user cannot enter pytest's folders
        postgres = Postgres(Path(folder))
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.stop()
