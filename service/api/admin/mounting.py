"""Adds moderation to the API of an app."""

from flask import Flask

from service.api.admin import games, lists, mail, people, players


def mount_moderation(app: Flask) -> None:
    [api] = (each["ext_obj"] for each in app.extensions["flask-smorest"]["apis"].values())
    for views in (players, lists, games, people, mail):
        api.register_blueprint(views.routes)
