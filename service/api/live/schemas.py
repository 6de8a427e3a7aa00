"""Queries, bodies and answers of held requests and webhooks."""

from marshmallow import fields, validate

from service.api.schemas.answers import Answer, GamePageSchema, Page
from service.api.schemas.requests import Body, PageQuery
from service.api.schemas.words import about
from service.delivery.outbox import DeliveryStatus
from service.delivery.webhooks.addresses import MAX_URL_LENGTH
from service.delivery.webhooks.models import PING, Format, Topic

MAX_WAIT_SECONDS = 120

_TOPICS = [each.value for each in Topic]
_A_FORMAT = validate.OneOf([each.value for each in Format])


class HeldQuery(PageQuery):
    wait = fields.Float(
        load_default=0,
        validate=validate.Range(0, MAX_WAIT_SECONDS),
        metadata=about("With nothing new, hold the request for up to this many seconds."),
    )


class UpdatePageSchema(GamePageSchema):
    cursor = fields.Integer(required=True, metadata=about("Send it as `after` to get what changes from now on."))


class NewWebhookSchema(Body):
    url = fields.String(required=True, metadata=about("Where to POST.", maxLength=MAX_URL_LENGTH))
    types = fields.List(
        fields.String(validate=validate.OneOf(_TOPICS)),
        validate=validate.Length(min=1),
        metadata=about("What to be told of. By default, only `game.waiting`."),
    )
    form = fields.String(
        data_key="format",
        validate=_A_FORMAT,
        metadata=about("By default `standard`, unless the URL is one of Discord or Slack."),
    )


class DeliverySchema(Answer):
    id = fields.String(required=True, attribute="token", metadata=about("Its `webhook-id` header."))
    type = fields.String(required=True, validate=validate.OneOf([*_TOPICS, PING]))
    data = fields.Dict(required=True)
    status = fields.String(required=True, validate=validate.OneOf([each.value for each in DeliveryStatus]))
    attempts = fields.Integer(required=True)
    created_at = fields.DateTime(required=True)
    tried_at = fields.DateTime(required=True, allow_none=True)
    response_status = fields.Integer(required=True, allow_none=True, attribute="answer")
    error = fields.String(required=True, allow_none=True, attribute="remark")


class WebhookSchema(Answer):
    id = fields.String(required=True)
    url = fields.String(required=True)
    types = fields.List(fields.String(validate=validate.OneOf(_TOPICS)), required=True)
    format = fields.String(required=True, validate=_A_FORMAT)
    enabled = fields.Boolean(required=True, metadata=about("False after lasting failure."))
    created_at = fields.DateTime(required=True)
    failing_since = fields.DateTime(required=True, allow_none=True)


class MadeWebhookSchema(WebhookSchema):
    secret = fields.String(required=True, metadata=about("Verifies each call. It is shown only this once."))


class WebhookInFullSchema(WebhookSchema):
    deliveries = fields.List(fields.Nested(DeliverySchema), required=True, metadata=about("The latest, newest first."))


class WebhookPageSchema(Page):
    items = fields.List(fields.Nested(WebhookSchema), required=True)
