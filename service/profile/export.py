"""All that Seapost holds about a person, as JSON values. A game appears only as their own seat may see it."""

from datetime import datetime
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
from service.games.loading import LoadedGame
from service.games.models import Player
from service.scenarios.models import Upload


def export_data(user_id: int) -> dict[str, Any]:
    user = db.session.get_one(User, user_id)
    places = db.session.scalars(select(Player).filter_by(user_id=user_id).order_by(Player.id)).all()
    return {
        "format": 1,
        "exported_at": now().isoformat(),
        "account": {
            **_columns(user, "email name role language timezone"),
            **_columns(user, "quiet_from quiet_until unwanted_mail created_at verified_at"),
            "mail_is_stopped": suppression_of(user.email) is not None,
        },
        "second_addresses": _rows(SecondAddress, "email may_answer proved_at", user_id=user_id),
        "blocked": _rows(Block, "blocked_id created_at", user_id=user_id),
        "webhooks": _rows(Webhook, "url format types created_at", user_id=user_id),
        "tokens": _rows(ApiToken, "name scopes created_at expires_at last_used_at revoked_at", user_id=user_id),
        "scenarios": _rows(Upload, "slug name visibility created_at source draft", owner_id=user_id),
        "games": [_game(player, user_id) for player in places],
        "mail_to_you": _rows(OutgoingMail, "kind game_id status created_at subject", user_id=user_id),
        "mail_from_you": _rows(IncomingMail, "sender game_id received_at fate", _is_from(user)),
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
    if not member_of(game, user_id):
        return shown
    loaded = LoadedGame(game)
    log = events_after(loaded, player, after=0, size=game.last_seq + 1).items
    return {
        **shown,
        **_columns(game, "status options turn_seconds finished_at"),
        "players": [_columns(other, "name seat") for other in loaded.players],
        "log": [{"seq": logged.seq, "at": logged.at.isoformat(), "text": logged.text} for logged in log],
    }


def _rows(model: type[Model], names: str, *which: ColumnElement[bool], **owner: object) -> list[dict[str, Any]]:
    query = select(model).where(*which).filter_by(**owner)
    query = query.options(*(undefer(getattr(model, name)) for name in names.split()))
    return [_columns(row, names) for row in db.session.scalars(query.order_by(*model.__table__.primary_key))]


def _columns(row: Model, names: str) -> dict[str, Any]:
    values = {name: getattr(row, name) for name in names.split()}
    return {name: value.isoformat() if isinstance(value, datetime) else value for name, value in values.items()}
