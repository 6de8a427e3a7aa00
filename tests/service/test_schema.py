from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from service.base.database import db
from service.schema import all_tables


def test_the_migrations_make_the_tables_of_the_models(app):
    assert compare_metadata(MigrationContext.configure(db.session.connection()), all_tables()) == []
