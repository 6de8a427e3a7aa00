import gc
import shutil
from contextlib import ExitStack, closing

import pytest


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="give the service PostgreSQL in place of SQLite")


def pytest_configure():
    gc.set_threshold(50_000, 20, 100)  # at the default of 700, looking for garbage takes a fifth of the time


def pytest_collection_modifyitems(config, items):
    if config.getoption("postgres"):
        config.hook.pytest_deselected(items=[item for item in items if not _uses_database(item)])
        items[:] = filter(_uses_database, items)


def _uses_database(item):
    """Any other test would run on PostgreSQL just as it does without."""
    return "on_postgres" in item.fixturenames


def pytest_collection_finish():
    gc.collect()
    gc.freeze()  # modules and tests stay to the end, so the collector need not visit them again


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


@pytest.fixture(scope="session")
def reused_database(postgres, migrated_database):
    from tests.postgres import ReusedDatabase

    with closing(ReusedDatabase(postgres, like=migrated_database)) as database:
        yield database


@pytest.fixture
def environ(request, on_postgres, tmp_path, migrated_database):
    """The settings of the `app`. Override this fixture to add to them."""
    if on_postgres:
        database = request.getfixturevalue("reused_database")
        database.reset()
        return {"SEAPOST_HOME": str(tmp_path), "SEAPOST_DATABASE_URL": database.url}
    shutil.copy(migrated_database, tmp_path)
    return {"SEAPOST_HOME": str(tmp_path)}


@pytest.fixture
def elsewhere(request, on_postgres, tmp_path):
    """The settings of a second installation, which has never run."""
    with ExitStack() as stack:
        url = stack.enter_context(request.getfixturevalue("postgres").database()) if on_postgres else ""
        yield {"SEAPOST_HOME": str(tmp_path / "elsewhere"), "SEAPOST_DATABASE_URL": url}


@pytest.fixture(scope="session")
def caching_renderer():
    from tests.caches import CachingRenderer

    return CachingRenderer()


@pytest.fixture
def app(environ, caching_renderer):
    from service.pictures.png import rendering_with
    from tests.installations import opened

    with opened(environ) as app, rendering_with(caching_renderer):
        yield app


@pytest.fixture
def world(app):
    from tests.world import World

    return World(app)
