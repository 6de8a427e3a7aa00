"""The Celery app. The database holds the work, so a task has no arguments: it only says where to look."""

import ssl
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from celery import Celery, Task
from kombu.exceptions import ChannelError

from service.base.runtime import Job
from service.base.settings import EMBEDDED_BROKER, Settings
from service.delivery.webhooks.sending import send_webhooks
from service.games.follow_ups import do_follow_ups
from service.games.review.queue import work_out_reviews
from service.games.timeouts.sweep import run_sweep
from service.mail.incoming.polling import poll_mailbox
from service.mail.incoming.process import read_inbox
from service.mail.outgoing.sending import send_outbox
from service.opponents.leagues.sweep import attend_league_tables, watch_league_lobbies
from service.opponents.seeks.matching import match_seeks
from service.ops.pruning import prune

JOBS: Mapping[Job, Callable[[], int]] = {
    Job.IMAP: poll_mailbox,
    Job.INBOX: read_inbox,
    Job.GAMES: run_sweep,
    Job.FOLLOW_UPS: do_follow_ups,
    Job.SEEKS: match_seeks,
    Job.LEAGUES: attend_league_tables,
    Job.LEAGUE_LOBBIES: watch_league_lobbies,
    Job.OUTBOX: send_outbox,
    Job.WEBHOOKS: send_webhooks,
    Job.REVIEWS: work_out_reviews,
    Job.PRUNING: prune,
}

_EMBEDDED_OPTIONS = {"polling_interval": 0.05}
_REDIS_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 0.5, "socket_timeout": 0.5}  # fail fast while it is down


class Nudge(Task):  # type: ignore[misc]
    """Each has a queue of its own name, where one waiting message does for any number of later ones."""

    def apply_async(self, *args: Any, **options: Any) -> Any:
        return None if self._is_waiting() else super().apply_async(*args, **options)

    def _is_waiting(self) -> bool:
        with self.app.pool.acquire(block=True) as connection:
            try:
                return bool(connection.default_channel.queue_declare(self.name, passive=True).message_count)
            except ChannelError:
                return False  # in Redis an empty queue does not exist
            except Exception:
                connection.collect()  # so that the next use connects afresh
                raise


def is_embedded(settings: Settings) -> bool:
    """The embedded broker reaches no other process."""
    return settings.broker_url.startswith(EMBEDDED_BROKER)


def task_name(job: Job) -> str:
    return f"seapost.{job}"


def create_celery(settings: Settings, run: Callable[[Job], None] | None = None) -> Celery:
    """`run` is what a worker does with a nudge. A process that only sends them gives none."""
    celery = Celery("seapost", set_as_current=False, fixups=[])
    url = f"{EMBEDDED_BROKER}localhost" if is_embedded(settings) else settings.broker_url  # kombu wants a host
    celery.conf.update(
        broker_read_url=url,
        broker_write_url=url,
        broker_transport_options=_EMBEDDED_OPTIONS if is_embedded(settings) else _REDIS_OPTIONS,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        task_ignore_result=True,
        task_publish_retry=False,
        task_queues={task_name(job): {"exchange": task_name(job), "routing_key": task_name(job)} for job in JOBS},
        task_routes={task_name(job): {"queue": task_name(job)} for job in JOBS},
        task_default_queue=task_name(Job.GAMES),
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=0,  # with a limit, a pool of threads waits seconds for its own acknowledgements
        beat_schedule={job: {"task": task_name(job), "schedule": settings.sweep_seconds} for job in JOBS},
    )
    if url.startswith("rediss://"):
        celery.conf.broker_use_ssl = _verified_tls(url)
    for job in JOBS:
        celery.task(_task(job, run), base=Nudge, name=task_name(job), shared=False, lazy=False)
    return celery


def _verified_tls(url: str) -> dict[str, Any]:
    """Left alone, kombu checks no certificate. The URL's own `ssl_` options, such as `ssl_ca_certs`, still count."""
    chosen = {name: value for name, value in parse_qsl(urlsplit(url).query) if name.startswith("ssl_")}
    is_verified = chosen.pop("ssl_cert_reqs", "").lower().removeprefix("cert_") != "none"
    return chosen | {
        "ssl_cert_reqs": ssl.CERT_REQUIRED if is_verified else ssl.CERT_NONE,
        "ssl_check_hostname": is_verified,
    }


def _task(job: Job, run: Callable[[Job], None] | None) -> Callable[[], None]:
    def task() -> None:
        assert run is not None, "only a worker runs tasks"
        run(job)

    return task
