# mypy: allow-untyped-decorators
"""The feed of all of a caller's games, and webhooks."""

from typing import Any

from flask import Response, jsonify, url_for

from service.api.access import caller
from service.api.blueprint import Blueprint
from service.api.game_json import show_game
from service.api.live import schemas
from service.api.live.long_polling import hold_request
from service.base.paging import page_of
from service.delivery.webhooks import management
from service.delivery.webhooks.feed import changes_after
from service.delivery.webhooks.models import Webhook, WebhookDelivery
from service.delivery.webhooks.payloads import secret_of
from service.games.access import member_of
from service.games.loading import LoadedGame, find_game
from service.games.waiters import Count

routes = Blueprint("live", "Hear of changes without polling.")


@routes.get("/updates")
@routes.arguments(schemas.HeldQuery, location="query", as_kwargs=True)
@routes.response(200, schemas.UpdatePageSchema)
def list_updates(after: int, wait: float, limit: int = 50) -> Response:
    """Wait on all of your games at once

    Lists the games and invitations that have changed since the `cursor` of your last answer, as they stand now.
    """
    user_id = caller().user_id
    if wait and not changes_after(user_id, after, 1):
        hold_request(Count.CHANGES_FOR_USER, user_id, above=after, seconds=wait)
    page = page_of(changes_after(user_id, after, limit + 1), limit, lambda change: change.number)
    changed = [LoadedGame(game) for change in page.items if member_of(game := find_game(change.game_id), user_id)]
    games = [show_game(loaded, loaded.player_for(user_id)) for loaded in changed]
    return jsonify(items=games, next=page.next, cursor=page.items[-1].number if page.items else after)


@routes.post("/webhooks")
@routes.arguments(schemas.NewWebhookSchema, example={"url": "https://bot.example.org/seapost"})
@routes.response(201, schemas.MadeWebhookSchema)
def make_webhook(wanted: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """Have Seapost call you

    When a game starts to wait for you, it posts `{"type": "game.waiting", "data": {"game": "ID"}}`, signed as
    Standard Webhooks.
    """
    webhook = management.add_webhook(caller().user_id, **wanted)
    location = url_for(".get_webhook", webhook_id=webhook.id)
    return _shown(webhook) | {"secret": secret_of(webhook)}, {"Location": location}


@routes.get("/webhooks")
@routes.response(200, schemas.WebhookPageSchema)
def list_webhooks() -> dict[str, Any]:
    """List your webhooks"""
    return {"items": [_shown(webhook) for webhook in management.webhooks_of(caller().user_id)], "next": None}


@routes.get("/webhooks/<webhook_id>")
@routes.response(200, schemas.WebhookInFullSchema)
def get_webhook(webhook_id: str) -> dict[str, Any]:
    """Get a webhook, with its recent deliveries"""
    webhook = management.find_webhook(caller().user_id, webhook_id)
    return _shown(webhook) | {"deliveries": management.recent_deliveries(webhook)}


@routes.delete("/webhooks/<webhook_id>")
@routes.response(204)
def delete_webhook(webhook_id: str) -> None:
    """Delete a webhook"""
    management.remove_webhook(caller().user_id, webhook_id)


@routes.post("/webhooks/<webhook_id>/ping")
@routes.response(202, schemas.DeliverySchema)
def ping_webhook(webhook_id: str) -> WebhookDelivery:
    """Send a test call

    It is tried once. The webhook's `deliveries` show what came of it.
    """
    return management.ping(caller().user_id, webhook_id)


@routes.post("/webhooks/<webhook_id>/enable")
@routes.response(200, schemas.WebhookSchema)
def enable_webhook(webhook_id: str) -> dict[str, Any]:
    """Switch a webhook on again"""
    return _shown(management.switch_on(caller().user_id, webhook_id))


def _shown(webhook: Webhook) -> dict[str, Any]:
    return {
        "id": webhook.id,
        "url": webhook.url,
        "types": webhook.types,
        "format": webhook.format,
        "enabled": webhook.switched_off_at is None,
        "created_at": webhook.created_at,
        "failing_since": webhook.failing_since,
    }
