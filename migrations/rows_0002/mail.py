"""Give each outgoing mail a type. The release told them apart by their kind and by the keys of their data."""

from typing import Any

import sqlalchemy as sa

from migrations.batches import Row, batches, reflect

_TYPES_BY_KIND = {
    "invite": "invitation",
    "sign-in": "sign_in",
    "resend": "resend",
    "result": "result",
    "start": "update",
    "offer": "update",
    "talk": "update",
    "timeout": "update",
    "notice": "update",
}
_STATUSES = {"Done": "done", "Taken back": "undone", "Refused": "refused", "Not tried": "untried"}


def type_mail(connection: sa.Connection) -> None:
    letters = reflect(connection, "letters")
    is_pruned = ((letters.c.status == "sent") & letters.c.text.is_(None)).label("is_pruned")
    query = sa.select(letters.c.id, letters.c.kind, letters.c.game_id, letters.c.data, is_pruned)
    update = letters.update().where(letters.c.id == sa.bindparam("mail_id"))
    for rows in batches(connection, letters, query):
        connection.execute(update, [_converted(row) for row in rows])


def _converted(mail: Row) -> dict[str, Any]:
    mail_type = _type_of(mail)
    return {
        "mail_id": mail.id,
        "type": mail_type,
        "data": {} if mail.is_pruned else _body(mail_type, mail.kind, mail.data),
        "to_address": mail.data.get("to_address"),
        "is_answer": "in_reply_to" in mail.data,  # it is null in an answer to no mail, such as a sign-in link
        "in_reply_to": mail.data.get("in_reply_to"),
    }


def _type_of(mail: Row) -> str:
    """Pruning kept only `seq`, `decision` and addressing, so a pruned note about a game can pass for an update."""
    data = mail.data
    if "paragraphs" in data or (mail.game_id is None and mail.kind != "sign-in"):
        return "note"
    if "seq" in data:
        return "prompt"
    if "decision" in data:
        return "receipt" if "in_reply_to" in data else "reminder"
    return _TYPES_BY_KIND.get(mail.kind, "note")


def _body(mail_type: str, kind: str, data: dict[str, Any]) -> dict[str, Any]:
    """Finished English stays a plain string, which is read as a message that is shown as it is."""
    match mail_type:
        case "note":
            return _note(kind, data)
        case "receipt":
            return _receipt(kind, data)
        case "prompt":
            return {"decision": data["decision"], "seq": data["seq"]}
        case "reminder":
            return {"decision": data["decision"]}
        case "update":
            return {"kind": kind}
        case _:
            return {}


def _note(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    return {
        "kind": kind,
        "subject": data["subject"],
        "paragraphs": data["paragraphs"],
        "replies": [{"command": command, "why": why} for command, why in data.get("replies", ())],
        "sections": [{"title": title, "lines": lines} for title, lines in data.get("sections", ())],
        "confirms": data.get("confirms"),
    }


def _receipt(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    outcome = data["outcome"]  # it was a clause, and is now a sentence
    return {
        "kind": kind,
        "decision": data["decision"],
        "outcome": f"{outcome[:1].upper()}{outcome[1:]}.",
        "verdict": data["verdict"],
        "reports": [
            {"status": _STATUSES[fate], "command": command, "remark": remark or None}
            for fate, command, remark in data["steps"]
        ],
        "own_events": data["own_events"],
        "help": data["help"],
        "to_confirm": data["to_confirm"],
    }
