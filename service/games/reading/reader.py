"""Reading a reply."""

from rules import Refusal
from rules.language.reading import read_commands
from rules.language.slots import Context
from service.games.reading.lookalikes import without_lookalikes
from service.games.reading.names import spellings_of
from service.games.reading.reading import Reading, Situation


def read_reply(text: str, situation: Situation) -> Reading:
    view = situation.view
    context = Context.of(view, situation.names) if view else Context(words=frozenset())
    names = [spelling for seat, name in situation.names.items() for spelling in spellings_of(name, seat)]
    names += [spelling for name in situation.other_names for spelling in spellings_of(name)]
    meanings = dict(zip("abcdefghijklmnopqrstuvwxyz", situation.quick_replies, strict=False))
    answers = {"yes": situation.yes, "no": situation.no}
    word = text.strip(" \n.!)").lower()
    text = meanings.get(word) or answers.get(word) or text
    try:
        actions = read_commands(without_lookalikes(text, names), context, grammar=situation.grammar, lenient=True)
    except Refusal as refusal:
        return Reading(refusal=refusal)
    if view and not (situation.is_invited or text == situation.no):
        actions = [action for action in actions if action.type not in ("join", "no")]
    return Reading(actions, talk="" if actions else text)
