"""The rows of a database as plain JSON values, which are the same from SQLite and from PostgreSQL.

Tables are read from the database and not from the models, so this works at any revision.
"""

import base64
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    DateTime,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    cast,
    column,
    func,
    select,
    table,
)

from service.ops.schema import table_names_at

ROWS_IN_A_BATCH = 100
BYTES_IN_A_BATCH = 2**20


class Batch(NamedTuple):
    table: str
    columns: list[str]
    rows: list[list[Any]]


def tables_in(connection: Connection, revision: str) -> MetaData:
    """Seapost's own, should it share its database."""
    tables = MetaData()
    tables.reflect(connection, only=table_names_at(revision))
    return tables


def read_rows(connection: Connection, tables: MetaData) -> Iterator[Batch]:
    """A table comes after those that it refers to."""
    for source in tables.sorted_tables:
        # JSON travels as its text, which keeps NULL apart from null.
        wanted = select(*(cast(each, Text) if isinstance(each.type, JSON) else each for each in source.columns))
        wanted = wanted.order_by(*source.primary_key).execution_options(yield_per=ROWS_IN_A_BATCH)
        with connection.execute(wanted) as rows:
            for batch in _in_batches(list(map(_plain, row)) for row in rows):
                yield Batch(source.name, source.columns.keys(), batch)


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else value


def _in_batches(rows: Iterable[list[Any]]) -> Iterator[list[list[Any]]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(len(value) for value in row if isinstance(value, str))
        if len(batch) == ROWS_IN_A_BATCH or size > BYTES_IN_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def write_rows(connection: Connection, tables: MetaData, batches: Iterable[Batch]) -> None:
    for batch in batches:
        columns = [tables.tables[batch.table].columns[name] for name in batch.columns]
        untyped_json = [column(each.name, None if isinstance(each.type, JSON) else each.type) for each in columns]
        readers = {each.name: _reader_for(each) for each in columns}
        rows = [_read_row(readers, row) for row in batch.rows]
        connection.execute(table(batch.table, *untyped_json).insert(), rows)
    if connection.dialect.name == "postgresql":
        _count_on_from_the_last_id(connection, tables.sorted_tables)


def _read_row(readers: dict[str, Callable[[Any], Any]], row: list[Any]) -> dict[str, Any]:
    cells = zip(readers.items(), row, strict=True)
    return {name: None if value is None else read(value) for (name, read), value in cells}


def _reader_for(target: Column[Any]) -> Callable[[Any], Any]:
    if isinstance(target.type, LargeBinary):
        return base64.b64decode
    if isinstance(target.type, DateTime):
        return datetime.fromisoformat
    if isinstance(target.type, String):
        return lambda text: text.replace("\0", "\ufffd")  # SQLite would keep it, but PostgreSQL refuses it
    return lambda value: value


def _count_on_from_the_last_id(connection: Connection, tables: list[Table]) -> None:
    for each in tables:
        if (key := each.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(each.name, key.name)
            connection.execute(select(func.setval(sequence, func.max(key))))  # with no row, it does nothing
