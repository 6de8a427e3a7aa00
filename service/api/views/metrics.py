"""`/metrics`, for Prometheus."""

import hmac
from collections.abc import Iterable

from flask import Blueprint, Response, request
from prometheus_client import Metric, generate_latest
from prometheus_client.registry import Collector

from service.api.problems import ApiFailure, problem_for
from service.base.hosts import is_loopback_host
from service.base.runtime import settings
from service.ops.metrics import figures
from service.ops.proxies import may_be_relayed

routes = Blueprint("metrics", __name__)
routes.register_error_handler(Exception, problem_for)


class _Figures(Collector):
    def collect(self) -> Iterable[Metric]:
        return figures()


@routes.get("/metrics")
def get_metrics() -> Response:
    if token := settings().metrics_token:
        _expect_bearer(token)
    elif not _is_local():
        raise ApiFailure("no_such_route", "Metrics are off from here. SEAPOST_METRICS_TOKEN opens them.")
    text = generate_latest(_Figures())
    return Response(
        text, content_type="text/plain; version=0.0.4; charset=utf-8", headers={"Cache-Control": "no-store"}
    )


def _expect_bearer(token: str) -> None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise ApiFailure("no_token", "Send SEAPOST_METRICS_TOKEN as a bearer token.")
    if not hmac.compare_digest(given.strip().encode("latin-1", errors="replace"), token.encode()):
        raise ApiFailure("bad_token", "This is not SEAPOST_METRICS_TOKEN.")


def _is_local() -> bool:
    has_a_proxy = settings().url.startswith("https:")  # Seapost itself speaks no TLS
    return is_loopback_host(request.remote_addr or "") and not (has_a_proxy or may_be_relayed())
