"""From a typed line to plain words."""

import re
import unicodedata

from rules.state.cards import RESOURCE_SYNONYMS

# Passed over wherever a command has no use for them.
FILLERS = frozenset(
    """a an the my new one at on in please pls build place put i we ll will d would like want let s us ok okay
    now then and also first next finally x thanks thank you""".split()  # noqa: SIM905
)
NUMBER_WORDS = {
    word: number
    for number, word in enumerate("one two three four five six seven eight nine ten eleven twelve".split(), 1)  # noqa: SIM905
}

HEX_WORD = re.compile(r"[a-z][0-9]{1,2}")
NUMBER_WORD = re.compile(r"[0-9]{1,6}")

_SPELLINGS = RESOURCE_SYNONYMS | {"harbor": "harbour", "theater": "theatre", "cards": "card"}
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
    return [_SPELLINGS.get(word, word.strip()) for word in _WORD.findall(plain)]


def is_typo_of(typed: str, word: str, *, wrong_letter: bool = True) -> bool:
    """Whether one slip of a finger turns `word` into `typed`."""
    if typed == word or len(typed) < 3 or abs(len(typed) - len(word)) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(len(typed), len(word)))
    if len(typed) < len(word):
        return typed[at:] == word[at + 1 :]
    if len(typed) > len(word):
        return typed[at + 1 :] == word[at:] and (wrong_letter or (at > 0 and typed[at] == typed[at - 1]))
    swapped = typed[at : at + 2] == word[at : at + 2][::-1] and typed[at + 2 :] == word[at + 2 :]
    return swapped or (wrong_letter and typed[at + 1 :] == word[at + 1 :])
