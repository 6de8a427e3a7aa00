"""What a person typed, out of all that their mail program sent."""

from service.base.charsets import storable
from service.mail.parsing.bodies import body_parts, is_flowed, lines_of
from service.mail.parsing.command_lines import is_command
from service.mail.parsing.footers import typed_below_quote, without_footer
from service.mail.parsing.lines import MAX_LINES, BodyLine
from service.mail.parsing.marks import with_marks
from service.mail.parsing.message import Mail
from service.mail.parsing.parts import MimePart, tree_of
from service.mail.parsing.quotes import passages
from service.mail.parsing.signatures import without_signature
from service.mail.parsing.wrapping import rejoined


def typed_text(mail: Mail) -> str:
    """The sender's own lines, without quotes, signature or blank lines. Greetings are left for the parser to skip."""
    tree = tree_of(mail.root)
    # HTML comes first, because a program makes its text part from it, and breaks or joins lines on the way.
    for preferred in ("text/html", "text/plain"):
        parts = body_parts(tree, preferred)
        lines = [line for part in parts for line in lines_of(part)][:MAX_LINES]
        if not all(line.is_blank for line in lines):
            typed = _typed(lines, parts[0], mail.sender)
            return storable("\n".join(line.text.strip() for line in typed if not line.is_blank))
    return ""


def _typed(lines: list[BodyLine], part: MimePart, sender: str) -> list[BodyLine]:
    may_be_wrapped = part.content_type == "text/plain" and not is_flowed(part)
    typed: list[BodyLine] = []
    follows_commands = False
    for passage in _without_footer(passages(with_marks(lines), sender)):
        kept = without_signature(passage, follows_commands=follows_commands)
        follows_commands = follows_commands or any(map(is_command, kept))
        typed += rejoined(kept) if may_be_wrapped else kept
    return typed


def _without_footer(found: list[list[BodyLine]]) -> list[list[BodyLine]]:
    *earlier, last = found
    written = [passage for passage in earlier if not all(line.is_blank for line in passage)]
    if len(written) == 1 and written[0] is earlier[0]:
        has_signed_off = without_signature(earlier[0], follows_commands=True) != earlier[0]
        if has_signed_off or not _only_opens(earlier[0]):
            last = typed_below_quote(last, has_signed_off=has_signed_off)
    return [*earlier, without_footer(last)]


def _only_opens(passage: list[BodyLine]) -> bool:
    """Someone who writes below the quote may still open with `Hello Seapost,` above it."""
    return " ".join(line.plain for line in passage).strip().endswith((",", ":"))
