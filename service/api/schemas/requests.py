"""Bodies, queries and headers. They check shapes and sizes; what makes sense is for the use cases to say."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, pre_load, validate, validates_schema

from rules import BOTS, SEATS
from rules.bots.roster import BEST_BOT
from service.accounts.users import MAX_NAME_LENGTH
from service.api.schemas.words import about
from service.games.lobby.creation import DEFAULT_TURN_SECONDS, NewGame
from service.games.lobby.joining import MAX_ENTROPY_LENGTH
from service.games.models import Pace

MAX_OPTIONS = 30
MAX_CURSOR = 2**31 - 1
MAX_PAGE = 200
LEAST_RELIABILITY = "From 0, the default, to 1."


class Seconds(fields.Float):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> float:
        if isinstance(value, str):
            raise ValidationError("Write the number without quotes.")
        return super()._deserialize(value, attr, data, **kwargs)


class _OneForEachSeat(fields.List[str]):
    """A list that is refused for its length before its entries are read."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        if isinstance(value, list) and len(value) > len(SEATS):
            raise ValidationError(f"A table has at most {len(SEATS)} seats.")
        return super()._deserialize(value, attr, data, **kwargs)


class _Bots(fields.Field[list[str]]):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> list[str]:
        if type(value) is int and 0 <= value <= len(SEATS):
            return [BEST_BOT] * value
        if isinstance(value, list) and len(value) <= len(SEATS) and all(isinstance(name, str) for name in value):
            return value
        raise ValidationError(f'Give a count of at most {len(SEATS)}, or a list of as many names: ["{BEST_BOT}"].')


class _Actions(fields.Field[list[dict[str, Any]]]):
    """What is in each action is read by the rules, so that its faults come back as a refusal."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        if not (isinstance(value, list) and all(isinstance(action, dict) for action in value)):
            raise ValidationError('Give a list of objects, as in [{"type": "roll"}].')
        return value


def _few_options(options: Mapping[str, Any]) -> None:
    if len(options) > MAX_OPTIONS:
        raise ValidationError(f"Give at most {MAX_OPTIONS} options.")


class Body(Schema):
    @pre_load
    def _null_is_left_out(self, data: Mapping[str, Any], **kwargs: Any) -> dict[str, Any]:
        return {key: value for key, value in data.items() if value is not None}


class JoinSchema(Body):
    entropy = fields.String(
        validate=validate.Length(max=MAX_ENTROPY_LENGTH),
        metadata=about("Your share of the game's chance. Without it, Seapost draws one for you."),
    )


class NewGameSchema(JoinSchema):
    scenario = fields.String(required=True, metadata=about("A slug from `GET /scenarios`."))
    invite = _OneForEachSeat(fields.String(), metadata=about("The other players' mail addresses."))
    bots = _Bots(
        metadata=about(
            "How many of the best bot, or a list of bots by name.",
            oneOf=[
                {"type": "integer", "minimum": 0, "maximum": len(SEATS)},
                {"type": "array", "items": {"type": "string", "enum": list(BOTS)}, "maxItems": len(SEATS)},
            ],
        )
    )
    turn_seconds = Seconds(load_default=DEFAULT_TURN_SECONDS, metadata=about("The time for each decision."))
    pace = fields.String(
        validate=validate.OneOf(list(map(str, Pace))),
        metadata=about("With `brisk`, every seat starts with `auto roll`, `auto discard` and `auto gold` on."),
    )
    reserve_seconds = Seconds(metadata=about("Each seat's time for a late day. By default, half of `turn_seconds`."))
    trade_seconds = Seconds(metadata=about("How long `end when answered` waits. By default, 12 hours."))
    weekend_pause = fields.Boolean(metadata=about("Whether clocks stand still on each player's Saturday and Sunday."))
    away_days = fields.Integer(strict=True, metadata=about("Each seat's days away in this game. By default, 14."))
    open_seats = fields.Integer(strict=True, metadata=about("Seats that anyone may take, from `GET /tables`."))
    allows_spectators = fields.Boolean(metadata=about("Whether anyone who has its id may watch."))
    rated = fields.Boolean(metadata=about("It takes a shipped scenario with its own options, and two people."))
    least_reliability = fields.Float(metadata=about(f"Of whoever takes an open seat. {LEAST_RELIABILITY}"))
    card_counting = fields.Boolean(metadata=about("Whether Seapost counts the cards for all. By default, it does."))
    title = fields.String(validate=validate.Length(max=MAX_NAME_LENGTH))
    language = fields.String(metadata=about("For guests who have none yet, such as `cs`. By default, yours."))
    options = fields.Dict(validate=_few_options, metadata=about("By key, as `GET /scenarios/{slug}` lists them."))

    @post_load
    def _as_new_game(self, data: dict[str, Any], **kwargs: Any) -> NewGame:
        return NewGame(**data | {"scenario": data["scenario"].strip().lower()})


class SubmissionSchema(Body):
    commands = fields.String(metadata=about("Commands as they are typed, with `;` or line breaks between them."))
    actions = _Actions(
        metadata=about(
            "Action objects, such as entries of `legal`.", type="array", items={"$ref": "#/components/schemas/Action"}
        )
    )
    text = fields.String(metadata=about("Plain words. It runs what `POST /games/{game_id}/reading` gives."))

    @validates_schema
    def _one_or_the_other(self, data: Mapping[str, Any], **kwargs: Any) -> None:
        if len(data) != 1:
            raise ValidationError("Send either `commands` (text) or `actions` (a list), and not both; or `text` alone.")


class TextSchema(Body):
    text = fields.String(required=True, metadata=about("A reply in plain words, in any language that Seapost speaks."))


class PreviewQuery(Schema):
    preview = fields.Boolean(load_default=False, metadata=about("Show what would happen, and change nothing."))


class PageQuery(Schema):
    after = fields.Integer(
        load_default=0, validate=validate.Range(0, MAX_CURSOR), metadata=about("The `next` of the page before.")
    )
    cursor = fields.Integer(validate=validate.Range(0, MAX_CURSOR), metadata=about("Another name for `after`."))
    limit = fields.Integer(validate=validate.Range(1, MAX_PAGE), metadata=about("The most items on a page."))

    @post_load
    def _one_name(self, data: dict[str, int], **kwargs: Any) -> dict[str, int]:
        data["after"] = data.pop("cursor", data["after"])
        return data


class KeyHeader(Schema):
    key = fields.String(
        data_key="Idempotency-Key",
        validate=validate.Length(1, 255),
        metadata=about("A repeat with the same key changes nothing, and gets the first answer."),
    )


class MoveHeaders(KeyHeader):
    if_match = fields.String(
        data_key="If-Match",
        metadata=about("The game's `ETag` or `version`. If the game has changed since, the answer is 412."),
    )
