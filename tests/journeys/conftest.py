import pytest

from tests.journeys.harness import Sink, Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.close()
    for process in site.processes:
        print(process.output)  # shown if the test fails
        assert "Traceback" not in process.output


@pytest.fixture
def sink(site):
    sink = Sink()
    sink.server.start()
    site.set(smtp_url=sink.url)
    yield sink
    sink.server.stop()
