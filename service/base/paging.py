"""One page of a long list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    next: int | None  # the cursor of the following page


def page_of(rows: Sequence[T], size: int, cursor: Callable[[T], int]) -> Page[T]:
    """From a query that asked for one row more than `size`."""
    return Page(rows[:size], cursor(rows[size - 1]) if len(rows) > size else None)
