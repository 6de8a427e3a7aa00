"""A reply of one word, with at most a greeting around it, which needs no weighing."""

from service.games.reading.meanings.acts import ACTS, meanings_of
from service.games.reading.outlook import Option, Outlook
from service.games.reading.sentences.clauses import Clause, Mood
from service.games.reading.sentences.cues import COURTESY, SMALL
from service.games.reading.sentences.reply import Reply
from service.games.reading.sentences.requests import Request

_CUES = {  # of an act or a role
    "pick": ("letter",),
    "yes": ("yes", "ok", "accept", "join"),
    "no": ("no", "decline", "refuse"),
    "end": ("end", "done"),
    "roll": ("roll",),
    "buy": ("deck",),
    "command": ("command",),
}


def one_word_in(reply: Reply, outlook: Outlook) -> dict[Clause, Option]:
    """Its clause and commands, if it can mean just one thing. A letter that stands for nothing has no commands."""
    telling = [clause for clause in reply.clauses if clause.words.without(*SMALL)]
    if len(telling) != 1 or telling[0] in reply.strict or telling[0].mood is not Mood.LIVE:
        return {}
    [clause] = telling
    word, *others = clause.words.without(*COURTESY)
    if others or word.is_guess:
        return {}
    fitting = [
        meaning
        for act in ACTS
        for meaning in meanings_of(Request((clause,)), act, outlook)
        if any(word.has(*_CUES.get(role, ())) for role in (act.name, *meaning.roles)) and not meaning.is_guess
    ]
    options = {option for meaning in fitting for option in meaning.options}
    if len(options) == 1 and () not in options:
        return {clause: options.pop()}
    return {clause: ()} if word.has("letter") else {}
