"""Answers about a game's past."""

from marshmallow import fields

from service.api.schemas.answers import EventSchema
from service.api.schemas.position import Answer, PositionSchema
from service.api.schemas.words import about, flag, many, text, texts, whole


class StepSchema(Answer):
    number = whole()
    last = whole("The number of the latest move.")
    at = fields.DateTime(required=True)
    turn_starts = fields.List(fields.Integer(), required=True, metadata=about("The moves after which a turn began."))
    events = many(EventSchema, "What this move did.")
    position = fields.Nested(PositionSchema, required=True)


class TallySchema(Answer):
    turn = whole()
    points = fields.Dict(fields.String(), fields.Integer(), required=True, metadata=about("By seat, as all saw them."))


class ThrowsSchema(Answer):
    total = whole()
    rolled = whole()
    expected = fields.Float(required=True)


class StatisticsSchema(Answer):
    points = many(TallySchema, "After each turn; in a long game, after every few.")
    dice = many(ThrowsSchema)


class FairnessSchema(Answer):
    is_fair = flag("Whether board, seats and every result came from the committed secret.")
    problems = texts()


def _text_by(key: str) -> fields.Dict:
    return fields.Dict(fields.String(), fields.String(), required=True, metadata=about(f"By {key}."))


class DealSchema(Answer):
    hexes = _text_by("hex, like `wood8`")
    harbours = _text_by("edge")
    spare_harbours = texts()


class RecordSchema(Answer):
    format = whole()
    scenario = text("The scenario file's text.")
    options = fields.Dict(required=True)
    seats = texts()
    names = _text_by("seat")
    chance = whole("The version of the method by which chance is drawn.")
    contributions = _text_by("seat")
    board = fields.Nested(DealSchema, required=True)
    secret = text()
    commitment = text()
    rewinds = fields.List(fields.Dict(), metadata=about("Where a moderator went back, and chance began anew."))
    stopped = fields.Boolean(metadata=about("True if it was ended after its last move, and the most points won."))
    moves = texts("Like `red: roll => 3 4`.")
