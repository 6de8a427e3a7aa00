"""Reading a reply: strict commands first, then plain words. docs/plain-words.md describes the steps."""

from collections.abc import Sequence
from dataclasses import replace

from rules import Refusal
from rules.engine.submissions import MAX_COMMANDS, expect_few_enough
from rules.language.reading import MAX_LINE_LENGTH, MAX_LINES, MAX_TEXT_LENGTH, read_commands, too_long
from rules.state.message import Message
from service.games.reading.deciding import MOST_CHOICES, decided
from service.games.reading.letter import is_initial, is_signature, opens_signature, talk_in
from service.games.reading.lines import Line, lines_of
from service.games.reading.meanings.questions import question_in
from service.games.reading.outlook import Outlook
from service.games.reading.reading import Question, Reading, Situation, Topic
from service.games.reading.sentences.clauses import Clause, Mood, Sentence, sentences_of
from service.games.reading.sentences.cues import GAME, SMALL
from service.games.reading.sentences.grouping import Grouping
from service.games.reading.sentences.requests import Request
from service.games.reading.weighing.weighing import weighed
from service.games.reading.words.tagging import Tagger, language_of
from service.games.reading.words.tokens import tokens_of

_QUOTED_LENGTH = 120
_MOST_QUESTIONS = 5


def read_reply(text: str, situation: Situation) -> Reading:
    """It changes nothing, and knows only what the writer can see."""
    try:
        return _read(text, situation)
    except Refusal as refusal:
        return Reading(refusal=refusal)


def _read(text: str, situation: Situation) -> Reading:
    lines = lines_of(text[:MAX_TEXT_LENGTH], situation)
    is_cut = (
        len(text) > MAX_TEXT_LENGTH
        or len(lines) > MAX_LINES
        or any(len(line.text) >= MAX_LINE_LENGTH for line in lines)
    )
    lines = lines[:MAX_LINES]
    expect_few_enough(sum(len(line.commands) for line in lines))
    worded = [token for line in lines if line.is_translated or not line.commands for token in tokens_of(line.text)]
    language, is_clear = language_of(worded, situation.language)
    grouping = Grouping(Outlook.of(replace(situation, language=language)))
    sentences = _gather(lines, Tagger(situation, language), grouping)
    if is_cut and not any(line.commands for line in lines):
        raise too_long()
    requests = weighed(grouping)
    expect_few_enough(len(requests))
    options, unclear = decided(requests, grouping.outlook)
    typed = "\n".join(line.text for line in lines)
    asked = _questions(grouping, requests, has_moves=any(options))
    reading = Reading(
        questions=list(dict.fromkeys(question for _, question in asked))[:_MOST_QUESTIONS],
        talk=talk_in(
            typed,
            sentences,
            [
                *(requests if unclear or any(options) else ()),
                *(each for each, about in asked if about.topic != Topic.OTHER),
            ],
        ),
        language=language if is_clear else None,
    )
    if unclear:
        choices = [option for option in options if option and len(option) <= MAX_COMMANDS]
        if len(choices) >= MOST_CHOICES and unclear.words.has("place"):
            choices = []  # the place that was named fits nothing, and the first dozen legal ones are no guess at it
        return replace(reading, choices=choices, refusal=_unclear(unclear, typed, situation, has_choices=bool(choices)))
    if not options[0] and not asked and (refusal := _near_miss(lines, situation)):
        return replace(reading, refusal=refusal)
    return replace(reading, actions=options[0], took_a_sentence=bool(options[0]) and any(map(_is_sentence, requests)))


def _gather(lines: Sequence[Line], tagger: Tagger, grouping: Grouping) -> list[Sentence]:
    """Hand each line to the grouping. Returns the sentences in plain words."""
    found = []
    situation, offset, is_signed = grouping.outlook.situation, 0, False
    for line in lines:
        words = tagger.tagged(list(tokens_of(line.text, offset)))
        if line.commands:
            whole = Sentence([Clause(words, "start")], False, offset, offset + len(line.text))
            grouping.add_strict(Request("strict", whole.clauses, [whole], strict=line.commands))
        elif offset and line is lines[-1] and is_initial(line.text, situation, is_signed=is_signed):
            continue
        elif not words.has("footer") and not (is_signed and is_signature(words)):
            for sentence in sentences_of(words):
                grouping.add(sentence)
                found.append(sentence)
        is_signed |= offset > 0 and opens_signature(words, line.text)
        offset += len(line.text) + 1
    grouping.finish()
    return found


def _questions(grouping: Grouping, requests: Sequence[Request], *, has_moves: bool) -> list[tuple[Request, Question]]:
    """Beside a move, a question that is not about the game is talk."""
    by_sentence: dict[int, Request] = {}
    for idle in grouping.idle:
        is_topic = idle.words.has("topic") and not idle.sentences[0].words.without("topic", "show", "please", *SMALL)
        is_told = idle.words.has("show") and idle.sentences[0].words.has("topic", "what", "rule", "card")
        if idle.clauses[0].mood is Mood.QUESTION or is_topic or is_told:
            whole = by_sentence.setdefault(idle.sentences[0].start, replace(idle, clauses=[]))
            whole.clauses += idle.sentences[0].clauses if is_told and not whole.clauses else idle.clauses
    for request in requests:  # "Has anyone got ore?" may be either
        if request.words.has("asked") and not has_moves:
            by_sentence.setdefault(request.sentences[0].start, request)
    asked = [(request, question_in(request.words)) for request in by_sentence.values()]
    is_beside_a_move = has_moves and not all(request.is_doubtful for request in requests)
    return [
        (request, question)
        for request, question in asked
        if not is_beside_a_move or (question.topic != Topic.OTHER and request.words.has(*GAME, "topic", "rule"))
    ]


def _is_sentence(request: Request) -> bool:
    """Commands, a letter and a bare `done` need no receipt."""
    is_short = len(request.words.without(*SMALL)) <= 1 and request.act in ("end", "roll", "answer", "command")
    return not (request.strict or is_short or request.words.has("letter"))


def _unclear(request: Request, typed: str, situation: Situation, *, has_choices: bool) -> Refusal:
    words = typed[request.sentences[0].start : request.sentences[-1].end].strip()
    refusal = _near_miss([Line(words)], situation)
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
