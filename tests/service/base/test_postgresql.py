"""Connections to PostgreSQL."""

import time

import pytest
from sqlalchemy import create_engine, make_url, text

from service.base.postgresql import TRUSTED_SECONDS, look_after_connections


@pytest.fixture
def engine(postgres):
    with postgres.database() as url:
        engine = create_engine(make_url(url).set(drivername="postgresql+psycopg"))
        look_after_connections(engine, is_writing=lambda: False)
        yield engine
        engine.dispose()


def read(engine, statement, **values):
    """In a transaction of its own, which is rolled back."""
    with engine.connect() as connection:
        return connection.scalars(text(statement), values).all()


def test_a_statement_stays_prepared_over_many_reads(engine):
    for number in range(10):
        read(engine, "SELECT 1 + :number", number=number)
    assert "SELECT 1 + $1" in read(engine, "SELECT statement FROM pg_prepared_statements")


def test_a_rollback_takes_a_change_back(engine):
    with engine.connect() as connection:
        connection.execute(text("CREATE TABLE notes (id integer)"))
    assert read(engine, "SELECT to_regclass('notes')") == [None]


def test_a_connection_that_ended_while_idle_is_replaced(engine):
    with engine.connect() as other:
        [first] = read(engine, "SELECT pg_backend_pid()")
        other.execute(text("SELECT pg_terminate_backend(:pid, 5000)"), {"pid": first})
        time.sleep(TRUSTED_SECONDS)
        assert read(engine, "SELECT pg_backend_pid()") != [first]
