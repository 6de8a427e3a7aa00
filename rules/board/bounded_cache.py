"""Caches that are bounded by the size of what they hold, since one map can be twenty times as large as another."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Generic, ParamSpec, TypeVar

MB = 2**20
BYTES_OF_A_HEX = 7000  # with its corners and edges, in a grid and the boards on it

P = ParamSpec("P")
T = TypeVar("T")


class BoundedCache(Generic[T]):
    """Keeps the values that were used last. Their sizes are estimates, in bytes."""

    def __init__(self, most_bytes: int) -> None:
        self.size = 0
        self._most_bytes = most_bytes
        self._kept: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T], size_of: Callable[[T], int]) -> T:
        with self._lock:
            if found := self._kept.get(key):
                self._kept.move_to_end(key)
                return found[0]
        value = make()  # outside the lock, so that a slow one holds up no other thread
        size = size_of(value)
        with self._lock:
            if key not in self._kept:
                self._kept[key] = value, size
                self.size += size
            while self.size > self._most_bytes and len(self._kept) > 1:
                _, (_, freed) = self._kept.popitem(last=False)
                self.size -= freed
        return value


def bounded_cache(most_bytes: int, size_of: Callable[..., int]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`size_of` gets a result and then the positional arguments, and counts whatever those keep alive."""

    def decorate(work: Callable[P, T]) -> Callable[P, T]:
        cache = BoundedCache[T](most_bytes)

        @wraps(work)
        def cached(*args: P.args, **kwargs: P.kwargs) -> T:
            return cache.get((args, *kwargs.items()), lambda: work(*args, **kwargs), lambda made: size_of(made, *args))

        return cached

    return decorate
