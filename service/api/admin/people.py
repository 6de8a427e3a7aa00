# mypy: allow-untyped-decorators
"""A moderator's acts on people, and on what they report."""

from service.api.admin import schemas
from service.api.admin.blueprint import AdminBlueprint, moderator_id
from service.moderation import people, sanctions, verdicts
from service.moderation.models import Sanction

routes = AdminBlueprint("admin people", "Act on people and reports.")

PERSON = "/admin/people/<int:person>"


@routes.act(f"{PERSON}/notes", schemas.NewNoteSchema)
def add_note(person: int, words: str) -> None:
    """Keep a note that only moderators see"""
    people.add_note(moderator_id(), person, words)


@routes.act(f"{PERSON}/role", schemas.RoleSchema)
def set_role(person: int, role: str, reason: str) -> None:
    """Change a role, as an administrator"""
    people.set_role(moderator_id(), person, role, reason)


@routes.act(f"{PERSON}/warn", answer=schemas.SanctionSchema)
def warn_person(person: int, reason: str) -> Sanction:
    """Warn someone"""
    return sanctions.warn(moderator_id(), person, reason)


@routes.act(f"{PERSON}/mute", schemas.MuteSchema, schemas.SanctionSchema)
def mute_person(person: int, seconds: int | None, reason: str) -> Sanction:
    """Keep someone from talking"""
    return sanctions.mute(moderator_id(), person, seconds, reason)


@routes.act(f"{PERSON}/suspend", schemas.TimeSchema, schemas.SanctionSchema)
def suspend_person(person: int, seconds: int, reason: str) -> Sanction:
    """Shut someone out for a time, while bots keep their seats"""
    return sanctions.suspend(moderator_id(), person, seconds, reason)


@routes.act(f"{PERSON}/ban", answer=schemas.SanctionSchema)
def ban_person(person: int, reason: str) -> Sanction:
    """Ban someone: revoke their sign-ins, tokens and reply keys, and hand their seats to bots"""
    return sanctions.ban(moderator_id(), person, reason)


@routes.act("/admin/sanctions/<int:sanction>/lift")
def lift_sanction(sanction: int, reason: str) -> None:
    """Lift a warning, mute, suspension or ban"""
    sanctions.lift_sanction(moderator_id(), sanction, reason)


@routes.act("/admin/reports/<int:report>/resolve")
def resolve_report(report: int, reason: str) -> None:
    """Close a report as dealt with, and tell the reporter"""
    verdicts.resolve_report(moderator_id(), report, reason)


@routes.act("/admin/reports/<int:report>/dismiss")
def dismiss_report(report: int, reason: str) -> None:
    """Close a report with no action, and tell the reporter"""
    verdicts.dismiss_report(moderator_id(), report, reason)


@routes.act("/admin/scenarios/<scenario>/unpublish")
def unpublish_scenario(scenario: str, reason: str) -> None:
    """Make a shared scenario private for good"""
    verdicts.unpublish_scenario(moderator_id(), scenario, reason)
