import pytest

from tests.service.delivery.webhooks.endpoint import Endpoint


@pytest.fixture
def environ(environ):
    return environ | {"SEAPOST_WEBHOOK_ALLOW": "127.0.0.1"}


@pytest.fixture
def endpoints():
    started = []

    def start(**options):
        started.append(Endpoint(**options))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def endpoint(endpoints):
    return endpoints()
