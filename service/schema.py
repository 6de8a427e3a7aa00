"""Bringing a database up to date."""

import pkgutil
from importlib import import_module

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, text

import service
from service.base.database import Model, db, transactional

_MIGRATION_LOCK = 0x5EA9057


def all_tables() -> MetaData:
    """The tables of every room."""
    for module in pkgutil.walk_packages(service.__path__, "service."):
        if module.name.endswith(".models") or module.name.startswith("service.base."):
            import_module(module.name)
    return Model.metadata


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", "migrations:.")
    config.attributes["connection"] = db.session.connection()
    return config


@transactional
def migrate() -> None:
    """Safe to run at any time, and from several processes at once."""
    if db.engine.dialect.name == "postgresql":
        db.session.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    command.upgrade(alembic_config(), "head")
