"""The query of each list. Its fields are the list's own keywords."""

from typing import Any

from marshmallow import Schema, fields, validate

from service.api.schemas.requests import MAX_CURSOR, MAX_PAGE
from service.api.schemas.words import about
from service.moderation.lists import games, mail, people
from service.moderation.models import ReportStatus

_NO_NUL = validate.ContainsNoneOf("\0")


def _text(description: str, **options: Any) -> fields.String:
    return fields.String(validate=_NO_NUL, metadata=about(description), **options)


def _person(key: str, description: str) -> fields.Integer:
    return fields.Integer(data_key=key, validate=validate.Range(1, MAX_CURSOR), metadata=about(description))


def _state(known: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(list(map(str, known))))


class Paged(Schema):
    cursor = fields.Integer(
        data_key="after", validate=validate.Range(0, MAX_CURSOR), metadata=about("The `next` of the page before.")
    )
    size = fields.Integer(data_key="limit", validate=validate.Range(1, MAX_PAGE))


class _Searched(Schema):
    search = _text("A part of a name, title or address.")


class _OfAPerson(Schema):
    user_id = _person("person", "A person's id.")


class _OfAGame(Schema):
    game_id = _text("A game's id.", data_key="game")


class GamesQuery(Paged, _Searched, _OfAPerson):
    state = _state(games.STATES)


class PeopleQuery(Paged, _Searched):
    state = _state(people.STATES)


class ReportsQuery(Paged, _OfAPerson, _OfAGame):
    state = _state(ReportStatus)


class OutgoingMailQuery(Paged, _Searched, _OfAPerson, _OfAGame):
    state = _state(mail.OUTGOING_STATES)


class IncomingMailQuery(Paged, _Searched, _OfAPerson, _OfAGame):
    state = _state(mail.INCOMING_STATES)


class SuppressionsQuery(Paged, _Searched, _OfAPerson):
    pass


class AuditQuery(_OfAPerson, _OfAGame):
    search = _text("A part of the target or the reason.")
    act = _text("Such as `rewind_game` or `ban`.")
    actor_id = _person("moderator", "Who acted.")
    since = fields.Date(metadata=about("A day in UTC, itself included."))
    until = fields.Date(metadata=about("A day in UTC, itself included."))


class AuditPageQuery(Paged, AuditQuery):
    pass
