"""Reading and changing a large table a little at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa

BATCH = 1000

Row = sa.Row[*tuple[Any, ...]]


def reflect(connection: sa.Connection, name: str) -> sa.Table:
    """The table as it is at this step of a revision."""
    return sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)


def batches(
    connection: sa.Connection, table: sa.Table, query: sa.Select[*tuple[Any, ...]], size: int = BATCH
) -> Iterator[Sequence[Row]]:
    """The query must select the table's primary key. Rows may be changed between batches."""
    key = list(table.primary_key)
    first = remaining = query.order_by(*key).limit(size)
    while rows := connection.execute(remaining).all():
        yield rows
        remaining = first.where(sa.tuple_(*key) > tuple(rows[-1]._mapping[column] for column in key))
