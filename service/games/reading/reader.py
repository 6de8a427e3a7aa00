"""Reading a reply: strict commands first, then plain words. docs/plain-words.md describes the steps."""

from collections.abc import Sequence
from dataclasses import replace

from rules import Refusal
from rules.engine.submissions import MAX_COMMANDS, expect_few_enough
from rules.language.reading import MAX_LINE_LENGTH, MAX_LINES, MAX_TEXT_LENGTH, read_commands, too_long
from rules.state.message import Message
from service.games.reading.deciding import decided
from service.games.reading.letter import reply_in, talk_in
from service.games.reading.lines import Line, lines_of
from service.games.reading.meanings.questions import questions_in
from service.games.reading.outlook import Outlook
from service.games.reading.reading import Reading, Situation, Topic
from service.games.reading.sentences.cues import ANSWERS, GAME, SMALL
from service.games.reading.sentences.reply import Reply
from service.games.reading.weighing.search import Beam, search
from service.games.reading.weighing.steps import STRICT, UNREADABLE, Step, Steps
from service.games.reading.weighing.weights import learnt_weights

_QUOTED_LENGTH = 120
_MOST_QUESTIONS = 5


def read_reply(text: str, situation: Situation) -> Reading:
    """It changes nothing, and knows only what the writer can see."""
    try:
        return _read(text, situation)
    except Refusal as refusal:
        return Reading(refusal=refusal)


def _read(text: str, situation: Situation) -> Reading:
    lines = _lines_within_limits(text, situation)
    reply = reply_in(lines, situation)
    decision = decided(search(steps_in(reply, situation), learnt_weights() if reply.sentences else {}, Beam()))
    expect_few_enough(len(decision.commands))
    typed = "\n".join(line.text for line in lines)
    read = [clause for step in decision.steps if _says_something(step) for clause in step.request.clauses]
    asked = questions_in(reply, read if decision.commands else [])
    answered = [clause for clauses, question in asked if question.topic != Topic.OTHER for clause in clauses]
    reading = Reading(
        questions=list(dict.fromkeys(question for _, question in asked))[:_MOST_QUESTIONS],
        talk=talk_in(typed, reply, [*(read if decision.commands or decision.unclear else ()), *answered]),
        language=reply.language if reply.is_language_clear else None,
    )
    if decision.unclear:
        start, end = reply.span_of(decision.unclear.request.clauses)
        choices = [choice for choice in decision.choices if len(choice) <= MAX_COMMANDS]
        return replace(reading, choices=choices, refusal=_unclear(typed[start:end], situation, bool(choices)))
    if reply.unread:  # a move in it must not be dropped while the others run
        choices = [decision.commands] if decision.commands else []
        words = typed[reply.unread.start : reply.unread.end]
        return replace(reading, choices=choices, refusal=_unclear(words, situation, bool(choices)))
    if not decision.commands and not asked and (refusal := _near_miss(lines, situation)):
        return replace(reading, refusal=refusal)
    took_a_sentence = bool(decision.commands) and any(map(_is_sentence, decision.steps))
    return replace(reading, actions=decision.commands, took_a_sentence=took_a_sentence)


def steps_in(reply: Reply, situation: Situation) -> Steps:
    return Steps(reply, Outlook.of(replace(situation, language=reply.language)))


def _lines_within_limits(text: str, situation: Situation) -> list[Line]:
    """Commands above a long tail still count."""
    lines = lines_of(text[:MAX_TEXT_LENGTH], situation)
    is_cut = len(text) > MAX_TEXT_LENGTH or len(lines) > MAX_LINES
    is_cut |= any(len(line.text) >= MAX_LINE_LENGTH for line in lines)
    lines = lines[:MAX_LINES]
    expect_few_enough(sum(len(line.commands) for line in lines))
    if is_cut and not any(line.commands for line in lines):
        raise too_long()
    return lines


def _says_something(step: Step) -> bool:
    """Words that only may repeat an earlier move are still talk."""
    return any(step.options) or step.act == UNREADABLE or step.request.words.has(*GAME, *ANSWERS)


def _is_sentence(step: Step) -> bool:
    """Commands, a letter and a bare `done` need no receipt."""
    words = step.request.words
    is_short = len(words.without(*SMALL)) <= 1 and step.act in ("end", "roll", "answer", "command")
    return any(step.options) and not (step.act == STRICT or is_short or words.has("letter"))


def _unclear(words: str, situation: Situation, has_choices: bool) -> Refusal:
    refusal = _near_miss([Line(words.strip())], situation)
    if refusal and (not has_choices or refusal.code != "unreadable"):
        return refusal
    message = Message("We are not sure what you mean by `{typed}`.", typed=" ".join(words.split())[:_QUOTED_LENGTH])
    return Refusal("unclear", message)


def _near_miss(lines: Sequence[Line], situation: Situation) -> Refusal | None:
    """The strict grammar's own explanation, of a line that is nearly a command."""
    text = "\n".join(line.text for line in lines if not line.commands)
    try:
        read_commands(text, situation.context, grammar=situation.grammar, lenient=True)
    except Refusal as refusal:
        return refusal
    return None
