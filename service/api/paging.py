"""Pages of a list that is short enough to be read whole."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from service.base.paging import Page, page_of

T = TypeVar("T")


def page_by_id(rows: Sequence[T], after: int, limit: int, id_of: Callable[[T], int]) -> Page[T]:
    return page_of([row for row in rows if id_of(row) > after], limit, id_of)


def page_by_place(rows: Sequence[T], after: int, limit: int) -> Page[T]:
    return page_of(rows[after:], limit, lambda _: after + limit)
