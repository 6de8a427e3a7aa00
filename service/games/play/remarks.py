"""What a writer is told beside the fate of their commands. Every channel says the same."""

from rules.state.message import Listing, Message, quoted, sentences
from service.games.command_set import SAY
from service.games.play.quick_replies import ReadyMade, saying
from service.games.play.submit import Submitted
from service.games.reading.loose_talk import MAX_TALK_LENGTH

QUOTED_LENGTH = 200


def understood(submitted: Submitted) -> Message | None:
    reading = submitted.reading
    if not (reading.took_a_sentence and reading.actions):
        return None
    return Message(
        "We understood: {commands}.", commands=Listing((quoted(each.command) for each in reading.actions), "commas")
    )


def _unsent_talk(submitted: Submitted) -> str:
    """The words that reached nobody, and that the writer may yet send."""
    result = submitted.result
    fallen = [action.args[0] for action in (*result.undone, *result.untried) if action.form == SAY]
    return " ".join(" ".join([*fallen, submitted.reading.talk]).split())


def reply_that_sends_talk(submitted: Submitted) -> ReadyMade | None:
    talk = _unsent_talk(submitted)
    return saying(talk) if 0 < len(talk) <= MAX_TALK_LENGTH else None


def on_talk(submitted: Submitted) -> list[Message]:
    refused: dict[Message, str] = {}
    for action, refusal in submitted.result.unsaid:
        refused.setdefault(refusal.sentence, action.args[0])
    remarks = [
        sentences(Message("Your talk was not passed on from here: “{words}”", words=_opening(words)), cause)
        for cause, words in refused.items()
    ]
    if talk := _unsent_talk(submitted):
        too_long = Message("They are too long to pass on. Send the gist after `say`.")
        remarks.append(
            sentences(
                Message("Nobody else has seen these words of yours: “{words}”", words=_opening(talk)),
                too_long if len(talk) > MAX_TALK_LENGTH else None,
            )
        )
    return remarks


def _opening(words: str) -> str:
    return words if len(words) <= QUOTED_LENGTH else words[:QUOTED_LENGTH].rstrip() + "…"
