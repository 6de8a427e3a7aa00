"""Listing, finding and uploading scenarios."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

import rules
from rules.frame.options import Problem, unknown
from rules.scenarios.playability import check_scenario
from service.base.database import db, transactional
from service.base.errors import Invalid
from service.base.runtime import now
from service.base.tokens import random_name
from service.scenarios.models import Upload


@dataclass(frozen=True)
class Listed:
    slug: str
    scenario: rules.Scenario
    shipped: bool


def list_scenarios(user_id: int) -> list[Listed]:
    shipped = [Listed(slug, rules.read_scenario(text), True) for slug, text in rules.shipped_scenarios().items()]
    uploads = db.session.scalars(select(Upload).where(Upload.owner_id == user_id).order_by(Upload.id))
    return shipped + [Listed(upload.slug, rules.read_scenario(upload.source), False) for upload in uploads]


def source_of(slug: str, user_id: int | None) -> str:
    if shipped := rules.shipped_scenarios().get(slug):
        return shipped
    if re.fullmatch(r"[a-z0-9-]{1,80}", slug):
        upload = db.session.scalar(select(Upload).where(Upload.slug == slug, Upload.owner_id == user_id))
        if upload:
            return upload.source
    raise Invalid("unknown_scenario", unknown("scenario", slug, rules.shipped_scenarios()))


def playable(source: str, options: Mapping[str, Any] | None = None) -> rules.Scenario:
    """The scenario, or a failure that names every problem."""
    if problems := check_scenario(source, options):
        raise _bad_scenario(problems)
    return rules.read_scenario(source, options)


def _bad_scenario(problems: list[Problem]) -> Invalid:
    listed = [{"line": each.line, "key": ".".join(each.path), "message": each.message} for each in problems]
    return Invalid("bad_scenario", "\n".join(map(str, problems)), problems=listed)


@transactional
def upload_scenario(user_id: int, source: str) -> Listed:
    scenario = playable(source)
    words = re.sub(r"[^a-z0-9]+", "-", scenario.name.lower())[:40].strip("-") or "scenario"
    upload = Upload(slug=f"{words}-{random_name(10)}", owner_id=user_id, source=source, created_at=now())
    db.session.add(upload)
    return Listed(upload.slug, scenario, False)
