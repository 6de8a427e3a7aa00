# mypy: allow-untyped-decorators
"""A moderator's acts on mail."""

from service.api.admin import schemas
from service.api.admin.blueprint import AdminBlueprint, moderator_id
from service.moderation import inspection, mail

routes = AdminBlueprint("admin mail", "Act on mail that went wrong.")


@routes.act("/admin/letters/<int:letter>/retry")
def retry_letter(letter: int, reason: str) -> None:
    """Try an outgoing mail again, now"""
    mail.retry_outgoing(moderator_id(), letter, reason)


@routes.act("/admin/letters/<int:letter>/body", answer=schemas.MailBodySchema)
def read_letter(letter: int, reason: str) -> inspection.MailText:
    """Read an outgoing mail, which is logged"""
    return inspection.read_outgoing(moderator_id(), letter, reason)


@routes.act("/admin/arrivals/<int:arrival>/retry")
def reread_arrival(arrival: int, reason: str) -> None:
    """Process a kept incoming mail again"""
    mail.reread_incoming(moderator_id(), arrival, reason)


@routes.act("/admin/arrivals/<int:arrival>/body", answer=schemas.MailBodySchema)
def read_arrival(arrival: int, reason: str) -> inspection.MailText:
    """Read an incoming mail, which is logged"""
    return inspection.read_incoming(moderator_id(), arrival, reason)


@routes.act("/admin/suppressions/lift", schemas.AddressedSchema)
def lift_suppression(address: str, reason: str) -> None:
    """Write to a stopped address again"""
    mail.lift_suppression(moderator_id(), address, reason)
