# mypy: allow-untyped-decorators
"""Seeks, and the record and ratings that come of their games."""

from flask import Response

from service.api.access import caller
from service.api.blueprint import Blueprint
from service.api.etags import game_answer
from service.api.game_json import show_game
from service.api.paging import page_by_id
from service.api.schemas import opponents as schemas
from service.api.schemas.answers import GameSchema
from service.api.schemas.requests import PageQuery
from service.base.paging import Page
from service.games.history.track_records import TrackRecord, track_record_of
from service.games.models import Channel
from service.opponents.seeks import seeking
from service.opponents.seeks.offers import take_offered_seat
from service.ratings.lists import Ranked, ranking

routes = Blueprint("seeks", "Find a game with strangers, and see ratings and reliability.")


@routes.post("/seeks")
@routes.arguments(schemas.NewSeekSchema, example={"scenario": "new-shores", "players": 3, "rated": True})
@routes.response(201, schemas.SeekSchema)
def make_seek(wanted: seeking.NewSeek) -> seeking.OpenSeek:
    """Ask for a game

    When enough seeks fit, their game starts, and is listed by `GET /games`. That may be at once.
    """
    return seeking.make_seek(caller().user_id, wanted)


@routes.get("/seeks")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, schemas.SeekPageSchema)
def list_seeks(after: int, limit: int = 50) -> Page[seeking.OpenSeek]:
    """List your open seeks"""
    return page_by_id(seeking.seeks_of(caller().user_id), after, limit, lambda seek: seek.id)


@routes.delete("/seeks/<int:seek_id>")
@routes.response(204)
def withdraw_seek(seek_id: int) -> None:
    """Withdraw a seek"""
    seeking.withdraw_seek(caller().user_id, seek_id)


@routes.post("/seeks/offers/<int:offer_id>/take")
@routes.response(200, GameSchema)
def take_seat(offer_id: int) -> Response:
    """Take a seat that a seek of yours was offered, which ends that seek"""
    loaded = take_offered_seat(caller().user_id, offer_id, Channel.API)
    return game_answer(show_game(loaded, loaded.player_for(caller().user_id)))


@routes.get("/me/record")
@routes.response(200, schemas.TrackRecordSchema)
def get_track_record() -> TrackRecord:
    """Get your games, wins, rating, reliability and usual time to reply"""
    return track_record_of(caller().user_id)


@routes.get("/ratings")
@routes.arguments(schemas.RatingsQuery, location="query", as_kwargs=True)
@routes.response(200, schemas.RankedPageSchema)
def list_ratings(after: int, bots: bool, limit: int = 50) -> Page[Ranked]:
    """List those who have played rated games, best first"""
    return ranking(after, limit, of_bots=bots)
