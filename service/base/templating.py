"""Put messages into words on a page, for whoever asked for it.

A template writes `_("Sign in as {address}.", address=...)`, `ngettext` or `pgettext`, which Babel finds. The text and
its parameters are escaped, except a parameter that is `Markup`. A message from Python is printed like any value.
"""

from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Protocol

from flask import Flask, Response, current_app, has_request_context, request
from jinja2 import pass_context
from markupsafe import Markup, escape

from rules.state.message import CommandText, EnglishText, Listing, Message, Param, Wording, in_context, plural
from rules.state.seats import Seat
from service.base.scenario_texts import scenario_about, scenario_name
from service.base.wording import STAND_INS, ReaderWording

_READER = "seapost.reader"
_LANGUAGE = "seapost.language"
_SEATS = "seapost.seats"


class Reader(Protocol):
    def wording(self, names: Mapping[Seat, str] | None, viewer: Seat | None) -> Wording: ...


def mount_templating(app: Flask, find_reader: Callable[[], Reader]) -> None:
    app.extensions[_READER] = find_reader
    app.jinja_env.finalize = lambda value: words(value) if _has_our_words(value) else value
    app.after_request(_with_language)
    app.jinja_env.globals.update(
        _=lambda template, /, **params: html(Message(template, **params)),
        ngettext=lambda one, many, count, /, **params: html(plural(one, many, count, **params)),
        pgettext=lambda context, template, /, **params: html(in_context(context, template, **params)),
        link=link,
        listing=Listing,
        scenario_about=scenario_about,
        scenario_name=scenario_name,
        wording=wording,
    )
    app.jinja_env.filters.update(
        words=words,
        html=html,
        # Without `pass_context`, Jinja would spell a literal once, for whoever came first.
        spelled=pass_context(lambda _, commands: words(CommandText(commands))),
        heading=lambda value: wording().heading(value),
        duration=lambda seconds: words(timedelta(seconds=seconds)),
    )


def _has_our_words(value: object) -> bool:
    return isinstance(value, Message | Listing | EnglishText) or (type(value) is str and value in STAND_INS)


def _with_language(response: Response) -> Response:
    if language := request.environ.get(_LANGUAGE):
        response.headers.setdefault("Content-Language", language)
        response.vary.add("Accept-Language")
    return response


def set_reader(reader: Reader) -> None:
    """For a page that knows its reader without a sign-in."""
    request.environ[_READER] = reader


def set_seats(names: Mapping[Seat, str], viewer: Seat | None) -> None:
    """For the rest of the request, seats have these names, and the viewer's is "you"."""
    request.environ[_SEATS] = (names, viewer)


def wording(names: Mapping[Seat, str] | None = None) -> Wording:
    """The one place that chooses a request's wording. With `names`, no seat is "you"."""
    if not has_request_context():
        return ReaderWording(None, names)
    names, viewer = (names, None) if names else request.environ.get(_SEATS, (None, None))
    reader: Reader = request.environ.get(_READER) or current_app.extensions[_READER]()
    chosen = reader.wording(names, viewer)
    request.environ[_LANGUAGE] = chosen.language
    return chosen


def words(value: Param) -> str:
    return value if isinstance(value, str) and not _has_our_words(value) else wording().text(value)


def html(message: Message, /, **params: Param) -> Markup:
    """`params` replace those of the message, so that a page can mark one up."""
    message, reader = message.with_params(**params), wording()
    if not any(isinstance(value, Markup) for value in message.params.values()):
        return escape(reader.text(message))
    pieces = []
    for text, name, format_spec, _ in reader.parse(reader.template(message)):
        value = message.params[name] if name else ""
        pieces += [text, value if isinstance(value, Markup) else reader.format_field(value, format_spec or "")]
    return Markup().join(pieces)


def link(url: str) -> dict[str, Markup]:
    """The parameters for a sentence such as `Or {link}draw your own{end_link}.`, which is translated whole."""
    return {"link": Markup('<a href="{}">').format(url), "end_link": Markup("</a>")}
