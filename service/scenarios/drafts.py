"""A text with problems, kept for its owner alone. Everyone else goes on seeing the last text that was fit to play."""

from contextlib import suppress

from sqlalchemy import select

from rules import ScenarioError
from rules.scenarios.text import expect_text, parse_toml
from service.base.database import db, transactional
from service.base.errors import Invalid
from service.scenarios.catalogue import own_upload
from service.scenarios.editing.document import value_at
from service.scenarios.models import Upload
from service.scenarios.uploads import new_upload


def drafts_of(user_id: int) -> list[Upload]:
    drafts = select(Upload).where(Upload.owner_id == user_id, Upload.draft.is_not(None))
    return list(db.session.scalars(drafts.order_by(Upload.id)))


def latest_text(slug: str, user_id: int) -> str:
    upload = own_upload(slug, user_id, or_draft=True)
    return upload.source if upload.draft is None else upload.draft


@transactional
def keep_draft(user_id: int, slug: str | None, text: str) -> str:
    """Returns the slug, which is new if none is given."""
    try:
        expect_text(text)
    except ScenarioError as error:
        raise Invalid("bad_scenario", str(error)) from None
    upload = own_upload(slug, user_id, or_draft=True) if slug else new_upload(user_id, _name_in(text))
    upload.draft = text
    if not upload.source:
        upload.name = _name_in(text) or upload.name
    return upload.slug


@transactional
def discard_draft(user_id: int, slug: str) -> None:
    upload = own_upload(slug, user_id, or_draft=True)
    upload.draft = None
    if not upload.source:
        db.session.delete(upload)


def _name_in(text: str) -> str:
    with suppress(ScenarioError):
        name = str(value_at(parse_toml(text), "name") or "")
        return "".join(filter(str.isprintable, name))[:100]
    return ""
