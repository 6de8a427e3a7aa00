"""Small mails, and the commands that the real parser finds in them."""

from functools import cache

from rules import new_game, read_scenario, shipped_scenarios
from rules.engine.rulebook import all_forms
from rules.frame.forms import Form
from rules.language.grammar import Grammar
from rules.language.reading import read_commands
from rules.language.slots import Context
from service.mail.parsing.message import parse_mail
from service.mail.parsing.typed import typed_text


@cache
def _reader():
    say = Form("say", "say {text:text}", "Talk to the table.", "say hello")
    board = new_game(read_scenario(shipped_scenarios()["new-shores"]), 4, seed=bytes(32)).board
    return Context(board), Grammar([*all_forms(), say])


def commands_of(text):
    context, grammar = _reader()
    return [action.command for action in read_commands(text, context, grammar=grammar, lenient=True)]


def typed_in(raw):
    return typed_text(parse_mail(raw))


def mail_of(body, content_type="text/plain; charset=utf-8"):
    data = body if isinstance(body, bytes) else body.encode()
    return f"From: carol@example.org\r\nContent-Type: {content_type}\r\n\r\n".encode() + data
