"""Helpers for queries over large tables."""

from typing import Any

from sqlalchemy import ColumnElement, Select, SQLColumnExpression, func, select

from service.base.database import db

MOST_COUNTED = 1000


def unindexed(column: SQLColumnExpression[str]) -> ColumnElement[str]:
    """Keeps SQLite from walking this column's index when another filter is far narrower."""
    return column.concat("")


def count_of(query: Select[*tuple[Any, ...]]) -> int:
    """It stops at `MOST_COUNTED`, so a bad day does not slow the page that shows it."""
    return db.session.scalar(select(func.count()).select_from(query.limit(MOST_COUNTED).subquery())) or 0
