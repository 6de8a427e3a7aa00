import shutil

import pytest


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    from service.app import create_app
    from service.base.database import db
    from service.base.settings import load_settings
    from service.schema import migrate

    home = tmp_path_factory.mktemp("migrated")
    with create_app(load_settings({"SEAPOST_HOME": str(home)})).app_context():
        migrate()
        db.session.close()
        db.engine.dispose()
    return home / "seapost.db"


@pytest.fixture
def environ(tmp_path, migrated_database):
    """The settings of the `app`. Override this fixture to add to them."""
    shutil.copy(migrated_database, tmp_path)
    return {"SEAPOST_HOME": str(tmp_path)}


@pytest.fixture
def app(environ):
    from service.app import create_app
    from service.base.database import db
    from service.base.settings import load_settings

    app = create_app(load_settings(environ))
    with app.app_context():
        yield app
        db.session.close()
        db.engine.dispose()


@pytest.fixture
def world(app):
    from tests.world import World

    return World(app)
