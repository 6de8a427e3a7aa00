"""Taking a backup. It only reads, so it holds up no move, and it leaves an older database at its revision."""

from pathlib import Path

from service.base.database import db
from service.base.errors import Conflict
from service.base.runtime import now, settings
from service.base.saved_settings import read_saved
from service.ops.backup.archive import Cover, is_archive, write_archive
from service.ops.backup.rows import read_rows, tables_in
from service.ops.schema import known_revisions, revision_of

_NOT_CARRIED = ("database_url", "secret_key")  # a restore chooses its database, and the key has a place of its own


def back_up(path: Path) -> None:
    """Raises OSError if the file cannot be written, and then leaves an earlier one as it was."""
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or is_archive(path))):
        raise Conflict("not_a_backup", f"{path} exists and is not a backup, so it is left alone. Name another file.")
    with db.engine.connect() as connection:  # like every reader, it sees one moment
        revision = revision_of(connection)
        if revision is None:
            raise Conflict("no_data", "There is no Seapost data here. Check SEAPOST_HOME and SEAPOST_DATABASE_URL.")
        if revision not in known_revisions():
            raise Conflict("newer_database", "The database is from a newer Seapost. Take the backup with that one.")
        write_archive(path.resolve(), _cover(revision), read_rows(connection, tables_in(connection, revision)))


def _cover(revision: str) -> Cover:
    saved = {name.removeprefix("SEAPOST_").lower(): value for name, value in read_saved(settings().home).items()}
    dkim_key = settings().dkim_key
    return Cover(
        revision=revision,
        taken_at=now().isoformat(timespec="seconds"),
        secret_key=settings().secret_key.decode(),
        settings={name: value for name, value in saved.items() if name not in _NOT_CARRIED},
        dkim_key=dkim_key.decode("latin-1") if dkim_key and "dkim_key_file" in saved else None,
    )
