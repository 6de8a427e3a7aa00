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
from service.base.errors import Conflict, Forbidden, Invalid, TooMany
from service.base.rate_limits import RateLimit
from service.base.runtime import now
from service.base.tokens import random_name
from service.scenarios.catalogue import SLUG_SECRET_LENGTH, Listed, any_upload, as_listed, own_upload, source_of
from service.scenarios.models import Upload, Visibility
from service.scenarios.playtest import PlaytestResult, playtest

MAX_UPLOADS = 200
PLAYTEST_SECONDS = 10
PLAYTESTS = RateLimit("playtest", most=10, per=timedelta(hours=1))


@transactional
def upload_scenario(user_id: int, scenario: rules.Scenario, visibility: str = Visibility.PRIVATE) -> Listed:
    if (db.session.scalar(select(func.count(Upload.id)).filter_by(owner_id=user_id)) or 0) >= MAX_UPLOADS:
        raise Conflict(
            "too_many_scenarios",
            plural(
                "You have {count} scenario, which is the most. Delete one first.",
                "You have {count} scenarios, which is the most. Delete one first.",
                MAX_UPLOADS,
            ),
        )
    _expect_may_share(user_id, visibility)
    upload = Upload(slug=_new_slug(scenario.name), owner_id=user_id, visibility=visibility, created_at=now())
    _write(upload, scenario)
    db.session.add(upload)
    db.session.flush()
    return as_listed(upload, user_id)


@transactional
def copy_scenario(user_id: int, slug: str) -> Listed:
    return upload_scenario(user_id, rules.read_scenario(source_of(slug, user_id)))


@transactional
def change_scenario(
    user_id: int, slug: str, scenario: rules.Scenario | None = None, visibility: str | None = None
) -> Listed:
    """The slug stays, so links go on working."""
    upload = own_upload(slug, user_id)
    if upload.withheld and visibility not in (None, Visibility.PRIVATE):
        raise Forbidden(
            "scenario_withheld", Message("A moderator has made this scenario private, and it must stay so.")
        )
    _expect_may_share(user_id, visibility or upload.visibility)
    if scenario:
        _write(upload, scenario)
    upload.visibility = visibility or upload.visibility
    return as_listed(upload, user_id)


@transactional
def delete_scenario(user_id: int, slug: str) -> None:
    db.session.delete(own_upload(slug, user_id))


@transactional
def unpublish_scenario(slug: str) -> None:
    """For moderators; the caller checks the role. The owner keeps the scenario, but cannot share it again."""
    upload = any_upload(slug)
    upload.visibility, upload.withheld = Visibility.PRIVATE, True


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
    upload.source = scenario.source
    upload.name, upload.about, upload.points = scenario.name, scenario.about, scenario.points
    upload.fewest_players, upload.most_players = scenario.players
    upload.twists = [twist.name for twist in scenario.twists]


def _expect_may_share(user_id: int, visibility: str) -> None:
    if visibility != Visibility.PRIVATE:
        expect_unmuted(db.session.get_one(User, user_id))
