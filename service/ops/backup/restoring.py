"""Restoring a backup: its tables are made as they were then, filled, and brought up to date, in one transaction."""

from pathlib import Path

from sqlalchemy import Connection, inspect, select, text

from service.accounts.models import User
from service.base.database import db, transactional
from service.base.errors import Conflict
from service.base.saved_settings import read_saved, save
from service.delivery.mail_types import Resend
from service.delivery.outbox import queue_mail
from service.games.models import Game, Player, Status
from service.ops.backup.archive import (
    Cover,
    batches_in,
    check_archive,
    from_a_newer_seapost,
    noticing_damage,
    private_file,
)
from service.ops.backup.rows import tables_in, write_rows
from service.ops.running_servers import expect_no_server
from service.ops.schema import changing_tables, known_revisions, revision_of, table_names_at, upgrade

SECRET_KEY_FILE = "secret-key"
DKIM_KEY_FILE = "dkim-key.pem"


def restore_database(path: Path, *, replace: bool = False) -> Cover:
    cover = check_archive(path)
    if cover.revision not in known_revisions():
        raise from_a_newer_seapost(path)
    expect_no_server()
    with changing_tables() as connection:
        _clear(connection, replace)
        upgrade(connection, cover.revision)
        tables = tables_in(connection, cover.revision)
        for table in reversed(tables.sorted_tables):
            if connection.execute(table.select().limit(1)).first():  # a revision put it in, and the backup has it too
                connection.execute(table.delete())
        with noticing_damage(path):
            write_rows(connection, tables, batches_in(path))
        upgrade(connection)
        if connection.dialect.name == "postgresql":
            connection.execute(text("ANALYZE"))  # or its first queries are planned for empty tables
    return cover


def _clear(connection: Connection, replace: bool) -> None:
    """A database with no account counts as empty, since merely starting Seapost leaves a few rows."""
    revision = revision_of(connection)
    if revision is None:
        if set(inspect(connection).get_table_names()) & set(table_names_at("head")):
            raise Conflict("not_ours", "The database holds another program's tables. Give Seapost one of its own.")
        return
    if revision not in known_revisions():
        raise Conflict("newer_database", "The database is from a newer Seapost. Restore into a new, empty one.")
    if not replace and connection.scalar(select(User.id).limit(1)) is not None:
        message = "The database is not empty, and is left as it is. Only `seapost restore --replace` overwrites one."
        raise Conflict("not_empty", message)
    if connection.dialect.name == "postgresql":
        connection.execute(text("SET LOCAL lock_timeout = '30s'"))
    tables_in(connection, revision).drop_all(connection)
    connection.execute(text("DROP TABLE alembic_version"))


def restore_home(cover: Cover, home: Path) -> None:
    """The secret key, and the saved settings that this home lacks."""
    with private_file(home / SECRET_KEY_FILE) as file:
        file.write(cover.secret_key.encode())
    present = read_saved(home)
    lacking = {name: value for name, value in cover.settings.items() if f"SEAPOST_{name.upper()}" not in present}
    if cover.dkim_key and "dkim_key_file" in lacking:
        with private_file(home / DKIM_KEY_FILE) as file:
            file.write(cover.dkim_key.encode("latin-1"))
        lacking["dkim_key_file"] = str(home / DKIM_KEY_FILE)
    if lacking:
        save(home, lacking)


@transactional
def resend_prompts() -> int:
    """Ask every awaited player again, as they may have answered since the backup. Returns how many there are."""
    awaited = select(Player.user_id, Player.game_id).join(Game).where(Game.status == Status.PLAYING)
    seats = db.session.execute(awaited.where(Player.deadline.is_not(None))).all()
    for user_id, game_id in seats:
        assert user_id is not None, "a bot has no deadline"
        queue_mail(Resend(), user_id, game_id)
    return len(seats)
