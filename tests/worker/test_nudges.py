import socket
import threading

import pytest

from service.base.runtime import Job, runtime, settings
from service.base.settings import load_settings
from tests.programs import eventually
from worker.nudges import Nudger, nudging
from worker.running import working
from worker.tasks import create_celery, task_name


@pytest.fixture
def environ(environ):
    return environ | {"SEAPOST_SWEEP_SECONDS": "3600"}


def test_a_commit_wakes_the_job_that_it_gave_work(app, world):
    runs = dict.fromkeys(Job, 0)

    def counting(job):
        def count():
            runs[job] += 1
            return 0

        return count

    with nudging(runtime()), working(app, {job: counting(job) for job in Job}):
        eventually(lambda: all(runs.values()), what="the sweep at the start")
        world.game("Ann", "Bob")
        eventually(lambda: runs[Job.OUTBOX] > 1, what="the nudge")

    assert runs[Job.INBOX] == 1


def test_nudges_do_not_pile_up_in_the_broker(app):
    celery = create_celery(settings())
    celery.control.purge()

    for _ in range(50):
        celery.tasks[task_name(Job.OUTBOX)].delay()

    assert celery.control.purge() == 1


def test_a_frozen_broker_holds_up_no_one_who_nudges(environ, caplog):
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        url = f"redis://127.0.0.1:{frozen.getsockname()[1]}/0"
        nudger = Nudger(load_settings(environ | {"SEAPOST_BROKER_URL": url}))
        for _ in range(1000):
            nudger.nudge(Job.INBOX)
        nudger.close()

    [warning] = [record for record in caplog.records if record.name == "worker.nudges"]
    assert "waits for the sweep" in warning.message
    assert warning.thread != threading.get_ident()
