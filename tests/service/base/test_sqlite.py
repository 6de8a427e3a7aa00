"""Connections to SQLite."""

import sqlite3
import threading
from contextlib import closing

from flask import Flask
from sqlalchemy import text

from service.base.database import connect_database, connected, db


def test_a_new_file_opens_although_another_part_is_writing_to_it(tmp_path):
    app = Flask("parts")
    connect_database(app, f"sqlite:///{tmp_path / 'new.db'}")
    with closing(sqlite3.connect(tmp_path / "new.db", isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        finishing = threading.Timer(0.3, other.rollback)
        finishing.start()
        try:
            with connected(app):
                assert db.session.scalar(text("PRAGMA journal_mode")) == "wal"
        finally:
            finishing.join()
