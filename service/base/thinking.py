"""Long work that needs only the CPU, in a process whose other threads must stay quick."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A mail takes some fifty statements, and after each it waits this long for a thread that thinks. The usual is 5 ms.
# At other times the usual is better, since every switch costs CPU time.
SWITCH_SECONDS = 0.0005

_usual_seconds = sys.getswitchinterval()
_lock = threading.Lock()
_thinkers = 0
_heavy_work = threading.Lock()


@contextmanager
def thinking() -> Iterator[None]:
    """Inside the block, the threads of this process take turns more often."""
    _count(+1)
    try:
        yield
    finally:
        _count(-1)


@contextmanager
def taking_turns(*, is_heavy: bool) -> Iterator[None]:
    """Heavy work is done one piece at a time, so that all else keeps half of the process. Hold no game's lock here."""
    if is_heavy:
        with _heavy_work, thinking():
            yield
    else:
        yield


def _count(change: int) -> None:
    global _thinkers
    with _lock:
        _thinkers += change
        sys.setswitchinterval(SWITCH_SECONDS if _thinkers else _usual_seconds)
