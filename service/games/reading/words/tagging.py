"""Giving each word its cues."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product, takewhile

from rules.engine.rulebook import rulebook_of
from rules.frame.forms import Form
from rules.frame.twist import twists_of
from service.games.reading.reading import Situation
from service.games.reading.words.people import SOMEONE, is_relative, nearest_name, people_in
from service.games.reading.words.tokens import Cues, Token, Words, unstretched
from service.games.reading.words.vocabulary import NOUNS, Vocabulary, languages, vocabulary

_LONGEST_WORD = 30
MOST_TYPOS = 200  # looking one up is the dearest step, so beyond these a word stays unknown

# What a word of another language may mean. Its small words would only collide with ours.
_BORROWED = {
    *("resource", "piece", "development", "deck", "card", "robber", "word", "roll", "end", "done"),
    *("upgrade", "trade", "offer", "accept", "decline", "bank", "buy", "command", "yes", "ok"),
    *("thanks", "sorry", "please", "chat", "greeting", "bye", "discard", "seat", "gold", "not"),
}
COURTEOUS = ("thanks", "sorry", "please", "chat", "greeting", "bye")
_SILENT = ("plain", "please", "chat", "thanks", "pause", "stop", "place", "number", "at", "build", "and", "then")
_AFTER_A_LETTER = ("pause", "stop", "or", "please", "thanks", "is", "then", "for", "no", "not", "option", "and", "i")


def language_of(tokens: Iterable[Token], preferred: str) -> tuple[str, bool]:
    """The language that knows most of the words, and whether that is clear. `ja` is a yes rather than `já`."""
    words = [token.word for token in tokens if token.word.isalpha() and len(token.word) > 1]
    scores = {language: sum(map(vocabulary(language).knows, words)) for language in languages()}
    telling = {language: sum(map(vocabulary(language).is_of_the_game, words[:3])) for language in languages()}
    best, second, *_ = sorted(scores, key=lambda each: (-scores[each], each != preferred, -telling[each], each != "en"))
    lead = scores[best] - scores[second]
    one_word_tells = best != "en" and not scores[second]  # anyone may type an English command, or "sorry"
    return best, 2 * scores[best] > len(words) and lead >= (1 if one_word_tells else 2)


def literal_words(form: Form) -> list[str]:
    return [part for group in form.patterns[0] for part in group.parts if isinstance(part, str)]


class Tagger:
    """Tags the lines of one reply."""

    def __init__(self, situation: Situation, language: str) -> None:
        self.own = vocabulary(language)
        self.others = [vocabulary(each) for each in languages() if each != language]
        self.people = people_in(situation, language)
        self.twist_words = _twist_words(situation)
        self.typos = 0

    def tagged(self, tokens: Sequence[Token]) -> Words:
        tokens = [part for token in tokens for part in self._parts(self._respelled(token))]
        found: list[Token] = []
        at = 0
        while at < len(tokens):
            token, at = self._token_at(tokens, at)
            found.append(token)
        return Words(_with_letters(_without_ornaments(list(_in_context(list(_with_spoken_places(found)))))))

    def _respelled(self, token: Token) -> Token:
        word = token.word
        if not word.isalpha() or self.own.knows(word) or word in self.people or word in self.twist_words:
            return token
        if len(word) > 2 and len(set(word)) == 1 and word[0] < "e":
            return token._replace(word=word[0], typed=word[0], end=token.start + 1)
        for plain in unstretched(word):
            if self.own.knows(plain) or plain in self.people:
                return token._replace(word=plain)
        if nickname := nearest_name(word, self.people, is_capital=token.typed.istitle()):
            return token._replace(word=nickname, is_guess=nickname[:4] != word[:4])
        if self._negated(token) or is_relative(word, self.own.language) or self._borrowed([token], 0):
            return token
        self.typos += 1
        if self.typos > MOST_TYPOS:
            return token
        fixes = [token._replace(word=fix, is_guess=True) for fix in self.own.mended(word)]
        meanings = [(fix, found[0]) for fix in fixes if (found := self.own.phrase_at([fix], 0))]
        meanings = [each for each in meanings if not NOUNS.isdisjoint(each[1])] or meanings
        return meanings[0][0] if len({_chief_cue(cues) for _, cues in meanings}) == 1 else token

    def _parts(self, token: Token) -> list[Token]:
        """`Getreidemonopol` is two of the game's words, in a language that writes them as one."""
        word = token.word
        if token.cues or self.own.knows(word) or word in self.people or len(word) > _LONGEST_WORD:
            return [token]
        for cut, link in product(range(3, len(word) - 2), self.own.data.get("compound_links", ())):
            halves = [word[:cut].removesuffix(link), word[cut:]]
            if all(self.own.is_of_the_game(half) for half in halves):
                return [token._replace(word=half, typed=half, is_guess=True) for half in halves]
        return [token]

    def _token_at(self, tokens: Sequence[Token], at: int) -> tuple[Token, int]:
        token = tokens[at]
        found = self.own.phrase_at(tokens, at)
        is_phrase = found is not None and found[1] > at + 1
        if token.word in self.people and not is_phrase and (not found or _is_written_as_a_name(token, at)):
            return token.tagged(**self.people[token.word]), at + 1
        if token.word in self.twist_words and not is_phrase:
            return token.tagged(**{**(found[0] if found else {}), "word": token.word}), at + 1
        if found and found[0].get("word", "") not in ("", *self.twist_words):  # a word of a twist that is not in play
            found = {kind: value for kind, value in found[0].items() if kind != "word"}, found[1]
        if found:
            return _joined(tokens[at : found[1]], found[0]), found[1]
        if token.cues:
            return token, at + 1
        if cues := self._negated(token):
            return token.tagged(**cues), at + 1
        if is_relative(token.word, self.own.language):
            return token.tagged(seat=SOMEONE), at + 1
        if Words(tokens[at + 1 : at + 4]).has("place") and (cues := self._piece_within(token)):
            return token._replace(cues=cues, is_guess=True), at + 1
        if found := self._borrowed(tokens, at):
            return _joined(tokens[at : found[1]], found[0])._replace(is_guess=token.word.isalpha()), found[1]
        return (token.tagged(pause="") if _is_emoji(token) else token), at + 1

    def _negated(self, token: Token) -> Cues | None:
        """In a language that negates a verb by a prefix."""
        prefix = self.own.data.get("negating_prefix")
        if not prefix or not token.word.startswith(prefix) or len(token.word) < len(prefix) + 2:
            return None
        if token.word.startswith(tuple(self.own.data.get("not_negating", ()))):
            return None
        found = self.own.phrase_at([token._replace(word=token.word.removeprefix(prefix), typed="")], 0)
        is_verb = found is not None and "what" not in found[0]
        return {**(found[0] if found and is_verb else {"other": ""}), "not": "verb"}

    def _piece_within(self, token: Token) -> Cues | None:
        """Before a place, a compound such as `Küstenstraße` or `Stadtausbau` names its piece."""
        word = token.word[:_LONGEST_WORD]
        parts = [part for cut in range(3, len(word) - 3) for part in (word[cut:], word[:-cut])]
        found = (self.own.phrase_at([token._replace(word=part, typed="")], 0) for part in parts)
        return next((each[0] for each in found if each and "piece" in each[0]), None)

    def _borrowed(self, tokens: Sequence[Token], at: int) -> tuple[Cues, int] | None:
        if len(tokens[at].word) < 3 and tokens[at].word.isalpha():
            return None
        return next(filter(None, (_game_phrase(each, tokens, at) for each in self.others)), None)


def _game_phrase(words: Vocabulary, tokens: Sequence[Token], at: int) -> tuple[Cues, int] | None:
    found = words.phrase_at(tokens, at)
    return found if found and (not tokens[at].word.isalpha() or not _BORROWED.isdisjoint(found[0])) else None


def _chief_cue(cues: Cues) -> tuple[str, str]:
    return next(iter(cues.items()))


def _is_written_as_a_name(token: Token, at: int) -> bool:
    """Will and Rob are also words."""
    return token.typed.istitle() and at > 0


def _joined(tokens: Sequence[Token], cues: Cues) -> Token:
    is_guess = len(tokens) == 1 and tokens[0].is_guess
    return tokens[0]._replace(end=tokens[-1].end, cues=cues, is_guess=is_guess)


def _with_spoken_places(tokens: Sequence[Token]) -> Iterable[Token]:
    """Dictation writes B2.4 as `bee two point four`."""
    at = 0
    while at < len(tokens):
        row, *rest = tokens[at : at + 4]
        letter = row.cues.get("spelt", row.word if row.word in tuple("bcdefgh") else "")
        numbers = [token.cues.get("number") for token in rest]
        if letter and len(rest) == 3 and numbers[0] and rest[1].has("dot") and numbers[2]:
            row, at = _joined([row, *rest], {"place": f"{letter.upper()}{numbers[0]}.{numbers[2]}"}), at + 3
        elif letter and rest and numbers[0] and rest[0].word.isalpha() and not Words(rest[1:2]).has("resource"):
            row, at = _joined([row, rest[0]], {"place": f"{letter.upper()}{numbers[0]}"}), at + 1
        elif row.has("spelt"):
            row = row.tagged(letter=letter)
        yield row
        at += 1


def _in_context(tokens: Sequence[Token]) -> Iterable[Token]:
    """Settle what a word means by its neighbours."""
    for at, token in enumerate(tokens):
        if token.is_guess and not token.has(*COURTEOUS) and _is_among_unknown(tokens, at):
            yield token._replace(cues={}, is_guess=False)
        elif token.has("purpose") and at and tokens[at - 1].has("resource", "bank", "same", "this"):
            yield token.tagged(**token.cues, because="")  # "a brick to build a road"
        elif (
            token.has("onward")
            and Words(tokens[at + 1 : at + 2]).has("to", "toward", "at")
            and Words(tokens[at + 1 : at + 4]).has("gold", "number", "resource", "place", "coast")
        ):
            yield token.tagged(plain="")  # "weiter" is also "next player"
        elif token.has("hint") and Words(tokens[at + 1 :]).without("hint").has("command"):
            yield token.tagged(chat="")  # "oops" only hints at an undo if nothing else says it
        elif token.has("way") and Words(tokens[at + 1 : at + 2]).has("between", "toward", "place", "at", "to"):
            yield token.tagged(piece="road")  # "Weg" is also "away"
        elif token.has("article") and token.has("no"):  # "ne Straße" and "ne, danke"
            is_article = any(not each.has("pause", "stop", "i", *COURTEOUS) for each in tokens[at + 1 : at + 2])
            yield token.tagged(**{"article" if is_article else "no": ""})
        elif token.has("greeting") and len(token.cues) > 1:  # "lieber Pavel" and "lieber Holz"
            is_name = any(
                each.has("seat") or (not each.cues and each.typed.istitle()) for each in tokens[at + 1 : at + 2]
            )
            yield token._replace(
                cues={kind: value for kind, value in token.cues.items() if (kind == "greeting") == is_name}
            )
        else:
            yield token


def _is_among_unknown(tokens: Sequence[Token], at: int) -> bool:
    """There, a word that is like one of ours is more likely another that we do not know."""
    before = takewhile(lambda token: not token.has("pause", "stop"), reversed(tokens[max(0, at - 4) : at]))
    after = takewhile(lambda token: not token.has("pause", "stop"), tokens[at + 1 : at + 5])
    near = Words(token for token in [*before, *after] if len(token.typed) > 1)
    return near.unknown > int(len(tokens[at].word) > 6) and not near.has("place")


def _is_emoji(token: Token) -> bool:
    return bool(token.word) and not token.word.isalnum() and not token.word.isascii()


def _without_ornaments(tokens: Sequence[Token]) -> list[Token]:
    """An emoji stands for a word only where it does not repeat or adorn one."""
    words = Words(token for token in tokens if not _is_emoji(token))
    named, has_words = words.values("resource"), bool(words.without(*_SILENT)) or words.has("and")

    def adorns(token: Token) -> bool:
        if token.has("roll"):
            return bool(words.unknown) or words.has("roll", "end", "done", "piece", "card", "deck", "development")
        return token.cues["resource"] in [*named, *words.values("terrain")] if token.has("resource") else has_words

    return [token.tagged(pause="") if _is_emoji(token) and adorns(token) else token for token in tokens]


def _with_letters(tokens: Sequence[Token]) -> Iterable[Token]:
    """A single letter picks a ready-made reply, unless it is a word of the sentence, as `a` often is."""
    for at, token in enumerate(tokens):
        is_single = len(token.word) == 1 and "a" <= token.typed.lower() <= "l" and token.end - token.start == 1
        is_short_for_number = at > 0 and tokens[at - 1].has("offer") and Words(tokens[at + 1 : at + 3]).has("number")
        if is_single and is_short_for_number:  # "nabídka č. 2"
            yield token.tagged(plain="")
        elif is_single and (not token.cues or (token.word == "a" and _stands_apart(tokens, at))):
            yield token.tagged(letter=token.word)
        else:
            yield token


def _stands_apart(tokens: Sequence[Token], at: int) -> bool:
    is_mid_sentence = (
        at > 0 and not tokens[at - 1].cues and at + 1 < len(tokens) and not tokens[at + 1].has("pause", "stop")
    )
    if tokens[at].has("and") and at > 0 and (tokens[at - 1].has("letter") or is_mid_sentence):
        return False
    if not Words(tokens[at + 1 : at + 9]).without("pause", "stop", "yes", "chat") or (
        at > 0 and tokens[at - 1].has("option")
    ):
        return True
    rest = Words(tokens[at + 1 : at + 9])
    if rest.has("piece", "resource", "card", "deck", "end", "done", "roll", "development", "command"):
        return rest[0].has("pause", "or") or (rest[0].has("and", "then") and not tokens[at].has("and"))
    if tokens[at].has("and") and rest[0].has("i", "then", "thanks", "not", "no", "is", "for"):
        return len(rest.without("pause", "stop", "good")) == 1
    if not rest[0].cues:
        return False
    return rest[0].has(*_AFTER_A_LETTER) or (tokens[at].typed == "A" and at > 0 and not tokens[at - 1].has("stop"))


def _twist_words(situation: Situation) -> Mapping[str, None]:
    """The English words of this game's twists: those of their commands, and what their slots take."""
    if situation.scenario is None:
        return {}
    forms = rulebook_of(situation.scenario).forms
    twists = twists_of(situation.scenario)
    own = [rule.form for twist in twists for rule in twist.rules if rule.form.type in forms]
    words = [word for form in own for word in literal_words(form) if not _is_core_word(word)]
    return dict.fromkeys([*words, *(word for twist in twists for word in twist.own_words())])


def _is_core_word(word: str) -> bool:
    cues = vocabulary("en").cues_of_word(word)
    return bool(cues) and "word" not in cues
