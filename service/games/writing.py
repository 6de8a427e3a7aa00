"""Writing the rows that every move changes, with plain statements.

A flush would send the same ones, but working out their order takes it longer than the rules take to play the move.
"""

from collections.abc import Callable, Sequence
from functools import cache

from sqlalchemy import Update, bindparam, insert, update
from sqlalchemy.orm.attributes import instance_state

from service.base.database import Model, db
from service.games.models import Game, LogEntry, Player

entry_listeners: set[Callable[[Sequence[LogEntry]], None]] = set()  # each is shown what is added to a log

_LOG = Model.metadata.tables[LogEntry.__tablename__]
_ADD_ENTRY = insert(_LOG)
_ENTRY_COLUMNS = _LOG.columns.keys()


def write_changes(row: Game | Player) -> None:
    """A new row is left to the next flush, and so is one whose relationships have changed."""
    state = instance_state(row)
    earlier = state.committed_state  # the former value of each attribute that was assigned to
    if not (earlier and state.persistent) or any(name in state.mapper.relationships for name in earlier):
        return
    if db.session().in_nested_transaction():
        return  # going back to a savepoint restores only the objects that a flush wrote
    if changes := {name: getattr(row, name) for name in earlier if getattr(row, name) != earlier[name]}:
        db.session.connection().execute(_update_of(row.__tablename__), {"row_id": row.id, **changes})
    state._commit_all(state.dict, db.session.identity_map)  # as a flush ends; no public call marks a row as clean


@cache
def _update_of(table_name: str) -> Update:
    table = Model.metadata.tables[table_name]
    return update(table).where(table.c.id == bindparam("row_id"))


def write_entries(entries: Sequence[LogEntry]) -> None:
    """They do not join the session, so a later change to one of these objects is not stored."""
    rows = [{name: vars(entry).get(name) for name in _ENTRY_COLUMNS} for entry in entries]
    db.session.connection().execute(_ADD_ENTRY, rows)
    for listener in entry_listeners:
        listener(entries)
