import pytest

from service.base.database import db
from service.base.heartbeats import SCHEDULER, SWEEP, last_beat
from service.base.runtime import settings
from tests.programs import eventually
from worker.running import scheduling, working


@pytest.fixture
def environ(environ):
    return environ | {"SEAPOST_SWEEP_SECONDS": "3600"}


def has_beaten(name):
    db.session.rollback()
    return last_beat(name) is not None


def test_the_scheduler_leaves_a_heartbeat_with_no_worker(app):
    with scheduling(settings()):
        eventually(lambda: has_beaten(SCHEDULER), what="the scheduler's heartbeat")

    assert not has_beaten(SWEEP)


def test_the_worker_leaves_a_heartbeat_with_no_scheduler(app):
    with working(app):
        eventually(lambda: has_beaten(SWEEP), what="the worker's heartbeat")

    assert not has_beaten(SCHEDULER)
