"""Requests and answers about scenarios."""

from marshmallow import fields, validate

from rules import SEATS
from service.api.schemas.answers import Answer, Page
from service.api.schemas.requests import Body, PageQuery
from service.api.schemas.words import about
from service.scenarios.catalogue import CATEGORIES
from service.scenarios.checking import FORMATS
from service.scenarios.models import Visibility
from service.scenarios.playtest import DEFAULT_GAMES

MAX_PLAYTEST_GAMES = 100

_A_VISIBILITY = validate.OneOf([each.value for each in Visibility])
_WHO_SEES_IT = about("`private`: you alone. `link`: anyone who has the slug. `public`: listed for all.")


class SourceSchema(Body):
    source = fields.String(required=True, metadata=about("The text of a scenario file, or of a Pioneers map."))
    file_format = fields.String(
        data_key="format", validate=validate.OneOf(FORMATS), metadata=about("Without it, the text itself tells.")
    )


class UploadSchema(SourceSchema):
    visibility = fields.String(validate=_A_VISIBILITY, metadata=_WHO_SEES_IT)


class SharingSchema(Body):
    visibility = fields.String(required=True, validate=_A_VISIBILITY, metadata=_WHO_SEES_IT)


class PlaytestSchema(Body):
    games = fields.Integer(strict=True, load_default=DEFAULT_GAMES, validate=validate.Range(1, MAX_PLAYTEST_GAMES))
    players = fields.Integer(
        strict=True, validate=validate.Range(2, len(SEATS)), metadata=about("By default, the most that it seats.")
    )


class ShelfQuery(PageQuery):
    shelf = fields.String(data_key="only", validate=validate.OneOf(CATEGORIES), metadata=about("One part of the list."))


class ScenarioSchema(Answer):
    slug = fields.String(required=True)
    name = fields.String(required=True)
    about = fields.String(required=True)
    players = fields.List(fields.Integer(), required=True, metadata={"description": "The fewest and the most."})
    points = fields.Integer(required=True)
    twists = fields.List(fields.String(), required=True)
    shipped = fields.Boolean(required=True, metadata={"description": "False for a player's own."})
    visibility = fields.String(required=True, validate=_A_VISIBILITY)
    author = fields.String(required=True, allow_none=True, metadata={"description": "Null for a shipped one."})
    is_yours = fields.Boolean(required=True)


class ScenarioPageSchema(Page):
    items = fields.List(fields.Nested(ScenarioSchema), required=True)


class SavedScenarioSchema(ScenarioSchema):
    warnings = fields.List(fields.String(), required=True, metadata=about("What was left out, or has no effect."))


class OptionSchema(Answer):
    key = fields.String(required=True, metadata=about("Its name in a game's `options`."))
    title = fields.String(required=True)
    kind = fields.String(required=True, validate=validate.OneOf(["number", "choice", "switch"]))
    default = fields.Raw(required=True, metadata=about("False for a number whose house rule is off."))
    about = fields.String(required=True)
    choices = fields.List(fields.String(), required=True)


class WholeScenarioSchema(ScenarioSchema):
    source = fields.String(required=True)
    options = fields.List(fields.Nested(OptionSchema), required=True)


class VerdictSchema(Answer):
    ok = fields.Boolean(required=True)
    problems = fields.List(fields.Dict(), required=True, metadata=about("Each has `line`, `key` and `message`."))
    warnings = fields.List(fields.String(), required=True)
    source = fields.String(required=True, allow_none=True, metadata=about("What an upload would store, as TOML."))


class PlaytestReportSchema(Answer):
    games = fields.Integer(required=True, metadata=about("Fewer than were asked for if time ran out."))
    turns = fields.Dict(required=True, allow_none=True, metadata=about("`shortest`, `median`, `longest` of won games."))
    wins = fields.Dict(keys=fields.String(), values=fields.Integer(), required=True, metadata=about("By seat."))
    stalls = fields.Integer(required=True, metadata=about("Games that the turn limit ended."))
