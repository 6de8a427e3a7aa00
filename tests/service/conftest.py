from dataclasses import replace

import pytest

from tests.sink import Sink


@pytest.fixture
def configure(app):
    """Change some settings of the running app."""

    def change(**values):
        app.extensions["seapost"].settings = replace(app.extensions["seapost"].settings, **values)

    return change


@pytest.fixture
def sink(configure):
    sink = Sink()
    configure(smtp_url=f"smtp://127.0.0.1:{sink.port}")
    yield sink
    sink.stop()
