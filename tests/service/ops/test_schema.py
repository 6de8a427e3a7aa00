import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from service.base.database import Model, db
from service.ops import schema
from service.ops.schema import known_revisions, migrate, revision_of
from tests.frozen.town import expect_play_goes_on, populate
from tests.installations import opened, seapost, stored_rows
from tests.world import World

LATER_REVISION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{newest}"

def upgrade():
    op.add_column("users", sa.Column("motto", sa.Text()))
    op.execute("UPDATE users SET motto = 'Ahoy, ' || name")
    with op.batch_alter_table("users") as users:  # in SQLite, this drops the table for a copy
        users.alter_column("motto", server_default="Ahoy", nullable=False)
    op.execute("{last_step}")
"""


@pytest.fixture
def release_a_revision(tmp_path, monkeypatch):
    def release(last_step="SELECT 1"):
        scripts = shutil.copytree(str(files("migrations")), tmp_path / "migrations")
        source = LATER_REVISION.format(newest=known_revisions()[0], last_step=last_step)
        (scripts / "versions/later.py").write_text(source)
        monkeypatch.setattr(schema, "SCRIPTS", str(scripts))

    return release


def first_motto():
    return db.session.scalar(text("SELECT motto FROM users ORDER BY id LIMIT 1"))


def test_the_migrations_make_the_tables_of_the_models(app):
    assert compare_metadata(MigrationContext.configure(db.session.connection()), Model.metadata) == []


def test_tables_refer_only_to_earlier_ones_so_that_a_restore_can_fill_them_in_order():
    order = Model.metadata.sorted_tables
    for at, table in enumerate(order):
        assert {key.column.table for key in table.foreign_keys} <= set(order[:at]), table.name


def test_processes_that_start_together_migrate_once(elsewhere):
    def start(_):
        with opened(elsewhere):
            migrate()
            return revision_of(db.session.connection())

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(start, range(4))) == {known_revisions()[0]}


def test_a_revision_that_rebuilds_a_table_keeps_the_rows_that_refer_to_it(world, release_a_revision):
    notes, rows = populate(world), stored_rows()
    release_a_revision()

    migrate()

    assert stored_rows() == rows and first_motto() == "Ahoy, Cleo"
    expect_play_goes_on(world, notes)


@pytest.mark.parametrize("last_step", ["DELETE FROM users", "SELECT * FROM nowhere"])
def test_a_revision_that_fails_changes_nothing(world, environ, release_a_revision, last_step):
    world.game("Alice", "Bob")
    rows, revision = stored_rows(), known_revisions()[0]
    release_a_revision(last_step)

    assert seapost(environ, "migrate").exit_code == 1

    assert stored_rows() == rows and revision_of(db.session.connection()) == revision


def test_a_newer_seapost_backs_up_an_older_database_as_it_is_and_restores_that(
    world, environ, elsewhere, release_a_revision, tmp_path
):
    notes, revision = populate(world), known_revisions()[0]
    release_a_revision()

    assert seapost(environ, "backup", tmp_path / "backup").exit_code == 0
    assert revision_of(db.session.connection()) == revision
    assert seapost(elsewhere, "restore", tmp_path / "backup").exit_code == 0

    with opened(elsewhere) as app:
        assert first_motto() == "Ahoy, Cleo"
        expect_play_goes_on(World(app), notes)
