"""From a typed line to plain words."""

import re
import unicodedata

from rules.state.cards import RESOURCE_SYNONYMS

# Passed over around a command that has arguments. Around a bare one they make prose: "The end", "On a roll".
PROSE_FILLERS = frozenset("a an the my new one at on in x let s us build place put".split())  # noqa: SIM905
# Passed over wherever a command has no use for them.
FILLERS = PROSE_FILLERS | frozenset(
    """please pls i we ll will d would like want ok okay
    now then and also first next finally thanks""".split()  # noqa: SIM905
)
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING, 1)}

HEX_WORD = re.compile(r"[a-z][0-9]{1,2}")
NUMBER_WORD = re.compile(r"[0-9]{1,6}")

_SPELLINGS = RESOURCE_SYNONYMS | {"harbor": "harbour", "theater": "theatre", "cards": "card"}
_PHRASES = re.compile(r"\b(?:(?:like|want) to|thank you)\b")
_ARROW = re.compile(r"(?<=\w) ?(?:-{1,2}>|→) ?(?=\w)")
_ADDRESS = re.compile(r"(?<![\w.+-])(\w[\w.+'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8})")  # stays one word
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, column + row / 2) for row, keys in enumerate(_KEY_ROWS) for column, key in enumerate(keys)}
_LIST_NUMBER = re.compile(r"\W*(?:[0-9]{1,3}[.):]|\(?[a-z]\))\s+")
# A minus sign is kept before an amount, so that `discard -1 wool` is refused rather than read as 1.
_WORD = re.compile(r"(?<![^\W_])[a-wyz][0-9]+|(?<![^\W_])x[0-9]+|(?<=[a-z] )-[0-9]+|[0-9]+|[^\W0-9_]+|\?\s*$")


def without_invisibles(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    spaced = (" " if character.isspace() else character for character in text)
    return "".join(character for character in spaced if unicodedata.category(character) not in ("Cf", "Cc", "Cs"))


def normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", without_invisibles(text)).casefold()


def words_of(text: str) -> list[str]:
    """Letters and numbers, without bullets, quotation marks and punctuation: `D4.12` is `d4`, `12`."""
    plain = normalised(text)
    if bullet := _LIST_NUMBER.match(plain):
        plain = plain[bullet.end() :]
    words = []
    for at, piece in enumerate(_ADDRESS.split(plain) if "@" in plain else [plain]):
        found = [piece] if at % 2 else _WORD.findall(_ARROW.sub(" to ", _PHRASES.sub("please", piece)))
        words += [_SPELLINGS.get(word, word.strip()) for word in found]
    return words


def is_typo_of(typed: str, word: str, *, likely: bool = False) -> bool:
    """Whether one slip of a finger turns `word` into `typed`.

    With `likely`, only the commonest slips count, so that a name (Jon, Rolf, Udo) is not taken for a command.
    """
    if typed == word or len(typed) < 3 or abs(len(typed) - len(word)) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(len(typed), len(word)))
    if likely and at == 0:
        return False
    if len(typed) < len(word):
        return typed[at:] == word[at + 1 :] and (not likely or len(word) > 4 or word[at] == word[at - 1])
    if len(typed) > len(word):
        return typed[at + 1 :] == word[at:] and (not likely or typed[at] == typed[at - 1])
    if typed[at + 1 :] == word[at + 1 :]:
        return not likely or _keys_touch(typed[at], word[at])
    return typed[at : at + 2] == word[at : at + 2][::-1] and typed[at + 2 :] == word[at + 2 :]


def _keys_touch(first: str, second: str) -> bool:
    if first not in _KEYS or second not in _KEYS:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(_KEYS[first], _KEYS[second], strict=True))
