"""Whether a line looks like a command. This only tells where typing starts and ends; the parser has the last word."""

import re

from rules.language.reading import move_grammar
from rules.language.words import FILLERS, HEX_WORD, NUMBER_WORDS, is_typo_of, words_of
from rules.state.cards import RESOURCES
from rules.state.seats import SEATS
from service.games.reading.words.tokens import tokens_of
from service.games.reading.words.vocabulary import languages, vocabulary
from service.mail.parsing.lines import BodyLine

# The service's own commands, which the rules do not know.
_TALK_VERBS = frozenset({"say", "tell"})
_SERVICE_VERBS = frozenset(
    """auto away back board cancel games help join leave name no orders plan post rematch resend resign stop timezone
    undo yes nudge pause quiet readdress substitute unpause""".split()  # noqa: SIM905
)
_SERVICE_WORDS = frozenset({"all", "answered", "keep", "off", "on", "pass", "until", "when"})
_ACTS = {"roll", "end", "done", "build", "upgrade", "buy", "play", "trade", "offer", "accept", "decline", "discard"}
SHARE_OF_KNOWN_WORDS = 0.75
_PLACE = re.compile(r"\b[a-z][0-9]{1,2}\.[0-9]{1,2}\b(?![./@-]\w)")


def is_talk(line: BodyLine) -> bool:
    """Whether the line ends in a command that takes free text."""
    openings = (words_of(piece)[:2] for piece in line.plain.split(";"))
    return any(len(words) == 2 and words[0] in _TALK_VERBS for words in openings)


def is_command(line: BodyLine) -> bool:
    words = [word for word in words_of(line.plain.partition(";")[0]) if word not in FILLERS]
    if not words:
        return False
    verb, *rest = words
    if verb in _TALK_VERBS:
        return bool(rest)
    verbs = move_grammar().by_verb
    if verb not in verbs and verb not in _SERVICE_VERBS:
        # A slip counts, since the parser must see it to refuse it.
        return names_a_place(line) and any(is_typo_of(verb, known) for known in verbs)
    strange = [word for word in rest if not is_game_word(word)]
    # One strange word may be a player's name, but `Road Safety` is a job.
    return not strange or (len(strange) == 1 and len(rest) > 1 and not line.text.istitle()) or names_a_place(line)


def is_move(line: BodyLine) -> bool:
    """Whether it is a command of the rules. The service's own, such as `stop` and `help`, are everyday words."""
    verbs = [word for word in words_of(line.plain) if word not in FILLERS][:1]
    return is_command(line) and (names_a_place(line) or verbs[0] in move_grammar().by_verb)


def is_play_in_plain_words(line: BodyLine) -> bool:
    """Whether, in one of our languages, it names something to do in a turn and has hardly any strange word."""
    words = [token.word for token in tokens_of(line.plain) if token.word.isalpha()]
    for language in map(vocabulary, languages()):
        known = list(filter(language.knows, words))
        if len(known) >= SHARE_OF_KNOWN_WORDS * len(words) and any(
            _ACTS & language.cues_of_word(each).keys() for each in known
        ):
            return True
    return False


def names_a_place(line: BodyLine) -> bool:
    return bool(_PLACE.search(line.plain))


def is_game_word(word: str) -> bool:
    if word in move_grammar().vocabulary or word in RESOURCES or word in SEATS or word in NUMBER_WORDS:
        return True
    return word in _SERVICE_WORDS or (word.isdecimal() and len(word) <= 4) or bool(HEX_WORD.fullmatch(word))
