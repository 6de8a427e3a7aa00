"""One thing that a reply asks to be done, and how firmly its words say so."""

from dataclasses import dataclass, field

from rules import Action
from service.games.reading.sentences.clauses import Clause, Sentence
from service.games.reading.sentences.cues import VERBS
from service.games.reading.words.tokens import Words

MOVES = ("build", "buy", "play", "figure", "cards", "roll", "end")  # the acts that play the game
_DETAILS = (
    *("resource", "terrain", "number", "seat", "development", "deck", "robber", "word"),
    *("gold", "coast", "inland", "harbour", "bank", "toward", "between"),
)


@dataclass
class Request:
    act: str  # which module of `meanings` reads it
    clauses: list[Clause]
    sentences: list[Sentence]
    addressee: str | None = None  # the seat that `you` stands for
    strict: tuple[Action, ...] = ()  # if it was written as commands
    is_plan: bool = False
    is_doubtful: bool = False  # it is asked about, however well it fits
    may_be_talk: bool = False  # so leaving it out is a choice, too
    alternatives: list["Request"] = field(default_factory=list)  # joined to it by `or`

    @property
    def words(self) -> Words:
        return Words(token for clause in self.clauses for token in clause.words)

    @property
    def is_firm(self) -> bool:
        """Whether more than a bare noun says that it is a move."""
        return self.words.has("place", *VERBS)

    @property
    def unknown_allowed(self) -> int:
        """The more that its known words could only be about the game, the more unknown ones it may hold."""
        words = self.words
        if words.has("place"):
            return 3
        if self.act == "answer":
            is_outright = words.has("accept", "decline", "join", "refuse") or (words.has("trade") and words.has("yes"))
            is_outright &= (
                not (words.has("you", "article") and words.has("accept"))
                or words.has("i")
                or bool(words[0].has("accept", "decline"))
            )
            return (
                min(3, len(words) // 2)
                if is_outright
                else int((words.has("yes") and len(words) == 2) or words.has("seat"))
            )
        if self.act == "pick":
            return len(words) // 3 if words.has("option", "letter") else 0
        if self.act in ("command", "roll", "end"):
            is_pointed = words.has("please", "show", "forme", "what", "asks") or (
                self.act == "end" and words.has("turn")
            )
            return int(is_pointed and len(words) > 2)
        if any(token.is_guess for token in words) or (self.act == "buy" and not words.has("deck")):
            return 0
        if self.act == "cards" and len(words.values("resource")) > 1 and not words.has(*VERBS, "bank", "have"):
            return int(len(words.having("number")) > 1 and not words.has("for"))  # it may say which way they go
        details = len(words.having(*_DETAILS))
        is_mine = self.is_firm or (words.has("i", "please") and not words.has("is", "have"))
        if details >= 2 and self.act in ("figure", "detail") and words.has("at", "to", "number", "steal", "robber"):
            return 0 if words.has("is", "have") else 2
        if details >= 2:
            return 1 + int(is_mine and len(words) >= 6) if is_mine or self.act in ("build", "figure", "play") else 0
        return int(is_mine and len(words) >= 4 and (details == 1 or (self.is_firm and words.has("i", "please", "me"))))

    def doubt(self, *, may_be_talk: bool = False) -> None:
        self.is_doubtful = True
        self.may_be_talk |= may_be_talk


def ends_the_turn(request: Request) -> bool:
    return request.act == "end" or any(action.type.startswith("end") for action in request.strict)
