"""Wires the packages together."""

from importlib.resources import files

from flask import Flask

from service.api.mounting import mount_api
from service.base.database import connect_database
from service.base.runtime import Runtime
from service.base.settings import MAX_REQUEST_BYTES, Settings, load_settings
from service.games.command_set import CommandSet
from service.games.commands import absence, hosting, order_commands, table_commands
from service.games.lobby import joining
from service.games.orders import forms as order_forms
from service.games.reading.spelling import spelled
from service.mail.inbound.views import inbound
from service.mail.mailbox.views import mailbox
from service.mail.unsubscribe.views import unsubscribe
from service.moderation import commands as reports
from service.opponents.leagues import commands as leagues
from service.opponents.seeks import commands as seeks
from service.ops.mounting import mount_ops
from service.profile import blocking
from service.profile import commands as account_commands
from service.profile.new_game_command import NEW
from service.web.site.mounting import mount_site

_WITH_COMMANDS = (
    joining,
    table_commands,
    order_commands,
    absence,
    hosting,
    account_commands,
    blocking,
    reports,
    seeks,
    leagues,
)


def all_commands() -> CommandSet:
    return CommandSet(
        [NEW, *(command for module in _WITH_COMMANDS for command in module.COMMANDS)],
        order_forms.SLOT_READERS | absence.SLOT_READERS | hosting.SLOT_READERS | seeks.SLOT_READERS,
    )


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or load_settings()
    app = Flask("seapost", template_folder=str(files("templates")), static_folder=None)
    app.config.update(SECRET_KEY=settings.secret_key, MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["seapost"] = Runtime(settings, spelled=spelled)
    app.extensions["seapost.commands"] = all_commands()
    connect_database(app, settings.database_url)
    mount_ops(app, settings)
    mount_api(app)
    app.register_blueprint(mailbox)
    app.register_blueprint(inbound)
    app.register_blueprint(unsubscribe)
    mount_site(app, settings)
    return app
