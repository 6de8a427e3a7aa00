"""What a reply is read against, and what comes of reading it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import cached_property

from rules import Action, Refusal, Scenario, View
from rules.language.grammar import Grammar
from rules.language.slots import Context
from rules.state.seats import Seat


@dataclass(frozen=True, kw_only=True)
class Situation:
    """All that the writer can see. Outside a game there is no scenario, and in a lobby no view."""

    grammar: Grammar  # the strict one
    today: date
    scenario: Scenario | None = None
    view: View | None = None
    names: Mapping[Seat, str] = field(default_factory=dict)
    other_names: Sequence[str] = ()  # of those who have no seat, as in a lobby
    language: str = "en"
    is_invited: bool = False
    may_move: bool = True  # false in a pause, and in reply to the mail of a decision that is closed
    quick_replies: Sequence[str] = ()  # the commands that the letters stand for, from `a`
    yes: str | None = None  # the commands that yes and no stand for, if the mail asked one thing
    no: str | None = None

    @cached_property
    def context(self) -> Context:
        """What strict commands are read against."""
        return replace(Context.of(self.view, self.names) if self.view else Context(words=frozenset()), today=self.today)


class Topic(StrEnum):
    PRICES = "prices"  # the subject may be settlement, city, road, ship or card
    HAND = "hand"
    SCORE = "score"
    CARDS = "cards"  # of a seat, or with none of everyone
    POINTS = "points"  # of a seat
    TURN = "turn"
    DEADLINE = "deadline"
    CARD = "card"  # the subject is knight, roads, plenty, monopoly or point; none means development cards as such
    RULE = "rule"  # the subject is one of `RULE_SUBJECTS`, or a twist's name; none means the rules as such
    OPTIONS = "options"  # what can I do
    OTHER = "other"


RULE_SUBJECTS = (
    *("winning", "setup", "settlement", "city", "road", "ship", "longest_route", "largest_army"),
    *("robber", "discard", "gold", "trade", "harbour", "roll"),
)


@dataclass(frozen=True)
class Question:
    topic: Topic
    seat: Seat | None = None
    subject: str | None = None


@dataclass(frozen=True)
class Reading:
    actions: Sequence[Action] = ()  # to run; empty while unsure
    choices: Sequence[Sequence[Action]] = ()  # whole corrected replies, best first
    refusal: Refusal | None = None  # set when unsure, with or without choices
    questions: Sequence[Question] = ()
    talk: str = ""  # the words that are no move, as typed, less greeting, thanks and signature
    took_a_sentence: bool = False  # so a receipt says what was understood
    language: str | None = None  # if the reply is clearly in one
