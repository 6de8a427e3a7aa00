"""Why a mail in which its sender did write something has no text for us."""

from rules.state.message import Message
from service.mail.parsing.bodies import body_parts
from service.mail.parsing.message import Mail
from service.mail.parsing.parts import MimePart, tree_of

_TNEF = Message(
    "Your mail came in Outlook's own format (winmail.dat), which Seapost cannot read. "
    "Please send it again as HTML or plain text, not as Rich Text."
)
_ENCRYPTED = Message("Your mail is encrypted, so Seapost cannot read it. Please send it again without encryption.")
_ONLY_ATTACHMENTS = Message(
    "Your mail has no text, and Seapost does not read attachments or pictures. Please type into the mail itself."
)


def why_unreadable(mail: Mail, typed: str) -> Message | None:
    """None if there is text to read, or if the mail is simply empty."""
    if typed.startswith("-----BEGIN PGP MESSAGE-----"):
        return _ENCRYPTED
    if typed:
        return None
    tree = tree_of(mail.root)
    if any(map(_is_tnef, tree.parts())):
        return _TNEF
    shown = body_parts(tree, "text/plain")
    if any(part.body().strip() for part in shown):
        return None
    is_signed = bool(shown)  # an S/MIME wrapper that could be opened
    if any(part.content_type == "multipart/encrypted" or (part.is_smime and not is_signed) for part in tree.parts()):
        return _ENCRYPTED
    has_more = any(
        part not in shown and not part.content_type.startswith(("multipart/", "text/html")) for part in tree.parts()
    )
    return _ONLY_ATTACHMENTS if has_more else None


def _is_tnef(part: MimePart) -> bool:
    return part.content_type.endswith("ms-tnef") or part.parameter("name").lower() == "winmail.dat"
