"""Seeks, ratings and leagues."""

from typing import Any

from marshmallow import fields, post_load, pre_load, validate

from service.accounts.users import MAX_NAME_LENGTH
from service.api.schemas.answers import Page
from service.api.schemas.position import Answer
from service.api.schemas.requests import LEAST_RELIABILITY, Body, PageQuery, Seconds
from service.api.schemas.words import about, flag, many, text, texts, whole
from service.games.models import Pace
from service.opponents.leagues.creation import MOST_GAMES_EACH, MOST_MEMBERS, NewLeague
from service.opponents.seeks.seeking import NewSeek


class _Terms(Body):
    turn_seconds = Seconds(metadata=about("The time for each decision. By default, 2 days."))
    pace = fields.String(validate=validate.OneOf(list(map(str, Pace))), metadata=about("As for a game."))

    @pre_load
    def _plain_slug(self, data: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        slug = data.get("scenario")
        return data | {"scenario": slug.strip().lower()} if isinstance(slug, str) else data


class NewSeekSchema(_Terms):
    scenario = fields.String(metadata=about("The slug of a shipped scenario, or by default `any`."))
    players = fields.Integer(strict=True, metadata=about("The size of the table. By default, 3."))
    rated = fields.Boolean(metadata=about("By default, true."))
    least_reliability = fields.Float(metadata=about(f"Of the others. {LEAST_RELIABILITY}"))
    bots_after_days = fields.Integer(strict=True, metadata=about("When bots may fill the table. By default, never."))

    @post_load
    def _as_new_seek(self, data: dict[str, Any], **kwargs: Any) -> NewSeek:
        if data.get("scenario") == "any":
            del data["scenario"]
        return NewSeek(**data)


class SeatOfferSchema(Answer):
    id = whole()
    scenario = text()
    players = texts("The others' names.")
    seat = text("The seat to take over from a bot. Null for an open seat in a lobby.", null=True)


class SeekSchema(Answer):
    id = whole()
    scenario = text("Null for any.", null=True)
    players = whole()
    turn_seconds = fields.Float(required=True)
    pace = text()
    rated = flag()
    least_reliability = fields.Float(required=True)
    bots_at = fields.DateTime(required=True, allow_none=True, metadata=about("From when bots may fill the table."))
    lapses_at = fields.DateTime(required=True)
    offers = many(SeatOfferSchema, "Seats at existing tables that fit.")


class SeekPageSchema(Page):
    items = many(SeekSchema)


class TrackRecordSchema(Answer):
    games = whole("Those that were played to a winner.")
    wins = whole()
    rating = whole("Null before a rated game.", null=True)
    provisional = flag()
    reliability = fields.Float(required=True, metadata=about("From 0 to 1."))
    reply_seconds = fields.Float(required=True, allow_none=True, metadata=about("The median. Null before a reply."))


class RatingsQuery(PageQuery):
    bots = fields.Boolean(load_default=False, metadata=about("List bot accounts in place of people."))


class RankedSchema(Answer):
    id = whole()
    name = text()
    rating = whole()
    games = whole("The rated ones.")
    provisional = flag()


class RankedPageSchema(Page):
    items = many(RankedSchema)


class NewLeagueSchema(_Terms):
    name = fields.String(required=True, validate=validate.Length(max=MAX_NAME_LENGTH))
    scenario = fields.String(metadata=about("The slug of a shipped scenario."))
    invite = fields.List(
        fields.String(), required=True, metadata=about(f"The others' addresses: 2 to {MOST_MEMBERS - 1} of them.")
    )
    table_size = fields.Integer(strict=True, metadata=about("By default, 4. Some tables may be smaller."))
    games_each = fields.Integer(strict=True, metadata=about(f"From 1 to {MOST_GAMES_EACH}. By default, 3."))
    rated = fields.Boolean(metadata=about("By default, false."))

    @post_load
    def _as_new_league(self, data: dict[str, Any], **kwargs: Any) -> NewLeague:
        return NewLeague(**data)


class StandingSchema(Answer):
    place = whole("Equals share one.")
    name = text()
    played = whole()
    wins = whole()
    points = whole("In all their games.")
    share = fields.Float(required=True, metadata=about("Of each table's points, on average. It breaks ties."))


class LeagueSchema(Answer):
    id = whole()
    name = text()
    season = whole()
    status = text("`lobby`, `playing`, `finished`, or `abandoned` if it was called off.")
    maker = text("Their name.")
    you = text("`invited`, `joined` or `declined`.")
    scenario = text()
    table_size = whole()
    games_each = whole()
    turn_seconds = fields.Float(required=True)
    rated = flag()
    missing = texts("The names of those who have yet to answer.")
    unreachable = texts("Those of them whom no mail reaches.")
    games = texts("Their ids.")
    standings = many(StandingSchema, "By wins, and then by share of points.")
    next_season = whole("Its id.", null=True)


class LeaguePageSchema(Page):
    items = many(LeagueSchema)
