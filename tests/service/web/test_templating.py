import re
from importlib.resources import files
from pathlib import Path

import pytest
from flask import render_template_string
from jinja2 import nodes
from jinja2.ext import extract_from_ast

from rules.state.message import Message, SeatName
from service.base.templating import set_reader, set_seats
from service.base.wording import ReaderWording

TEMPLATES = Path(str(files("templates")))
PAGES = [
    path
    for folder in ("web", "mailbox", "unsubscribe")
    for path in sorted((TEMPLATES / folder).rglob("*.html"))
    if path.parent.name != "admin"
]


class AngleWording(ReaderWording):
    """A language whose translations hold markup."""

    def template(self, message, form=""):
        return f"<{super().template(message)}>"


class AngleReader:
    def wording(self, names, viewer):
        return AngleWording(None, names, viewer)


@pytest.fixture
def render(app):
    with app.test_request_context():
        set_reader(AngleReader())
        set_seats({"red": "Ann", "blue": "<Bob>"}, "red")
        yield render_template_string


@pytest.mark.parametrize(
    ("source", "page"),
    [
        ('_("Hello, {name}.", name="<i>{x}")', "&lt;Hello, &lt;i&gt;{x}.&gt;"),
        ('ngettext("{count} map", "{count} maps", 2)', "&lt;2 maps&gt;"),
        ('pgettext("noun", "Move")', "&lt;Move&gt;"),
        (
            '_("{name}, {link}look{end_link}.", name="<i>", **link("/?a&b"))',
            '&lt;&lt;i&gt;, <a href="/?a&amp;b">look</a>.&gt;',
        ),
    ],
)
def test_translations_and_users_text_are_escaped_and_a_link_is_not(render, source, page):
    assert render("{{ " + source + " }}") == page


@pytest.mark.parametrize("source", ["{{ message }}", "{{ message | words }}", "{{ message | html }}"])
def test_a_message_is_in_the_readers_wording_however_it_is_printed(render, source):
    message = Message("{thief} robbed {victim}", thief=SeatName("blue"), victim=SeatName("red"))
    assert render(source, message=message) == "&lt;&lt;Bob&gt; robbed you&gt;"


def test_every_sentence_of_a_template_is_a_literal_that_can_be_extracted(app):
    found = [call for path in PAGES for call in extract_from_ast(app.jinja_env.parse(path.read_text()))]
    assert len(found) > 400
    for _, function, arguments in found:
        texts = (arguments,) if isinstance(arguments, str) else arguments[: 1 if function == "_" else 2]
        assert all(texts), arguments


def test_no_template_has_words_outside_a_message(app):
    for path in PAGES:
        source = re.sub(r"{% block width.*?{% endblock %}", "", path.read_text(), flags=re.S)
        markup = " ".join(node.data for node in app.jinja_env.parse(source).find_all(nodes.TemplateData))
        text = re.sub(r"<(style|code)\b.*?</\1>|<[^>]*>|&\w+;", " ", markup, flags=re.S)
        text = re.sub(r"""[\w-]+=(["']).*?\1""", " ", text)  # some macros write only attributes
        labels = re.findall(r'\b(?:aria-label|title|alt)="([^"]*)"', markup)
        assert set(re.findall(r"[A-Za-z]{2,}", " ".join([text, *labels]))) <= {"Seapost", "API"}, path
