"""Draft a revision from what the models have gained: `python -m migrations.draft 0002 "Add bans"`."""

import sys
import tempfile

from alembic import command

from service.app import create_app
from service.base.database import Model, db
from service.base.settings import load_settings
from service.ops.schema import alembic_config, migrate


def main(number: str, message: str) -> None:
    with tempfile.TemporaryDirectory() as home, create_app(load_settings({"SEAPOST_HOME": home})).app_context():
        migrate()
        config = alembic_config(db.session.connection())
        config.attributes["tables"] = Model.metadata
        command.revision(config, message, autogenerate=True, rev_id=number)
        db.session.close()
        db.engine.dispose()


if __name__ == "__main__":
    main(*sys.argv[1:])
