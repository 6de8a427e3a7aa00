"""The Celery worker and its scheduler, as threads of whichever process wants them."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial

from celery.beat import Service
from flask import Flask, current_app

from service.base.runtime import Job
from service.base.settings import Settings
from service.mail.incoming.kept_connection import kept_connection
from worker.job_runner import JobRunner
from worker.queue_threads import queue_threads
from worker.scheduler import HeartbeatScheduler
from worker.tasks import JOBS, create_celery

MISSED_SWEEPS = 1.5  # after so many, the broker or the scheduler is taken to be down and the worker sweeps unasked


@contextmanager
def working(app: Flask, jobs: Mapping[Job, Callable[[], int]] = JOBS) -> Iterator[None]:
    """Do the jobs until the block ends, and then finish the batches that are under way."""
    settings: Settings = app.extensions["seapost"].settings
    runners = {job: JobRunner(app, work) for job, work in jobs.items()}
    celery = create_celery(settings, run=lambda job: runners[job].run())
    celery.set_default()  # the threads of the pool look for their tasks there
    worker = celery.WorkController(
        pool="threads",
        concurrency=len(runners) + 1,  # one thread is always free to take a nudge
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    with ExitStack() as running:
        running.callback(worker.stop)
        running.callback(_sign_out, app)
        running.enter_context(queue_threads(app))
        threading.Thread(target=worker.start, name="worker", daemon=True).start()
        for job, runner in runners.items():
            threading.Thread(target=_watch, args=(runner, settings), name=f"watch-{job}", daemon=True).start()
        try:
            yield
        finally:
            for runner in runners.values():
                runner.close()
            for runner in runners.values():
                runner.wait_until_idle()


def _sign_out(app: Flask) -> None:
    with app.app_context():
        kept_connection().close()


def _watch(runner: JobRunner, settings: Settings) -> None:
    runner.run()  # what fell due while no worker ran
    runner.run_when_idle(MISSED_SWEEPS * settings.sweep_seconds)


@contextmanager
def scheduling(settings: Settings) -> Iterator[None]:
    """Nudge every job once a sweep, until the block ends."""
    scheduler = partial(HeartbeatScheduler, app_context=current_app.app_context)
    beat = Service(create_celery(settings), max_interval=settings.sweep_seconds, scheduler_cls=scheduler)
    threading.Thread(target=beat.start, name="scheduler", daemon=True).start()
    try:
        yield
    finally:
        beat.stop()
