"""The texts of each action's button and form."""

from dataclasses import dataclass

TOLD_TO_THE_TABLE = "Everyone at the table is told it."
TOLD_TO_THEM = "They are told it by mail."
TOLD_TO_THE_REPORTER = "The reporter is told it by mail."
ONLY_LOGGED = "It goes into the audit log."


@dataclass(frozen=True)
class ActionText:
    label: str
    meaning: str
    done: str = ""
    who_hears: str = TOLD_TO_THE_TABLE
    is_destructive: bool = False
    asks: str | None = None  # what its form needs besides the reason


ACTION_TEXTS = {
    "pause": ActionText("Pause", "Every clock stands still until a moderator resumes the game.", "The game is paused."),
    "resume": ActionText("Resume", "Each clock runs on with the time that it had.", "The game goes on."),
    "resend": ActionText(
        "Resend the prompt", "The board and the open question go out again.", "The mail is on its way."
    ),
    "end": ActionText(
        "End the game", "The most points win. It cannot be undone.", "The game has ended.", is_destructive=True
    ),
    "cancel": ActionText(
        "Cancel the game", "No one wins. It cannot be undone.", "The game is cancelled.", is_destructive=True
    ),
    "void": ActionText(
        "Void the result",
        "It then counts for no rating and in no league, and later results are rated again. It cannot be undone.",
        "The result is void.",
        is_destructive=True,
    ),
    "hands": ActionText(
        "Look at the hands", "You can never take a seat in this game afterwards.", who_hears=ONLY_LOGGED
    ),
    "rewind": ActionText(
        "Rewind",
        "The log keeps what is taken back. Dice and cards then come from a new secret.",
        "The game is rewound.",
        is_destructive=True,
    ),
    "turn-back": ActionText(
        "Give the turn back",
        "The game goes back to just before this seat's latest time-out, which is forgiven.",
        "The turn is given back.",
        is_destructive=True,
    ),
    "add-time": ActionText("Add time", "The deadline of the open decision moves.", "The time is added.", asks="time"),
    "add-time-everywhere": ActionText(
        "Add time to every game",
        "Every open decision of every game in play gets it, and every player gets a mail.",
        who_hears="Every table is told it.",
        is_destructive=True,
        asks="time",
    ),
    "forgive": ActionText(
        "Forgive a time-out",
        "The strikes go, the reserve is refilled, and a seat lost by silence comes back. The moves stand.",
        "The time-out is forgiven.",
    ),
    "time-out": ActionText(
        "Time out now", "The least harmful moves are made for the seat.", "The seat timed out.", is_destructive=True
    ),
    "bot": ActionText(
        "Hand to a bot", "Only a moderator can give the seat back.", "A bot plays the seat.", is_destructive=True
    ),
    "give-back": ActionText(
        "Give the seat back", "The person plays again, in place of the bot.", "The seat is theirs again."
    ),
    "substitute": ActionText(
        "Find a substitute",
        "They are invited by mail, and a bot plays until they join. Then the seat is theirs for good.",
        "The substitute is invited.",
        is_destructive=True,
        asks="address",
    ),
    "hide": ActionText("Hide", "No player sees the message any more. You can restore it.", "The message is hidden."),
    "restore": ActionText("Restore", "The players see the message again.", "The message is restored."),
    "note": ActionText(
        "Add a note",
        "Other moderators can read it, unless they are playing with this person.",
        "The note is added.",
        "They are not told.",
    ),
    "warn": ActionText("Warn", "It stays on their record. Nothing else changes.", "They are warned.", TOLD_TO_THEM),
    "mute": ActionText(
        "Mute", "They can play on, but cannot talk.", "They are muted.", TOLD_TO_THEM, asks="term or none"
    ),
    "suspend": ActionText(
        "Suspend",
        "They cannot sign in or play for a time, and bots keep their seats.",
        "They are suspended.",
        TOLD_TO_THEM,
        is_destructive=True,
        asks="term",
    ),
    "ban": ActionText(
        "Ban",
        "Their sign-ins, tokens and reply keys stop working at once, and bots take their seats.",
        "They are banned.",
        TOLD_TO_THEM,
        is_destructive=True,
    ),
    "role": ActionText(
        "Change the role",
        "A moderator can use this dashboard. An administrator can also change roles.",
        "The role is changed.",
        TOLD_TO_THEM,
        is_destructive=True,
        asks="role",
    ),
    "lift": ActionText("Lift", "It ends now, and stays on their record as lifted.", "It is lifted.", TOLD_TO_THEM),
    "lift-and-reseat": ActionText(
        "Lift", "Their seats come back, unless a substitute has them.", "It is lifted.", TOLD_TO_THEM
    ),
    "resolve": ActionText("Resolve", "You have dealt with it.", "The report is resolved.", TOLD_TO_THE_REPORTER),
    "dismiss": ActionText("Dismiss", "You will take no action.", "The report is dismissed.", TOLD_TO_THE_REPORTER),
    "unpublish": ActionText(
        "Unpublish the scenario",
        "Its author keeps it but cannot share it again. Games on it go on.",
        "The scenario is unpublished.",
        "The author is told it by mail.",
        is_destructive=True,
    ),
    "retry": ActionText(
        "Retry", "It is written afresh, or dropped if it is out of date.", "It is queued.", ONLY_LOGGED
    ),
    "reread": ActionText(
        "Process again", "Its commands run if it can be read now.", "It will be read again.", ONLY_LOGGED
    ),
    "body": ActionText(
        "Read it",
        "A game's mail may show a hand, so you can never take a seat in that game afterwards.",
        who_hears=ONLY_LOGGED,
    ),
    "unsuppress": ActionText(
        "Lift the suppression",
        "Mail goes to this address again, starting with whatever their games are waiting for.",
        "Mail goes there again.",
        TOLD_TO_THEM,
    ),
}

_CAUSES = {
    "no_command": "It held no command that works outside a game.",
    "unreadable": "A line of it could not be read as a command.",
    "unclear": "What it meant was not clear, so its sender was asked.",
    "decision_closed": "It answered a mail whose decision had passed.",
}


def cause_in_words(why: str) -> str:
    """The mail log keeps only a refusal's code, since its sentence may tell what a hand holds."""
    if not why.isidentifier():
        return why
    return _CAUSES.get(why) or f"A command was refused: {why.replace('_', ' ')}."
