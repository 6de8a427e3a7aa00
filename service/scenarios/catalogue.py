"""Listing and finding the scenarios that someone may see."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import Any

from sqlalchemy import select

import rules
from rules.frame.options import did_you_mean
from rules.state.message import Message, sentences
from service.accounts.models import User
from service.base.database import db
from service.base.errors import Forbidden, Invalid, NotFound
from service.base.paging import Page, page_of
from service.scenarios.checking import check_source
from service.scenarios.models import Upload, Visibility

CATEGORIES = ("shipped", "mine", "public")
FIRST_SCENARIO = "new-shores"  # what a newcomer is offered first
SLUG_SECRET_LENGTH = 16  # 80 bits, so that a link cannot be guessed
UPLOAD_SLUG = re.compile(rf"[a-z0-9-]{{1,40}}-[a-z2-7]{{{SLUG_SECRET_LENGTH}}}")

_BATCH = 128
_FIRST_UPLOAD = 1000  # cursors below it count shipped scenarios


@dataclass(frozen=True)
class Listed:
    slug: str
    name: str
    about: str
    players: tuple[int, int]
    points: int
    twists: list[str]
    cursor: int
    shipped: bool = True
    visibility: str = Visibility.PUBLIC
    author: str | None = None
    is_yours: bool = False
    is_withheld: bool = False


@cache
def _shipped() -> Mapping[str, Listed]:
    listed = {}
    sources = rules.shipped_scenarios()
    for cursor, slug in enumerate(sorted(sources, key=lambda slug: not slug.startswith(FIRST_SCENARIO)), 1):
        read = rules.read_scenario(sources[slug])
        twists = [twist.name for twist in read.twists]
        listed[slug] = Listed(slug, read.name, read.about, read.players, read.points, twists, cursor)
    return listed


def shipped_list() -> list[Listed]:
    """The one for beginners first."""
    return list(_shipped().values())


def as_listed(upload: Upload, viewer_id: int | None, author: User | None = None) -> Listed:
    return Listed(
        slug=upload.slug,
        name=upload.name,
        about=upload.about,
        players=(upload.fewest_players, upload.most_players),
        points=upload.points,
        twists=upload.twists,
        cursor=_FIRST_UPLOAD + upload.id,
        shipped=False,
        visibility=upload.visibility,
        author=(author or db.session.get_one(User, upload.owner_id)).name,
        is_yours=upload.owner_id == viewer_id,
        is_withheld=upload.withheld,
    )


def list_scenarios(
    user_id: int | None,
    after: int = 0,
    size: int = 100,
    only: str | None = None,
    matches: Callable[[Listed], bool] = lambda _: True,
) -> Page[Listed]:
    """The shipped ones, then the user's own and the public ones, oldest first. `only` is one of `CATEGORIES`."""
    rows = [each for each in _shipped().values() if each.cursor > after and only in (None, "shipped")]
    uploads = () if only == "shipped" else _uploads(user_id, after - _FIRST_UPLOAD, only)
    found = islice(filter(matches, chain(rows, uploads)), size + 1)
    return page_of(list(found), size, lambda each: each.cursor)


def _uploads(user_id: int | None, after_id: int, only: str | None) -> Iterator[Listed]:
    """In batches, since a search may have to read many."""
    mine, public = Upload.owner_id == user_id, Upload.visibility == Visibility.PUBLIC
    wanted = {None: mine | public, "mine": mine, "public": public}[only]
    uploads = select(Upload, User).join(User).where(wanted, Upload.source != "").order_by(Upload.id).limit(_BATCH)
    while True:
        rows = db.session.execute(uploads.where(Upload.id > after_id)).all()
        yield from (as_listed(upload, user_id, author) for upload, author in rows)
        if len(rows) < _BATCH:
            return
        after_id = rows[-1][0].id


def find_scenario(slug: str, user_id: int | None) -> Listed:
    return _shipped().get(slug) or as_listed(_visible_upload(slug, user_id), user_id)


def own_upload(slug: str, user_id: int, *, or_draft: bool = False) -> Upload:
    """One that has only ever been a draft is found only with `or_draft`."""
    if or_draft and slug not in _shipped() and (upload := any_upload(slug)).owner_id == user_id:
        return upload
    if not find_scenario(slug, user_id).is_yours:
        raise Forbidden(
            "not_your_scenario", Message("Only its owner can change a scenario. Make a copy, and change that.")
        )
    return _visible_upload(slug, user_id)


def source_of(slug: str, user_id: int | None) -> str:
    """For a request that names the scenario in a field. Where the slug is the address, ask `find_scenario` first."""
    try:
        return rules.shipped_scenarios().get(slug) or _visible_upload(slug, user_id).source
    except NotFound:
        raise unknown_scenario(slug) from None


def unknown_scenario(slug: str) -> Invalid:
    advice = did_you_mean(slug, rules.shipped_scenarios())
    return Invalid("unknown_scenario", sentences(Message("Unknown scenario `{word}`.", word=slug[:60]), advice))


def playable(source: str, options: Mapping[str, Any] | None = None) -> rules.Scenario:
    """The scenario, or a failure that names every problem."""
    return check_source(source, options).fit_scenario()


def any_upload(slug: str) -> Upload:
    upload = db.session.scalar(select(Upload).filter_by(slug=slug)) if UPLOAD_SLUG.fullmatch(slug) else None
    if upload is None:
        raise _no_such_scenario()
    return upload


def _visible_upload(slug: str, user_id: int | None) -> Upload:
    upload = any_upload(slug)
    if (upload.visibility == Visibility.PRIVATE and upload.owner_id != user_id) or not upload.source:
        raise _no_such_scenario()
    return upload


def _no_such_scenario() -> NotFound:
    return NotFound("no_such_scenario", Message("No scenario that you may see has this slug."))
