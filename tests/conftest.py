import shutil
from contextlib import ExitStack

import pytest


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="give the service PostgreSQL in place of SQLite")


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import running_postgres

    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def on_postgres(request):
    return request.config.getoption("postgres")


@pytest.fixture(scope="session")
def migrated_database(request, on_postgres, tmp_path_factory):
    """What each test gets a copy of: a file of SQLite, or a URL of PostgreSQL."""
    from service.ops.schema import migrate
    from tests.installations import opened

    home = tmp_path_factory.mktemp("migrated")
    with ExitStack() as stack:
        url = stack.enter_context(request.getfixturevalue("postgres").database()) if on_postgres else ""
        with opened({"SEAPOST_HOME": str(home), "SEAPOST_DATABASE_URL": url}):
            migrate()
        yield url or home / "seapost.db"


@pytest.fixture
def environ(request, on_postgres, tmp_path, migrated_database):
    """The settings of the `app`. Override this fixture to add to them."""
    if on_postgres:
        with request.getfixturevalue("postgres").database(like=migrated_database) as url:
            yield {"SEAPOST_HOME": str(tmp_path), "SEAPOST_DATABASE_URL": url}
    else:
        shutil.copy(migrated_database, tmp_path)
        yield {"SEAPOST_HOME": str(tmp_path)}


@pytest.fixture
def elsewhere(request, on_postgres, tmp_path):
    """The settings of a second installation, which has never run."""
    with ExitStack() as stack:
        url = stack.enter_context(request.getfixturevalue("postgres").database()) if on_postgres else ""
        yield {"SEAPOST_HOME": str(tmp_path / "elsewhere"), "SEAPOST_DATABASE_URL": url}


@pytest.fixture
def app(environ):
    from tests.installations import opened

    with opened(environ) as app:
        yield app


@pytest.fixture
def world(app):
    from tests.world import World

    return World(app)
