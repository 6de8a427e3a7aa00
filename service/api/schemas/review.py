"""The review of a game that is over."""

from marshmallow import fields

from service.api.schemas.position import Answer
from service.api.schemas.words import about, keyed, many, text, whole


def _number(description: str) -> fields.Float:
    return fields.Float(required=True, metadata=about(description))


class ChancesSchema(Answer):
    turn = whole()
    move = whole("The turn's last move.")
    seats = fields.Dict(fields.String(), fields.Float(), required=True, metadata=about("By seat, from 0 to 1."))


class LuckSchema(Answer):
    cards = whole("How many the dice brought, those for gold too.")
    expected = _number("How many they bring on average, with the buildings and the robber as they stood at each roll.")


class MomentSchema(Answer):
    move = whole("Its number, as in `/moves/{number}`. You chose in the position after the move before it.")
    turn = whole("0 in set-up.")
    seat = text()
    played = text("Your command.")
    better = text("A better one, perhaps with those that it leads up to.")
    chance_played = _number("Your chance to win after `played`, judged by what you could see.")
    chance_better = _number("The same after `better`.")
    text = text("All this in words.")


class ReviewSchema(Answer):
    chances = many(ChancesSchema, "Each seat's chance to win, after each turn.")
    luck = keyed(LuckSchema, "By seat.")
    moments = many(MomentSchema, "Your few decisions that cost most, the costliest first. A spectator has none.")


class PendingReviewSchema(Answer):
    status = text("Always `pending`.")
