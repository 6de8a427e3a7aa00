"""Putting a mail's content into the recipient's words, as text and as HTML."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from flask import render_template

from rules.state.message import CommandText, Message, Param, SeatName, Wording, amount_of, colour, in_context
from service.base.wording import one_line
from service.games.explaining.standing import hand_in_words
from service.games.play.quick_replies import letter_at
from service.mail.marker import marker_in
from service.mail.outgoing.content import Content
from service.pictures.palette import SEATS

# The templates' own words are here, where the catalogues are gathered from.
_WORDS = {
    "done": in_context("a command", "Done"),
    "undone": in_context("a command", "Taken back"),
    "refused": in_context("a command", "Refused"),
    "untried": in_context("a command", "Not tried"),
    "reply": in_context("before a command", "Reply"),
    # Translators: a reply's letter, between its command and its reason. Add the punctuation that the reasons need.
    "letter": Message("({letter})"),
    "hand_label": in_context("before a row of cards", "You hold"),
    "empty_hand": Message("You hold no resource cards."),
    "board": Message("The board. The text part of this mail has it in words."),
    "close_up": Message("A close-up of the board. The text part of this mail has it in words."),
    "sign_in": Message("Sign in to Seapost"),
    "page": Message("The game's page: {link}"),
    "stopping": Message("To get no more mail from Seapost, reply with the one word `stop`."),
    "open_page": Message("Open the game's page"),
}


def text_part(content: Content, wording: Wording, link: str | None) -> str:
    return _render("mail/body.txt", content, wording, link=link)


def html_part(
    content: Content,
    wording: Wording,
    link: str | None,
    picture_ids: Sequence[str],
    icon_ids: Mapping[str, str],
    mailto: Callable[[str], str],
) -> str:
    return _render(
        "mail/body.html",
        content,
        wording,
        link=link,
        picture_ids=picture_ids,
        mailto=mailto,
        fills=SEATS,
        icon_ids=icon_ids,
    )


def _render(template: str, content: Content, wording: Wording, **values: Any) -> str:
    def say(value: Param) -> str:
        """On one line, so that a user's words never begin a line of their own."""
        return one_line(wording.text(value))

    def shown(commands: str) -> str:
        return say(CommandText(commands.replace("\n", "; ")))

    parameters: dict[str, Any] = {
        "CommandText": CommandText,
        "SeatName": SeatName,
        "amount_of": amount_of,
        "colour": colour,
    }
    parameters |= {"hand_in_words": hand_in_words, "letter_at": letter_at}
    return render_template(
        template,
        mail=content,
        marker=marker_in(wording),
        language=wording.language,
        words=_WORDS,
        say=say,
        shown=shown,
        **parameters,
        **values,
    )
