"""The backup file: gzip over lines of JSON. First comes the cover, then batches of rows, then `"end"`."""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, Any

from service.base.errors import Invalid
from service.ops.backup.rows import Batch

BACKUP_FORMAT = 1

_OPENING = b'{"seapost_backup":'
_END = "end"


@dataclass(frozen=True)
class Cover:
    revision: str  # of the tables
    taken_at: str
    secret_key: str = field(repr=False)
    settings: dict[str, str] = field(repr=False)  # those that were saved, by their names in the file
    dkim_key: str | None = field(repr=False)


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner may read it, and it takes the place of an older one only once it is whole and on the disk."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def write_archive(path: Path, cover: Cover, batches: Iterable[Batch]) -> None:
    with private_file(path) as file, gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as lines:
        lines.write(_line({"seapost_backup": BACKUP_FORMAT, **asdict(cover)}))
        for batch in batches:
            lines.write(_line(batch._asdict()))
        lines.write(_line(_END))


def _line(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def is_archive(path: Path) -> bool:
    try:
        with gzip.open(path) as lines:
            return lines.read(len(_OPENING)) == _OPENING
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def check_archive(path: Path) -> Cover:
    """Read all of it, since gzip's checksum comes last."""
    if not (path.stat().st_size and path.is_file() and is_archive(path)):
        raise Invalid("no_backup", f"{path} is not a Seapost backup, or its start is damaged.")
    with noticing_damage(path), gzip.open(path) as lines:
        values = json.loads(lines.readline())
        if values.pop("seapost_backup") > BACKUP_FORMAT:
            raise from_a_newer_seapost(path)
        for _ in batches_in(path):
            pass
        return Cover(**values)


def batches_in(path: Path) -> Iterator[Batch]:
    with gzip.open(path) as lines:
        lines.readline()
        while (values := json.loads(lines.readline())) != _END:
            yield Batch(**values)
        if lines.read(1):
            raise ValueError("it goes on past its end")


@contextmanager
def noticing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, TypeError, KeyError):
        raise Invalid("damaged_backup", f"{path} is damaged or cut short. Nothing was changed.") from None


def from_a_newer_seapost(path: Path) -> Invalid:
    return Invalid("newer_backup", f"{path} was written by a newer Seapost. Upgrade this one. Nothing was changed.")
