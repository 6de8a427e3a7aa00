"""Requests and answers about accounts and tokens."""

from datetime import UTC, datetime

from marshmallow import ValidationError, fields, validate

from service.accounts.models import MAIL_CHOICES
from service.accounts.users import MAX_NAME_LENGTH
from service.api.schemas.answers import Answer, Page
from service.api.schemas.requests import Body
from service.api.schemas.words import about, flag, many, text, texts, whole
from service.base.languages import LANGUAGES

_A_NAME = validate.Length(1, MAX_NAME_LENGTH)
_AN_HOUR = validate.Range(0, 23)


def _expect_this_millennium(instant: datetime) -> None:
    if not 2000 <= instant.year < 3000:
        raise ValidationError("Give a year from 2000 to 2999.")


class MeSchema(Answer):
    name = text()
    email = text()
    role = text("`player`, `moderator` or `admin`.")
    is_bot = flag()
    scopes = texts("What this token may do.")
    language = fields.String(required=True, attribute="reads", metadata=about("That of your mail, such as `cs`."))
    timezone = text(null=True)
    quiet_from = whole("The hour of your own day from which no mail that can wait is sent.")
    quiet_until = whole()
    unwanted_mail = texts()
    mail_is_stopped = flag()


class SettingsSchema(Body):
    name = fields.String(validate=_A_NAME)
    language = fields.String(metadata=about(f"One of {', '.join(LANGUAGES)}."))
    timezone = fields.String(validate=validate.Length(1, 100), metadata=about("Such as `Europe/Prague`."))
    quiet_from = fields.Integer(strict=True, validate=_AN_HOUR)
    quiet_until = fields.Integer(strict=True, validate=_AN_HOUR, metadata=about("The same hour twice is none."))
    unwanted_mail = fields.List(fields.String(validate=validate.OneOf(list(MAIL_CHOICES))))
    mail_is_stopped = fields.Boolean(metadata=about("Stopping all mail also declines your open invitations."))


class DeletionSchema(Body):
    confirm = text("The account's own address.")


class AbsenceSchema(Body):
    until = fields.Date(required=True, metadata=about("The day on which you are back."))


class AbsenceAnswerSchema(Answer):
    game = text("Its id.")
    refusal = text("Why this game did not agree.", null=True)


class AbsenceAnswersSchema(Answer):
    games = many(AbsenceAnswerSchema)


class NewAddressSchema(Body):
    address = text()


class AddressSchema(Answer):
    email = text()
    may_answer = flag("False until it is confirmed.")


class AddressPageSchema(Page):
    items = many(AddressSchema)


class NewTokenSchema(Body):
    name = fields.String(required=True, validate=_A_NAME)
    scopes = fields.List(
        fields.String(validate=validate.OneOf(["read", "play", "admin"])),
        validate=validate.Length(1, 3),
        metadata=about("By default `read` and `play`."),
    )
    expires_at = fields.AwareDateTime(
        default_timezone=UTC, validate=_expect_this_millennium, metadata=about("By default, when your own token does.")
    )


class TokenSchema(Answer):
    id = whole()
    name = text()
    scopes = texts()
    created_at = fields.DateTime(required=True)
    expires_at = fields.DateTime(required=True, allow_none=True)
    last_used_at = fields.DateTime(required=True, allow_none=True, metadata=about("To within ten minutes."))


class _WithSecret(Answer):
    token = text("It is shown once and never stored, so a replayed answer has null.", null=True)


class IssuedTokenSchema(TokenSchema, _WithSecret):
    pass


class TokenPageSchema(Page):
    items = many(TokenSchema)


class NewBotSchema(Body):
    name = fields.String(required=True, validate=_A_NAME)


class BotSchema(Answer):
    id = whole()
    name = text()
    email = text("Invite it by this address. No mail goes there.")


class BotWithTokenSchema(BotSchema, _WithSecret):
    pass


class BotPageSchema(Page):
    items = many(BotSchema)
