"""All that Seapost holds about a person, as JSON. A game appears only as their own seat may see it."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import datetime
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import undefer

from service.accounts.models import ApiToken, Block, SecondAddress, User
from service.accounts.second_addresses import second_addresses
from service.base.database import Model, db
from service.base.runtime import now
from service.delivery.inbox import IncomingMail, MailStatus
from service.delivery.outbox import OutgoingMail
from service.delivery.suppressions import suppression_of
from service.delivery.webhooks.models import Webhook
from service.games.access import member_of
from service.games.history.log import events_after
from service.games.history.track_records import track_record_of
from service.games.loading import LoadedGame
from service.games.models import Player, SeatResult
from service.games.review.queue import stored_review
from service.opponents.leagues.models import Member
from service.opponents.leagues.standings import standings_of
from service.opponents.seeks.models import Seek
from service.ratings.models import RatedResult
from service.ratings.results import result_of
from service.scenarios.models import Upload

GAMES_IN_A_PIECE = 1
MAILS_IN_A_PIECE = 500


def export_text(user_id: int) -> Iterator[str]:
    """In pieces, so that it takes little memory however many games there are."""
    user = db.session.get_one(User, user_id)
    sent = partial(_columns, names="kind game_id status created_at subject")
    received = partial(_columns, names="sender game_id received_at fate")
    lists = {
        "games": _items(Player, Player.user_id == user_id, partial(_game, user_id=user_id), GAMES_IN_A_PIECE),
        "leagues": _items(Member, Member.person_id == user_id, _league, GAMES_IN_A_PIECE),
        "mail_to_you": _items(OutgoingMail, OutgoingMail.user_id == user_id, sent, MAILS_IN_A_PIECE),
        "mail_from_you": _items(IncomingMail, _is_from(user), received, MAILS_IN_A_PIECE),
    }
    yield json.dumps(_account(user), indent=1).removesuffix("\n}")
    for name, items in lists.items():
        yield f',\n "{name}": ['
        yield from items
        yield "\n ]"
    yield "\n}\n"


def _items(
    model: Any,
    which: ColumnElement[bool],
    shown: Callable[[Any], Any],
    size: int,
) -> Iterator[str]:
    query, after, comma = select(model).where(which).order_by(model.id).limit(size), 0, ""
    while rows := db.session.scalars(query.where(model.id > after)).all():
        piece = comma + ",".join(f"\n  {json.dumps(shown(row))}" for row in rows)
        after, comma = rows[-1].id, ","
        yield piece


def _account(user: User) -> dict[str, Any]:
    user_id = user.id
    return {
        "format": 1,
        "exported_at": now().isoformat(),
        "account": {
            **_columns(user, "email name role language timezone"),
            **_columns(user, "quiet_from quiet_until unwanted_mail created_at verified_at"),
            "mail_is_stopped": suppression_of(user.email) is not None,
        },
        "record": asdict(track_record_of(user_id)),
        "seeks": _rows(Seek, "scenario players turn_seconds pace rated least_reliability created_at", user_id=user_id),
        "second_addresses": _rows(SecondAddress, "email may_answer proved_at", user_id=user_id),
        "blocked": _rows(Block, "blocked_id created_at", user_id=user_id),
        "webhooks": _rows(Webhook, "url format types created_at", user_id=user_id),
        "tokens": _rows(ApiToken, "name scopes created_at expires_at last_used_at revoked_at", user_id=user_id),
        "scenarios": _rows(Upload, "slug name visibility created_at source draft", owner_id=user_id),
    }


def _is_from(user: User) -> ColumnElement[bool]:
    """Anyone can claim an address, so mail from one that is not proved counts only if it carried their key."""
    seconds = second_addresses(user)
    is_proved = IncomingMail.sender.in_([user.email, *(second.email for second in seconds if second.proved_at)])
    was_accepted = IncomingMail.sender.in_([second.email for second in seconds]) | (IncomingMail.fate == MailStatus.RAN)
    return is_proved | ((IncomingMail.user_id == user.id) & was_accepted)


def _game(player: Player, user_id: int) -> dict[str, Any]:
    game = player.game
    shown = {
        **_columns(game, "id title scenario_slug created_at"),
        "you": _columns(player, "name standing seat away_until timeouts"),
    }
    if result := db.session.scalar(select(SeatResult).filter_by(player_id=player.id)):
        shown["result"] = _columns(result, "place points ending")
    if game.rated and (rated := result_of(game.id)):
        shown["rating"] = _rating(rated, user_id)
    if not member_of(game, user_id):
        return shown
    loaded = LoadedGame(game)
    log = events_after(loaded, player, after=0, size=game.last_seq + 1).items
    review = stored_review(game.id, player)
    return {
        **shown,
        **_columns(game, "status options turn_seconds finished_at"),
        "players": [_columns(other, "name seat") for other in loaded.players],
        "log": [{"seq": logged.seq, "at": logged.at.isoformat(), "text": logged.text} for logged in log],
        "review": review.findings.to_json() if review and review.findings.is_complete else None,
    }


def _rating(result: RatedResult, user_id: int) -> dict[str, Any] | None:
    for change in result.changes:
        if change.person_id == user_id:
            ratings = {"before": change.before.rating, "after": change.after.rating}
            return ratings | _columns(change, "place mu sigma") | _columns(result, "voided_at")
    return None


def _league(member: Member) -> dict[str, Any]:
    own = (asdict(standing) for standing in standings_of(member.league) if standing.id == member.person_id)
    return _columns(member.league, "id name season status scenario") | {"you": next(own, member.standing)}


def _rows(model: type[Model], names: str, **owner: object) -> list[dict[str, Any]]:
    query = select(model).filter_by(**owner)
    query = query.options(*(undefer(getattr(model, name)) for name in names.split()))
    return [_columns(row, names) for row in db.session.scalars(query.order_by(*model.__table__.primary_key))]


def _columns(row: Model, names: str) -> dict[str, Any]:
    values = {name: getattr(row, name) for name in names.split()}
    return {name: value.isoformat() if isinstance(value, datetime) else value for name, value in values.items()}
