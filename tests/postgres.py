"""A throw-away PostgreSQL server on loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg

from tests.programs import eventually, free_port, require_program

# A commit still reaches the system before it is confirmed, so it outlives the server, though not the machine.
SETTINGS = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "shared_buffers=32MB", "jit=off"]

# A row's xmin is the transaction that last wrote it, so every change of the schema changes this list.
# PostgreSQL's own objects have ids below 16384.
SCHEMA_ROWS = """
    SELECT oid, xmin::text FROM pg_class WHERE oid >= 16384
    UNION ALL SELECT attrelid, xmin::text FROM pg_attribute WHERE attrelid >= 16384
    UNION ALL SELECT oid, xmin::text FROM pg_constraint WHERE oid >= 16384
    UNION ALL SELECT oid, xmin::text FROM pg_trigger WHERE oid >= 16384
    UNION ALL SELECT oid, xmin::text FROM pg_proc WHERE oid >= 16384
"""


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


class ReusedDatabase:
    """A copy of a database for one test after another. Emptying it is far cheaper than copying again."""

    def __init__(self, postgres, like):
        self._postgres, self._like = postgres, like
        self._open = ExitStack()
        self._copy()

    def reset(self):
        """Back to what was copied. After a change that deleting rows would not undo, it is copied again."""
        self._run(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
        )
        if self._is_as_copied():
            self._run(";".join(f'DELETE FROM "{table}"' for table in self._empty_tables))
            self._run("SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'")
        else:
            self.close()
            self._copy()

    def close(self):
        self._open.close()

    def _copy(self):
        self.url = self._open.enter_context(self._postgres.database(self._like))
        self._run = self._open.enter_context(psycopg.connect(self.url, autocommit=True)).execute
        self._run("SET session_replication_role = replica")  # no foreign keys or triggers for this connection
        tables = [name for (name,) in self._run("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
        self._schema = set(self._run(SCHEMA_ROWS))
        self._filled = {table: rows for table in tables if (rows := self._rows_of(table))}
        self._empty_tables = [table for table in tables if table not in self._filled]

    def _is_as_copied(self):
        return set(self._run(SCHEMA_ROWS)) == self._schema and all(
            self._rows_of(table) == rows for table, rows in self._filled.items()
        )

    def _rows_of(self, table):
        return self._run(f'SELECT * FROM "{table}"').fetchall()


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory() as folder:  # the postgres user cannot enter pytest's folders
        postgres = Postgres(Path(folder))
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.stop()
