"""Upload, change and delete players' scenarios. A game holds its own copy of the text, so none of this touches one.

A scenario comes in as `check_file(text).fit_scenario()`, which is best done before the transaction.
"""

import re
import unicodedata
from datetime import timedelta

from sqlalchemy import func, select

import rules
from rules.state.message import Message, plural
from service.accounts.models import User
from service.accounts.restrictions import expect_unmuted
from service.base.database import db, transactional
from service.base.errors import Conflict, Invalid, TooMany
from service.base.rate_limits import RateLimit
from service.base.runtime import now
from service.base.tokens import random_name
from service.scenarios.catalogue import (
    SLUG_SECRET_LENGTH,
    Listed,
    any_upload,
    as_listed,
    find_scenario,
    own_upload,
    source_of,
)
from service.scenarios.models import Upload, Visibility
from service.scenarios.playtest import PlaytestResult, playtest
from service.scenarios.withholding import expect_not_withheld, withhold

MAX_UPLOADS = 200
PLAYTEST_SECONDS = 10
PLAYTESTS = RateLimit("playtest", most=10, per=timedelta(hours=1))


def new_upload(user_id: int, name: str) -> Upload:
    """Private, and with no text yet."""
    if (db.session.scalar(select(func.count(Upload.id)).filter_by(owner_id=user_id)) or 0) >= MAX_UPLOADS:
        raise Conflict(
            "too_many_scenarios",
            plural(
                "You have {count} scenario, which is the most. Delete one first.",
                "You have {count} scenarios, which is the most. Delete one first.",
                MAX_UPLOADS,
            ),
        )
    upload = Upload(slug=_new_slug(name), owner_id=user_id, visibility=Visibility.PRIVATE, created_at=now())
    upload.name, upload.source, upload.about, upload.twists = name, "", "", []
    upload.fewest_players = upload.most_players = upload.points = 0
    db.session.add(upload)
    db.session.flush()
    return upload


@transactional
def upload_scenario(user_id: int, scenario: rules.Scenario, visibility: str = Visibility.PRIVATE) -> Listed:
    return _change(new_upload(user_id, scenario.name), scenario, visibility)


@transactional
def copy_scenario(user_id: int, slug: str) -> Listed:
    scenario = rules.read_scenario(source_of(slug, user_id))
    copy = new_upload(user_id, scenario.name)
    copy.withheld = find_scenario(slug, user_id).is_withheld
    return _change(copy, scenario, Visibility.PRIVATE)


@transactional
def change_scenario(
    user_id: int, slug: str, scenario: rules.Scenario | None = None, visibility: str | None = None
) -> Listed:
    """The slug stays, so links go on working. A new text takes the place of any draft."""
    upload = own_upload(slug, user_id, or_draft=scenario is not None)
    return _change(upload, scenario, visibility or upload.visibility)


def _change(upload: Upload, scenario: rules.Scenario | None, visibility: str) -> Listed:
    if scenario:
        _write(upload, scenario)
    if visibility != Visibility.PRIVATE:
        expect_not_withheld(upload)
        expect_unmuted(db.session.get_one(User, upload.owner_id))
    upload.visibility = visibility
    return as_listed(upload, upload.owner_id)


@transactional
def delete_scenario(user_id: int, slug: str) -> None:
    db.session.delete(own_upload(slug, user_id))


@transactional
def unpublish_scenario(slug: str) -> None:
    """For moderators; the caller checks the role. The owner keeps the scenario, but cannot share it again."""
    withhold(any_upload(slug))


def playtest_for(user_id: int, scenario: rules.Scenario, games: int, players: int | None = None) -> PlaytestResult:
    """A playtest that is short enough to wait for. Call it outside a transaction."""
    fewest, most = scenario.players
    if players and not fewest <= players <= most:
        raise Invalid(
            "wrong_seat_count",
            Message(
                "{name} is for {fewest} to {most} players, not {players}.",
                name=scenario.name,
                fewest=fewest,
                most=most,
                players=players,
            ),
        )
    _take_a_playtest(user_id)
    return playtest(scenario, games, players, PLAYTEST_SECONDS)


@transactional
def _take_a_playtest(user_id: int) -> None:
    if not PLAYTESTS.take(user_id):
        message = plural(
            "You have had {count} playtest in an hour. `seapost scenario check` has no such limit.",
            "You have had {count} playtests in an hour. `seapost scenario check` has no such limit.",
            PLAYTESTS.most,
        )
        raise TooMany("too_many_playtests", message, retry_after=PLAYTESTS.seconds_until_free(user_id))


def _new_slug(name: str) -> str:
    ascii_name = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    words = re.sub(r"[^a-z0-9]+", "-", ascii_name)[:40].strip("-") or "scenario"
    return f"{words}-{random_name(SLUG_SECRET_LENGTH)}"


def _write(upload: Upload, scenario: rules.Scenario) -> None:
    upload.source, upload.draft = scenario.source, None
    upload.name, upload.about, upload.points = scenario.name, scenario.about, scenario.points
    upload.fewest_players, upload.most_players = scenario.players
    upload.twists = [twist.name for twist in scenario.twists]
