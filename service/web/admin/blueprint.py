"""The dashboard's blueprint, and reading a list's filters from the query string."""

from collections.abc import Iterable
from datetime import date
from typing import Any
from urllib.parse import urlencode

from flask import request

from service.base.database import MAX_ID
from service.base.errors import Invalid
from service.moderation.lists.queries import Named, games_named, people_named
from service.moderation.own_games import OwnGames
from service.moderation.permissions import expect_moderator, own_games_of
from service.web.site.pages import Pages
from service.web.site.visitor import member

pages = Pages("admin", url_prefix="/admin")


@pages.before_request
def _expect_moderator() -> None:
    expect_moderator(me())


def me() -> int:
    return member().id


def own() -> OwnGames:
    """A form asks this first, so that no one types a reason for what is then refused."""
    return own_games_of(me())


def number_asked(name: str) -> int | None:
    typed = request.values.get(name, "").strip()
    if typed and not (typed.isascii() and typed.isdigit() and len(typed) <= 10 and int(typed) <= MAX_ID):
        raise Invalid("bad_filter", f"`{name}` must be a whole number, not `{typed[:40]}`.")
    return int(typed) if typed else None


def day_asked(name: str) -> date | None:
    typed = request.args.get(name, "").strip()
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise Invalid("bad_filter", f"`{name}` must be a day such as 2027-01-31, not `{typed[:40]}`.") from None


def asked(*names: str) -> dict[str, Any]:
    """These filters and the cursor, as a list takes them."""
    filters = {
        "search": request.args.get("search"),
        "state": request.args.get("state"),
        "user_id": number_asked("person"),
        "game_id": request.args.get("game"),
    }
    return {name: filters[name] for name in names} | {"cursor": number_asked("cursor")}


def narrowed(*names: str) -> dict[str, Named]:
    """The person and the game to which a link has narrowed a list."""
    chosen = {}
    if "person" in names and (user_id := number_asked("person")):
        chosen["person"] = people_named([user_id]).get(user_id, Named(user_id, "an unknown person"))
    if "game" in names and (game_id := request.args.get("game")):
        chosen["game"] = games_named([game_id]).get(game_id, Named(game_id, "an unknown game"))
    return chosen


def options(values: Iterable[str]) -> list[tuple[str, str]]:
    return [("", "Any"), *((value, value.replace("_", " ").capitalize()) for value in values)]


def this_page_with(**changes: object) -> str:
    query = urlencode({name: value for name, value in (request.args.to_dict() | changes).items() if value is not None})
    return f"{request.path}?{query}" if query else request.path
