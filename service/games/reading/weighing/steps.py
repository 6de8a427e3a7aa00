"""The ways to read on from one clause of a reply."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from service.games.reading.meanings.acts import ACTS, Act, meanings_of
from service.games.reading.meanings.figures import with_victims
from service.games.reading.meanings.meaning import MOST_OPTIONS, Evidence, Meaning, those_true
from service.games.reading.meanings.one_word import one_word_in
from service.games.reading.outlook import Option, Outlook
from service.games.reading.sentences.cues import GAME
from service.games.reading.sentences.reply import Reply
from service.games.reading.sentences.requests import Request
from service.games.reading.weighing import features, safeguards

STRICT, UNREADABLE = "strict", "unreadable"  # acts that no module of `meanings` reads
_MOST_CLAUSES = max(act.most_clauses for act in ACTS)
_EARLIER = ("after", "beforehand", "firstly", "ordinal")


@dataclass(frozen=True, eq=False)
class Step:
    """A request, taken in one way. To take a clause as talk is no step, and weighs nothing."""

    act: str
    request: Request
    options: tuple[Option, ...]
    evidence: tuple[Evidence, ...] = ()
    is_guess: bool = False
    goes_first: bool = False  # as in "roll, but first the knight"


class _Stretch(NamedTuple):
    start: int
    request: Request
    features: tuple[str, ...]
    acts: list[Act]  # that it may be


class Steps:
    def __init__(self, reply: Reply, start: Outlook) -> None:
        self.reply = reply
        self.strict = reply.strict | one_word_in(reply, start)
        self.from_clause = cache(self._from_clause)
        self._outlooks = {start.done: start}
        self._of_clause = cache(lambda at: features.of_clause(at, reply))
        self._stretches = cache(lambda at: list(self._stretches_from(at)))

    def _outlook(self, done: Option) -> Outlook:
        if done not in self._outlooks:
            self._outlooks[done] = self._outlook(done[:-1]).after(done[-1:])
        return self._outlooks[done]

    def _from_clause(self, at: int, done: Option) -> list[Step]:
        """`done` is what the clauses before it came to."""
        clause = self.reply.clauses[at]
        if self.strict.get(clause) == ():
            return [self._unreadable(at, done, [])]
        if clause in self.strict:
            return [Step(STRICT, Request((clause,)), with_victims(self.strict[clause], self._outlook(done)))]
        if self.strict and not safeguards.may_stand_beside_commands(clause):
            return []
        may_go_first = bool(done) and any(each.words.has(*_EARLIER) for each in self.reply.clauses[at - 1 : at + 1])
        steps = [
            step
            for stretch in self._stretches(at)
            for act in stretch.acts
            for goes_first in ((False, True) if may_go_first else (False,))
            for meaning in meanings_of(stretch.request, act, self._outlook(() if goes_first else done))
            if (step := self._step(stretch, act.name, meaning, done, goes_first=goes_first))
        ]
        return [*steps, self._unreadable(at, done, steps)]

    def _stretches_from(self, at: int) -> Iterator[_Stretch]:
        for end in range(at + 1, min(at + _MOST_CLAUSES, len(self.reply.clauses)) + 1):
            clauses = tuple(self.reply.clauses[at:end])
            if clauses[-1] in self.strict:
                return
            if acts := [act for act in ACTS if act.may_span(clauses)]:
                request = Request(clauses, self.reply.addressee_at[clauses[-1]])
                yield _Stretch(at, request, features.of_request(request, self.reply), acts)

    def _step(self, stretch: _Stretch, act: str, meaning: Meaning, done: Option, *, goes_first: bool) -> Step | None:
        kept = [option for option in meaning.options[:MOST_OPTIONS] if not safeguards.contradicts(option, done)]
        options = tuple(dict.fromkeys(safeguards.without_repeats(option, done, act) for option in kept))
        request, start = stretch.request, stretch.start
        is_a_wild_guess = meaning.is_guess and len(kept) == MOST_OPTIONS and request.words.has("place")
        if not options or is_a_wild_guess:  # the first dozen legal places are no guess at one that was named
            return None
        end = start + len(request.clauses)
        notes = (
            *meaning.notes,
            *features.of_options(options, done, self._outlook(() if goes_first else done)),
            *those_true(guess=meaning.is_guess, repeats=kept[0] and not options[0]),
            *(features.of_going_first(request) if goes_first else ()),
        )
        seen = (stretch.features, notes, self._of_clause(start))
        evidence = [Evidence(role, each) for role in ("used", act, *meaning.roles) for each in seen]
        for later in map(self._of_clause, range(start + 1, end)):
            evidence += (Evidence(role, later) for role in ("joined", f"joined_{act}", *meaning.roles))
        is_guess = meaning.is_guess or len(options) > 1
        is_guess |= safeguards.must_be_asked(self.reply, start, end, act, meaning)
        return Step(act, request, options, (*evidence, *meaning.evidence), is_guess, goes_first)

    def _unreadable(self, at: int, done: Option, others: list[Step]) -> Step:
        """The clause asks for something, and we cannot tell what."""
        clause = self.reply.clauses[at]
        is_readable = any(len(step.request.clauses) == 1 and not step.is_guess for step in others)
        notes = features.of_giving_up(clause, self._outlook(done), is_readable=is_readable)
        evidence = [Evidence(UNREADABLE, self._of_clause(at)), Evidence(UNREADABLE, notes)]
        if clause.words.has(*GAME):
            evidence.append(Evidence("used", self._of_clause(at)))
        return Step(UNREADABLE, Request((clause,)), ((),), tuple(evidence), is_guess=True)
