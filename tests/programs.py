"""Real servers for tests, each on a free loopback port."""

import itertools
import os
import random
import shutil
import socket
import time
from contextlib import suppress

import pytest


def require_program(name, *folders):
    """The program's path. Where it is missing a test skips, but never in CI."""
    path = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"], "/usr/sbin"]))
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs `{name}`, which is not installed.")
    return path


def _ports_of_this_worker():
    """They lie below those that the system gives to outgoing connections, and no two workers share one."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = list(range(12_000 + worker, 32_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))))
    random.SystemRandom().shuffle(ports)
    return itertools.cycle(ports)


_ports = _ports_of_this_worker()


def free_port():
    """Nothing listens on it, and no other test is about to."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port := next(_ports)))
            return port


def eventually(check, seconds=60, what="the condition"):
    """Wait until `check` returns something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain for {what}"
        time.sleep(0.02)
    return found
