"""A person's commands outside any game."""

from collections.abc import Sequence

from rules import Action
from rules.language.reading import read_commands
from rules.language.slots import Context
from rules.state.message import Message
from service.accounts.models import User
from service.base.database import db
from service.base.runtime import now
from service.games.command_set import BOARD, HELP, HELP_ALL, JOIN, NO, RESEND, AccountContext, command_set
from service.games.play.submit import claim_commands
from service.games.reading.lookalikes import without_lookalikes
from service.games.reading.reader import read_reply
from service.games.reading.reading import Situation
from service.games.reading.spelling import as_english
from service.opponents.leagues.commands import NEW_LEAGUE, split_off_league
from service.opponents.seeks.commands import with_terms_joined
from service.profile.new_game_command import NEW, request_in, without_requests

_OUTSIDE_A_GAME = {BOARD(): RESEND(), HELP_ALL(): HELP()}


def read_account_commands(typed: str) -> list[Action]:
    """Also `help`, `yes` and `no`. Raises a `Refusal` for a line that is nearly a command."""
    league, typed = split_off_league("\n".join(map(as_english, typed.split("\n"))))
    text = without_requests(without_lookalikes(with_terms_joined(typed)))
    grammar = command_set().account_grammar
    actions = read_commands(text, Context(words=frozenset()), grammar=grammar, lenient=True)
    if league:
        actions.append(NEW_LEAGUE(league))
    if not actions:
        reading = read_reply(text, Situation(grammar=grammar, today=now().date()))
        actions = [action for action in reading.actions if action.form not in (JOIN, NO)]
    if request := request_in(typed):
        actions.append(NEW.form(request))
    return list(dict.fromkeys(_OUTSIDE_A_GAME.get(action, action) for action in actions))


def run_account_commands(
    user: User, actions: Sequence[Action], *, origin: str | None = None, preview: bool = False
) -> list[Message] | None:
    """All or nothing, inside a transaction. Returns their notes, or None if they ran from that `origin` before."""
    known = command_set().for_accounts
    commands = [(known[action.type], action.args) for action in actions if action.type in known]
    with db.session.begin_nested() as savepoint:
        if origin and claim_commands(user.id, origin, actions) is None:
            return None
        notes = [command.perform(AccountContext(user), *args) for command, args in commands]
        for command, _ in commands:
            if command.afterwards:
                command.afterwards(user)
        if preview:
            savepoint.rollback()
    return [note for note in notes if note]
