"""The language that a request asks for."""

from flask import request

from service.base.languages import LANGUAGES


def accepted_language() -> str | None:
    """The first of ours in `Accept-Language`. Werkzeug's `best_match` would take `en` out of `cs-CZ, en;q=0.5`."""
    wanted = (tag.lower().replace("_", "-").partition("-")[0] for tag, quality in request.accept_languages if quality)
    return next((language for language in wanted if language in LANGUAGES), None)
