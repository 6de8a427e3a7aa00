"""What the API answers."""

from collections.abc import Mapping
from typing import Any

from marshmallow import INCLUDE, fields, post_dump, validate

from rules import SEATS
from service.api.schemas.position import Answer as Answer
from service.api.schemas.position import PositionSchema
from service.api.schemas.words import AsIs, about, flag, text, whole
from service.games.models import Membership, Status

_A_SEAT = validate.OneOf(SEATS)


class _Open(Answer):
    """An object with further fields, which depend on its kind."""

    class Meta:
        unknown = INCLUDE

    @post_dump(pass_original=True)
    def _keep_the_rest(self, dumped: dict[str, Any], original: Mapping[str, Any], **kwargs: Any) -> dict[str, Any]:
        return dumped | {key: value for key, value in original.items() if key not in dumped}


class ActionSchema(_Open):
    """In the document, `kinds.actions` takes its place."""

    type = fields.String(required=True)
    command = fields.String()


class EventSchema(_Open):
    """In the document, `kinds.events` takes its place."""

    seq = fields.Integer()
    type = fields.String(required=True)
    text = fields.String(required=True)
    at = fields.DateTime()


class PlayerSchema(Answer):
    name = fields.String(required=True)
    seat = text("Null until the start.", null=True)
    standing = fields.String(required=True, validate=validate.OneOf([each.value for each in Membership]))
    bot = fields.String(required=True, allow_none=True, metadata=about("The bot that plays the seat."))
    is_bot = flag("Whether a program plays the seat: one of Seapost's, or a bot account.")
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
    open_seats = whole("Seats in the lobby that anyone may take.")
    allows_spectators = flag()
    card_counting = flag()
    rated = flag()
    least_reliability = fields.Float(required=True, metadata=about("Of whoever takes an open seat."))
    league = whole("The id of the league that it belongs to.", null=True)
    created_at = fields.DateTime(required=True)
    commitment = fields.String(required=True, metadata=about("Binds Seapost to the game's secret."))
    secret = fields.String(metadata=about("Only once the game is over."))
    players = fields.List(fields.Nested(PlayerSchema), required=True)
    last_seq = whole("The `seq` of the latest event, to send as `after` when you wait for the next.")
    you = text("Your seat. Null until the start, and for a spectator.", null=True)
    waiting = fields.List(fields.Nested(WaitSchema), required=True)
    position = AsIs(PositionSchema, required=True, allow_none=True, metadata=about("Null until the start."))
    legal = fields.List(AsIs(ActionSchema), required=True, metadata=about("What you can do now."))
    orders = fields.List(fields.Nested(OrderSchema), required=True, metadata=about("Your standing orders."))
    notices = fields.List(fields.Nested(NoticeSchema), required=True, metadata=about("What they did of late."))


class _Outcome(Answer):
    applied = fields.List(fields.String(), required=True, metadata=about("The commands that stand."))
    untried = fields.List(fields.String(), required=True, metadata=about("The commands that were not reached."))
    notes = fields.List(fields.String(), required=True, metadata=about("What commands such as `help` answered."))
    events = fields.List(fields.Nested(EventSchema), required=True, metadata=about("What happened as a result."))


class PlayedSchema(GameSchema, _Outcome):
    pass


class ChoiceSchema(Answer):
    letter = fields.String(required=True)
    commands = fields.List(fields.String(), required=True, metadata=about("A whole reply. Send it as `commands`."))


class ReadingSchema(Answer):
    commands = fields.List(fields.String(), required=True, metadata=about("What would run. Empty while unsure."))
    choices = fields.List(fields.Nested(ChoiceSchema), required=True, metadata=about("What may have been meant."))
    answer = text("To the questions in the text.", null=True)
    doubt = text("Why nothing would run, if the text is unclear.", null=True)
    talk = text("The words that are no move, and that nobody would see.", null=True)


class Page(Answer):
    next = fields.Integer(required=True, allow_none=True, metadata=about("Send it as `after`. Null on the last page."))


class GamePageSchema(Page):
    items = fields.List(fields.Nested(GameSchema), required=True)


class EventPageSchema(Page):
    items = fields.List(fields.Nested(EventSchema), required=True)


class RematchSchema(Answer):
    note = text("What happened, in words.")
    game = AsIs(GameSchema, required=True, allow_none=True, metadata=about("Null if it began without you."))


class ProblemSchema(_Open):
    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = fields.String(required=True, metadata=about("Stable, for programs: an `ErrorCode` or a `RefusalCode`."))
    detail = fields.String(required=True, metadata=about("The cause, for people."))
    errors = fields.List(fields.Dict(), metadata=about("With `invalid_request`: each `field` and `message`."))
    problems = fields.List(fields.Dict(), metadata=about("With `bad_scenario`: each `line`, `key` and `message`."))
    retry_after = fields.Float(metadata=about("As in the header `Retry-After`."))


class RefusalSchema(ProblemSchema, _Outcome):
    undone = fields.List(fields.String(), required=True, metadata=about("Commands that fell with the refused one."))
    refused = fields.String(required=True, allow_none=True, metadata=about("Null if the commands could not be read."))
    game = fields.Nested(GameSchema, required=True)
    choices = fields.List(fields.Nested(ChoiceSchema), metadata=about("With `unclear`: what may have been meant."))
