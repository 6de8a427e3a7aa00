"""Bodies and answers of moderation."""

from marshmallow import Schema, fields, validate

from rules import SEATS
from service.accounts.models import Role
from service.api.schemas.answers import Answer
from service.api.schemas.requests import MAX_CURSOR, Body
from service.api.schemas.words import about, flag, many, text, texts, whole
from service.moderation.permissions import MAX_REASON_LENGTH
from service.moderation.reporting import MAX_WORDS_LENGTH, has_a_moderator

_A_NUMBER = validate.Range(1, MAX_CURSOR)
_SEQ = about("The game goes back to where it stood at this event.")


class ReasonSchema(Body):
    reason = fields.String(
        required=True,
        validate=validate.Length(1, MAX_REASON_LENGTH),
        metadata=about("It is logged, and those whom the act concerns are told it."),
    )


class TimeSchema(ReasonSchema):
    seconds = fields.Integer(required=True, strict=True)


class TimeForAllSchema(TimeSchema):
    after = fields.String(load_default="", metadata=about("The `next` of the answer before."))


class MuteSchema(ReasonSchema):
    seconds = fields.Integer(load_default=None, strict=True, metadata=about("Without it, until it is lifted."))


class PromptSchema(ReasonSchema):
    seat = fields.String(load_default=None, validate=validate.OneOf(SEATS), metadata=about("Default: all awaited."))


class AddressedSchema(ReasonSchema):
    address = fields.String(required=True, validate=validate.Length(max=320))


class RewindQuery(Schema):
    seq = fields.Integer(required=True, validate=_A_NUMBER, metadata=_SEQ)


class RewindSchema(ReasonSchema):
    seq = fields.Integer(required=True, strict=True, validate=_A_NUMBER, metadata=_SEQ)


class RoleSchema(ReasonSchema):
    role = fields.String(required=True, validate=validate.OneOf(list(map(str, Role))))


class NewNoteSchema(Body):
    words = fields.String(required=True, validate=validate.Length(1, MAX_REASON_LENGTH))


class NewBlockSchema(Body):
    game = fields.String(metadata=about("A game's id."))
    seq = fields.Integer(strict=True, validate=_A_NUMBER, metadata=about("A message of that game."))
    seat = fields.String(validate=validate.OneOf(SEATS), metadata=about("Or a player of that game."))


class NewReportSchema(NewBlockSchema):
    scenario = fields.String(metadata=about("Or, in place of a game, the slug of a shared scenario."))
    reason = fields.String(load_default="", validate=validate.Length(max=MAX_WORDS_LENGTH))


class ProgressSchema(Answer):
    games = whole("How many were given time.")
    next = text("If games are left, send the request again with this as `after`.", null=True)


class RewindPlanSchema(Answer):
    seq = whole("The last event that stands.")
    taken_back = texts("A sentence for each move.")
    crosses_reveal = flag("Whether the players have seen something that they would not yet know.")
    reveals = texts()


class SanctionSchema(Answer):
    id = whole()
    kind = text()
    reason = text()
    until = fields.DateTime(required=True, allow_none=True)


class MailBodySchema(Answer):
    subject = text()
    text = text("Without reply keys and sign-in links.")


class FiledReportSchema(Answer):
    id = whole()
    subject = text("`message`, `player`, `scenario` or `game`.")
    status = text("`open`, `resolved` or `dismissed`.")
    words = text()
    answer = text("The moderator's.", null=True)
    has_a_moderator = fields.Function(
        has_a_moderator,
        required=True,
        metadata={"type": "boolean", **about("False while it waits because it concerns every moderator's own games.")},
    )
    created_at = fields.DateTime(required=True)


class FiledReportPageSchema(Answer):
    items = many(FiledReportSchema)
    next = whole("Send it as `after`. Null on the last page.", null=True)


class BlockedSchema(Answer):
    id = whole()
    name = text()


class BlockedPageSchema(Answer):
    items = many(BlockedSchema)
    next = whole("Always null.", null=True)
