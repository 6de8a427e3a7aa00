"""Search and paging helpers for the moderators' lists."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, SQLColumnExpression, or_, select

from service.accounts.models import SecondAddress, User
from service.base.database import db
from service.base.errors import Invalid
from service.base.redaction import without_secrets
from service.base.wording import one_line
from service.games.models import Game

PAGE_SIZE = 25
MOST_NAMESAKES = 100
LONGEST_SEARCH = 320  # an address is no longer

Query = TypeVar("Query", bound=Select[*tuple[Any, ...]])


@dataclass(frozen=True)
class Named:
    """A person or a game, as a row refers to it."""

    id: int | str
    name: str


def people_named(ids: Iterable[int | None]) -> dict[int | None, Named]:
    rows = db.session.execute(select(User.id, User.name).where(User.id.in_(set(ids) - {None})))
    return {row.id: Named(*row) for row in rows}


def games_named(ids: Iterable[str | None]) -> dict[str | None, Named]:
    rows = db.session.execute(select(Game.id, Game.title).where(Game.id.in_(set(ids) - {None})))
    return {row.id: Named(*row) for row in rows}


def search_words(typed: str | None) -> str:
    """An address may be pasted as a mail program shows it: `Ann <ann@example.org>`."""
    if len(typed or "") > LONGEST_SEARCH:
        raise Invalid("bad_filter", f"A search has at most {LONGEST_SEARCH} characters.")
    words = one_line(typed or "")
    if "@" in words:
        return words.rpartition("<")[2].strip(">,; ").lower().removeprefix("mailto:")
    return words


def contains(column: SQLColumnExpression[str], words: str) -> ColumnElement[bool]:
    """In any case. SQLite folds only ASCII, so other words are tried as people write them."""
    spellings = {words} if words.isascii() else {words, words.lower(), words.upper(), words.title()}
    if db.engine.dialect.name == "sqlite":  # its LIKE needs no lower(), which would double the time
        return or_(*(column.contains(spelling, autoescape=True) for spelling in sorted(spellings)))
    return or_(*(column.icontains(spelling, autoescape=True) for spelling in sorted(spellings)))


def people_called(words: str) -> Select[Any]:
    """By a whole address, or by a part of a name. A search that fits many people takes the newest of them."""
    if "@" in words:
        second = select(SecondAddress.user_id).filter_by(email=words)
        return select(User.id).where(or_(User.email == words, User.id.in_(second)))
    return select(User.id).where(contains(User.name, words)).order_by(User.id.desc()).limit(MOST_NAMESAKES)


def shown_address(address: str) -> str:
    """Redact only an address with a +, the one place for a reply key. A long name would look like a key."""
    return without_secrets(address) if "+" in address else address


def newest_first(query: Query, key: SQLColumnExpression[int], cursor: int | None, size: int) -> Query:
    """One row more than a page, as `page_of` wants it."""
    return (query.where(key < cursor) if cursor else query).order_by(key.desc()).limit(size + 1)


def expect_one_of(value: str, known: Iterable[str], what: str) -> None:
    if value not in set(known):
        raise Invalid("bad_filter", f"The {what} is one of: {', '.join(known)}.")
