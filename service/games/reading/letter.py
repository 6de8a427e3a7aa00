"""The frame around what a reply says: its greeting, thanks and signature, and the talk that is left."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from service.games.reading.lines import Line
from service.games.reading.reading import Situation
from service.games.reading.sentences.clauses import Clause, Mood, Sentence, sentences_of
from service.games.reading.sentences.cues import ANSWERS, COURTESY, GAME, HEADS, SMALL, VERBS
from service.games.reading.sentences.reply import Reply
from service.games.reading.words.tagging import Tagger, language_of
from service.games.reading.words.tokens import Words, folded, tokens_of

_IN_A_GREETING = (*SMALL, "seat", "you", "your", "anyone", "all", "both", "and", "pause", "stop", "to", "from", "with")
_LONGEST_SIGNATURE = 4  # words of a line


def reply_in(lines: Sequence[Line], situation: Situation) -> Reply:
    """The clauses of the lines, down to the signature."""
    worded = [token for line in lines if line.is_translated or not line.commands for token in tokens_of(line.text)]
    offsets = [0, *accumulate(len(line.text) + 1 for line in lines)]
    if worded:
        reply = Reply(*language_of(worded, situation.language))
        tagger = Tagger(situation, reply.language)
        tagged = [tagger.tagged(list(tokens_of(line.text, at))) for line, at in zip(lines, offsets, strict=False)]
    else:  # commands alone, for which no vocabulary is loaded
        reply, tagged = Reply(situation.language, is_language_clear=False), [Words()] * len(lines)
    is_signed = False
    for at, (line, words, offset) in enumerate(zip(lines, tagged, offsets, strict=False)):
        if line.commands and not _is_corrected(line, tagged[at + 1 : at + 2]):
            reply.add_strict(Sentence([Clause(words, "start")], False, offset, offset + len(line.text)), line.commands)
        elif at and line is lines[-1] and _is_initial(line.text, situation, is_signed=is_signed):
            continue
        elif at and not is_signed and _is_an_address(words):
            reply.sentences += sentences_of(words)  # it is talk, and is not weighed
        elif not words.has("footer") and not (is_signed and _is_signature(words)):
            for sentence in sentences_of(words):
                reply.add(sentence)
        is_signed |= at > 0 and _opens_signature(words, line.text)
    return reply


def _is_corrected(line: Line, following: Sequence[Words]) -> bool:
    """Above `no wait, b4.4`, a move is weighed like any other words."""
    is_a_move = all(action.places or action.type in ("buy_card", "end") for action in line.commands)
    return is_a_move and any(Words(words[:3]).has("correction") for words in following)


def _is_an_address(words: Words) -> bool:
    """`Block C, Quay Road`: every word has a capital, and some are none of ours."""
    written = [token for token in words if token.word.isalpha()]
    is_all_names = len(written) > 2 and all(token.typed.istitle() for token in written)
    return is_all_names and words.unknown > 0 and not words.has("place", "build", "buy", "end")


def _is_frame(words: Words) -> bool:
    """A greeting, thanks or a name, and nothing else."""
    rest = words.without(*_IN_A_GREETING, "for", "good")
    is_name = len(rest) <= 2 and all(not token.cues and token.typed.istitle() for token in rest)
    return words.has("footer") or (words.has("greeting", "thanks", "bye", "writer") and is_name)


def _opens_signature(words: Words, text: str) -> bool:
    return text.strip() in ("", "--", "__") or words.has("footer") or (_is_frame(words) and words.has("bye", "writer"))


def _is_signature(words: Words) -> bool:
    """Below a farewell, whether a line is more of it. A postscript is not, and nor is a plain move."""
    if words.has("postscript"):
        return False
    is_move = (
        words.has(*GAME, *ANSWERS) and not words.unknown and (words.has(*VERBS, "place", "end") or len(words) <= 2)
    )
    return not is_move and (len(words) <= _LONGEST_SIGNATURE * 3 or not words.has("i"))


def _is_initial(line: str, situation: Situation, *, is_signed: bool) -> bool:
    """Whether the last line is a signature such as `A.`, rather than the letter of a ready-made reply."""
    letter = line.strip(" .-x")
    own = situation.names.get(situation.view.you or "", "") if situation.view else ""
    is_own = letter.isupper() and folded(letter) == folded(own[:1])
    return len(letter) == 1 and letter.isalpha() and (is_signed or is_own or (letter.isupper() and not situation.view))


def talk_in(text: str, reply: Reply, used: Iterable[Clause]) -> str:
    """What is no request and no question to us, as it was typed."""
    taken = {token.start for clause in used for token in clause.words}
    pieces: list[list[int]] = []
    for sentence in reply.sentences:
        if _is_frame(sentence.words):
            continue
        if not any(token.start in taken for token in sentence.words):
            if sentence.words.without(*SMALL):
                pieces.append([sentence.start, sentence.end])
            continue
        spans: list[list[int]] = []
        was_talk = False
        for clause in sentence.clauses:
            words = clause.words
            is_like_a_move = clause.mood is Mood.LIVE and words.has(*HEADS)
            says_something = is_like_a_move or words.unknown > int(words.has(*COURTESY))
            is_talk = says_something and not any(token.start in taken for token in words)
            if is_talk and was_talk:
                spans[-1][1] = words[-1].end
            elif is_talk:
                spans.append([words[0].start, words[-1].end])
            was_talk = is_talk
        pieces += spans
    return " ".join(text[start:end].strip() for start, end in pieces)
