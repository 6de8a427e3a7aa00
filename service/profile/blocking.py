"""`block` and `unblock`."""

from rules.frame.forms import Form
from rules.language.words import normalised
from rules.state.message import CommandText, Listing, Message
from service.accounts import blocks
from service.base.errors import Invalid
from service.games.command_set import AccountCommand, AccountContext
from service.games.reading.names import after_name, person_named


def _block(context: AccountContext, typed: str) -> Message:
    named = person_named(context, typed)
    if named is None:
        raise Invalid(
            "no_such_person", Message("Name a player of this game, or the address of someone who invited you.")
        )
    blocks.block(context.user.id, named[0].id)
    return Message(
        "You have blocked {name}, who is not told. You no longer get their talk or invitations. `{command}` ends that.",
        name=named[0].name,
        command=CommandText(f"unblock {named[0].name}"),
    )


def _unblock(context: AccountContext, typed: str) -> Message:
    blocked = blocks.blocked_people(context.user.id)
    people = [user for user in blocked if after_name([normalised(user.name)], typed) == ""]
    if not people and (named := person_named(context, typed)):
        people = [named[0]]
    if not people:
        names = Listing([user.name for user in blocked] or [Message("nobody")], "commas")
        raise Invalid("not_blocked", Message("You have blocked no one of that name. You block {names}.", names=names))
    for user in people:
        blocks.unblock(context.user.id, user.id)
    return Message("You no longer block {name}.", name=people[0].name)


COMMANDS = (
    AccountCommand(
        Form("block", "block {text}", Message("Get no more talk or invitations from someone."), "block blue"), _block
    ),
    AccountCommand(Form("unblock", "unblock {text}", Message("Hear from them again."), "unblock blue"), _unblock),
)
