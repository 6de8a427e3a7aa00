"""Tests that share a database of PostgreSQL see nothing of one another."""

from contextlib import closing

import psycopg
import pytest

from tests.postgres import ReusedDatabase

SCHEMA = """
    CREATE TABLE version (number int);
    INSERT INTO version VALUES (1);
    CREATE TABLE notes (id serial PRIMARY KEY, text text);
"""


def run(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


@pytest.fixture
def database(postgres):
    with postgres.database() as original:
        run(original, SCHEMA)
        with closing(ReusedDatabase(postgres, like=original)) as database:
            yield database


@pytest.mark.parametrize(
    ("change", "is_copied_again"),
    [
        ("INSERT INTO notes (text) VALUES ('left')", False),
        ("UPDATE version SET number = 2", True),
        ("ALTER TABLE notes RENAME text TO words", True),
        ("ALTER TABLE notes ADD CHECK (text = '')", True),
        ("DROP TABLE notes", True),
    ],
)
def test_a_reset_undoes_whatever_a_test_did(database, change, is_copied_again):
    url = database.url
    run(url, change)
    database.reset()
    assert (database.url != url) == is_copied_again
    run(database.url, "INSERT INTO notes (text) VALUES ('new')")
    assert run(database.url, "SELECT id, text, number FROM notes, version") == [(1, "new", 1)]


def test_a_reset_ends_a_transaction_that_was_left_open(database):
    with closing(psycopg.connect(database.url)) as forgotten:
        forgotten.execute("INSERT INTO notes (text) VALUES ('left')")
        database.reset()
        with pytest.raises(psycopg.OperationalError):
            forgotten.commit()
    assert run(database.url, "SELECT * FROM notes") == []
