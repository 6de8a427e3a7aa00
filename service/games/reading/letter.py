"""The frame around what a reply says: its greeting, thanks and signature, and the talk that is left."""

from collections.abc import Iterable, Sequence

from service.games.reading.reading import Situation
from service.games.reading.sentences.clauses import Sentence
from service.games.reading.sentences.cues import ANSWERS, COURTESY, GAME, SMALL, VERBS
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Words, folded

_IN_A_GREETING = (*SMALL, "seat", "you", "your", "anyone", "all", "both", "and", "pause", "stop", "to", "from", "with")
_LONGEST_SIGNATURE = 4  # words of a line


def is_frame(words: Words) -> bool:
    """A greeting, thanks or a name, and nothing else."""
    rest = words.without(*_IN_A_GREETING, "for", "good")
    is_name = len(rest) <= 2 and all(not token.cues and token.typed.istitle() for token in rest)
    return words.has("footer") or (words.has("greeting", "thanks", "bye", "writer") and is_name)


def opens_signature(words: Words, text: str) -> bool:
    return text.strip() in ("--", "__") or words.has("footer") or (is_frame(words) and words.has("bye", "writer"))


def is_signature(words: Words) -> bool:
    """Below a farewell, whether a line is more of it. A postscript is not, and nor is a plain move."""
    if words.has("postscript"):
        return False
    is_move = (
        words.has(*GAME, *ANSWERS) and not words.unknown and (words.has(*VERBS, "place", "end") or len(words) <= 2)
    )
    return not is_move and (len(words) <= _LONGEST_SIGNATURE * 3 or not words.has("i"))


def is_initial(line: str, situation: Situation, *, is_signed: bool) -> bool:
    """Whether the last line is a signature such as `A.`, rather than the letter of a ready-made reply."""
    letter = line.strip(" .-x")
    own = situation.names.get(situation.view.you or "", "") if situation.view else ""
    is_own = letter.isupper() and folded(letter) == folded(own[:1])
    return len(letter) == 1 and letter.isalpha() and (is_signed or is_own or (letter.isupper() and not situation.view))


def talk_in(text: str, sentences: Sequence[Sentence], used: Iterable[Request]) -> str:
    """What is no request and no question to us, as it was typed."""
    taken = {token.start for request in used for token in request.words}
    pieces: list[list[int]] = []
    for sentence in sentences:
        if is_frame(sentence.words):
            continue
        if not any(token.start in taken for token in sentence.words):
            if sentence.words.without(*SMALL):
                pieces.append([sentence.start, sentence.end])
            continue
        spans: list[list[int]] = []
        was_talk = False
        for clause in sentence.clauses:
            words = clause.words
            is_talk = not any(token.start in taken for token in words) and words.unknown > int(words.has(*COURTESY))
            if is_talk and was_talk:
                spans[-1][1] = words[-1].end
            elif is_talk:
                spans.append([words[0].start, words[-1].end])
            was_talk = is_talk
        pieces += spans
    return " ".join(text[start:end].strip() for start, end in pieces)
