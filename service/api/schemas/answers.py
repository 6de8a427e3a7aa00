"""What the API answers."""

from collections.abc import Mapping
from typing import Any

from marshmallow import EXCLUDE, INCLUDE, Schema, fields, post_dump, validate

from rules import SEATS
from service.api.schemas.words import about
from service.games.models import Standing, Status

_A_SEAT = validate.OneOf(SEATS)


class Answer(Schema):
    class Meta:
        unknown = EXCLUDE  # so the document lets a later release add fields


class _Open(Answer):
    """An object with further fields, which depend on its kind."""

    class Meta:
        unknown = INCLUDE

    @post_dump(pass_original=True)
    def _keep_the_rest(self, dumped: dict[str, Any], original: Mapping[str, Any], **kwargs: Any) -> dict[str, Any]:
        return dumped | {key: value for key, value in original.items() if key not in dumped}


class ActionSchema(_Open):
    type = fields.String(required=True)
    command = fields.String(metadata=about("The same as text. It is always in `legal`, and is ignored when sent."))


class EventSchema(_Open):
    seq = fields.Integer(metadata=about("Counts from 1. Only a preview's events have none."))
    type = fields.String(required=True)
    text = fields.String(required=True, metadata=about("One sentence. It may hold what players typed."))
    at = fields.DateTime()


class PlayerSchema(Answer):
    name = fields.String(required=True)
    seat = fields.String(required=True, allow_none=True, validate=_A_SEAT, metadata=about("Null until the start."))
    standing = fields.String(required=True, validate=validate.OneOf([each.value for each in Standing]))
    bot = fields.String(required=True, allow_none=True, metadata=about("The bot that plays the seat."))
    away_until = fields.DateTime(required=True, allow_none=True)
    is_you = fields.Boolean(required=True)


class WaitSchema(Answer):
    seat = fields.String(required=True, validate=_A_SEAT)
    waiting_for = fields.String(
        required=True,
        attribute="for",
        data_key="for",
        metadata=about("`setup`, `roll`, `turn`, `discard`, `gold`, `robber` or a twist's own."),
    )
    ask = fields.String(required=True, metadata=about("The same in words."))
    deadline = fields.DateTime(required=True, metadata=about("When the seat times out."))


class OrderSchema(Answer):
    number = fields.Integer(required=True, metadata=about("What `cancel` takes."))
    type = fields.String(required=True)
    command = fields.String(required=True)


class NoticeSchema(Answer):
    seq = fields.Integer(required=True, metadata=about("About where among the events it happened."))
    text = fields.String(required=True)


class GameSchema(Answer):
    id = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.String(required=True, validate=validate.OneOf([each.value for each in Status]))
    version = fields.Integer(required=True, metadata=about("Grows with every change that all seats can see."))
    scenario = fields.String(required=True, metadata=about("Its slug."))
    options = fields.Dict(required=True)
    turn_seconds = fields.Raw(required=True, metadata=about("The time for each decision.", type="number"))
    pace = fields.String(required=True)
    reserve_seconds = fields.Float(required=True)
    trade_seconds = fields.Float(required=True)
    weekend_pause = fields.Boolean(required=True)
    away_days = fields.Integer(required=True)
    created_at = fields.DateTime(required=True)
    commitment = fields.String(required=True, metadata=about("Binds Seapost to the game's secret."))
    secret = fields.String(metadata=about("Only once the game is over."))
    players = fields.List(fields.Nested(PlayerSchema), required=True)
    you = fields.String(required=True, allow_none=True, validate=_A_SEAT, metadata=about("Null until the start."))
    waiting = fields.List(fields.Nested(WaitSchema), required=True)
    position = fields.Dict(required=True, allow_none=True, metadata=about("As you may see it. Null until the start."))
    legal = fields.List(fields.Nested(ActionSchema), required=True, metadata=about("What you can do now."))
    orders = fields.List(fields.Nested(OrderSchema), required=True, metadata=about("Your standing orders."))
    notices = fields.List(fields.Nested(NoticeSchema), required=True, metadata=about("What they did of late."))


class _Outcome(Answer):
    applied = fields.List(fields.String(), required=True, metadata=about("The commands that stand."))
    untried = fields.List(fields.String(), required=True, metadata=about("The commands that were not reached."))
    notes = fields.List(fields.String(), required=True, metadata=about("What commands such as `help` answered."))
    events = fields.List(fields.Nested(EventSchema), required=True, metadata=about("What happened as a result."))


class PlayedSchema(GameSchema, _Outcome):
    pass


class Page(Answer):
    next = fields.Integer(required=True, allow_none=True, metadata=about("Send it as `after`. Null on the last page."))


class GamePageSchema(Page):
    items = fields.List(fields.Nested(GameSchema), required=True)


class EventPageSchema(Page):
    items = fields.List(fields.Nested(EventSchema), required=True)


class MeSchema(Answer):
    name = fields.String(required=True)
    email = fields.String(required=True)
    role = fields.String(required=True)
    scopes = fields.List(fields.String(), required=True, metadata=about("What this token may do."))


class ProblemSchema(_Open):
    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = fields.String(required=True, metadata=about("Stable, for programs."))
    detail = fields.String(required=True, metadata=about("The cause, for people."))


class RefusalSchema(ProblemSchema, _Outcome):
    undone = fields.List(fields.String(), required=True, metadata=about("Commands that fell with the refused one."))
    refused = fields.String(required=True, allow_none=True, metadata=about("Null if the commands could not be read."))
    game = fields.Nested(GameSchema, required=True)
