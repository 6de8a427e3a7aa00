"""Puts the site into the app. Each package of `service.web` is found by itself, through its `views` module."""

import pkgutil
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec

from flask import Blueprint, Flask, Response, send_file
from flask_wtf import CSRFProtect

import service.web
from rules import RESOURCES
from rules.state.message import amount_of, colour
from rules.state.names import card_name, harbour_name, resource_name, terrain_name
from service.accounts.sign_ins import SIGN_IN_LASTS
from service.base.languages import LANGUAGES, own_name
from service.base.settings import Settings
from service.base.templating import mount_templating
from service.base.tokens import random_name
from service.pictures.lettering import FONT_FILE
from service.web.site.errors import error_page
from service.web.site.language import page_reader
from service.web.site.pages import Pages, with_safe_headers
from service.web.site.visitor import visitor, why_signed_out


def mount_site(app: Flask, settings: Settings) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="seapost",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.url.startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SIGN_IN_LASTS,
        WTF_CSRF_CHECK_DEFAULT=False,  # `Pages` asks for it; the API and webhooks have no cookies to abuse
        WTF_CSRF_TIME_LIMIT=None,  # a table may stay open for days
    )
    CSRFProtect(app)
    mount_templating(app, page_reader)
    app.jinja_env.globals.update(LANGUAGES={language: own_name(language) for language in LANGUAGES})
    app.jinja_env.globals.update(visitor=visitor, random_name=random_name, RESOURCES=RESOURCES)
    app.jinja_env.globals.update(why_signed_out=why_signed_out)
    app.jinja_env.globals.update(amount_of=amount_of, card_name=card_name, colour_name=colour)
    app.jinja_env.globals.update(harbour_name=harbour_name, resource_name=resource_name, terrain_name=terrain_name)
    folder = str(files("templates") / "web" / "static")
    assets = Blueprint("assets", __name__, static_folder=folder, static_url_path="/static")
    assets.add_url_rule("/static/board.ttf", "font", lambda: send_file(FONT_FILE, "font/ttf"))
    app.register_blueprint(assets)
    for status in (404, 405):
        app.register_error_handler(status, _page_for)
    for package in pkgutil.iter_modules(service.web.__path__, "service.web."):
        if package.ispkg and find_spec(f"{package.name}.views"):
            found = vars(import_module(f"{package.name}.views")).values()
            for pages in (each for each in found if isinstance(each, Pages) and each.name not in app.blueprints):
                app.register_blueprint(pages)


def _page_for(error: Exception) -> Response:
    """For an error outside every blueprint, such as an unknown address."""
    return with_safe_headers(error_page(error))
