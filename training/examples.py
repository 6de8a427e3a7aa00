"""From labelled replies to the paths through each, right and wrong."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from service.games.reading.deciding import in_order
from service.games.reading.letter import reply_in
from service.games.reading.lines import lines_of
from service.games.reading.reader import steps_in
from service.games.reading.sentences.reply import Reply
from service.games.reading.weighing.search import Beam, Outcome, search
from service.games.reading.weighing.weights import Weights
from service.games.reading.words.tokens import Words
from tests.phrases.judging import Case, cases_in, commands, situation
from training.fitting import Examples, LabelledPath

GARBLED_SHARE, ENDED_SHARE = 0.3, 0.15
_SHORT = 25  # characters
_MOVES = ("settle", "city", "road", "ship", "move", "buy", "trade")
_THINGS = ("piece", "card", "deck", "development", "resource")
_WITH_LETTERS = ("invite", "before_roll", "robber", "turn", "discard", "gold", "offer", "two_offers")


def examples_in(files: Sequence[Path], weights: Weights) -> Examples:
    examples = Examples()
    for file in files:
        for case, reply in _with_variants(list(cases_in(file)), random.Random(f"{file.parent.name}/{file.name}")):
            if paths := _paths(case, reply, weights):
                examples.add(paths)
    return examples


def _with_variants(cases: list[Case], chance: random.Random) -> Iterator[tuple[Case, Reply]]:
    endings = ["end", *(case.text for case in cases if case.labels == ["end"] and len(case.text) < _SHORT)]
    for case in cases:
        reply = _reply(case)
        yield case, reply
        if case.kind == "do" and ";" in case.labels[0] and chance.random() < GARBLED_SHARE:
            yield case, _garbled(_reply(case), chance)
        for variant in (_ended(case, reply, endings, chance), _in_another_mail(case, reply, chance)):
            if variant:
                yield variant, _reply(variant)


def _ended(case: Case, reply: Reply, endings: list[str], chance: random.Random) -> Case | None:
    """The sets seldom put an unclear move above a clear one, and it must hold up the reply all the same."""
    is_open = not any(clause.words.has("end", "done", "turn", "remark", "not", "yet") for clause in reply.clauses)
    is_a_move = bool(case.labels) and all(label.split()[0] in _MOVES and "end" not in label for label in case.labels)
    if case.situation_name != "turn" or not (is_open and is_a_move) or "\n" in case.text:
        return None
    if case.kind == "do" and chance.random() > ENDED_SHARE:
        return None
    ending = "end" if chance.random() < 0.3 else chance.choice(endings)
    return case._replace(text=f"{case.text}\n{ending}", labels=[f"{label}; end" for label in case.labels])


def _in_another_mail(case: Case, reply: Reply, chance: random.Random) -> Case | None:
    """Letters are labelled only in the set-up, and are read alike everywhere."""
    replies = case.situation.quick_replies
    is_lettered = any(clause.words.has("letter", "option") for clause in reply.clauses)
    if case.situation_name != "setup" or not (is_lettered and case.labels and set(case.labels) <= set(replies)):
        return None
    elsewhere = replace(situation(chance.choice(_WITH_LETTERS)), language=case.situation.language)
    positions = [replies.index(label) for label in case.labels]
    if max(positions) >= len(elsewhere.quick_replies):
        return None
    return case._replace(situation=elsewhere, labels=[elsewhere.quick_replies[at] for at in positions])


def _reply(case: Case) -> Reply:
    return reply_in(lines_of(case.text, case.situation), case.situation)


def _garbled(reply: Reply, chance: random.Random) -> Reply:
    """With one thing named by a word that we lack, to teach that its clause is then unreadable, and not talk."""
    worded = [clause for clause in reply.clauses if clause not in reply.strict]
    if things := [(clause, token) for clause in worded for token in clause.words.having(*_THINGS)]:
        clause, thing = chance.choice(things)
        unknown = thing._replace(word="xxxx", typed="xxxx", cues={})
        clause.words = Words(unknown if token is thing else token for token in clause.words)
    return reply


def _paths(case: Case, reply: Reply, weights: Weights) -> list[LabelledPath]:
    """If no path gives the label, the right ones are those that find the reply unreadable."""
    labels = case.labels or [""]

    def may_be_right(outcome: Outcome) -> bool:
        done = [action.command for action in outcome.done if action.type != "say"]
        if outcome.is_unreadable:
            return not done
        return any(len(done) <= len(label.split("; ")) and set(done) <= set(label.split("; ")) for label in labels)

    outcomes = search(steps_in(reply, case.situation), weights, Beam(12, 12.0, 5, may_be_right))
    paths = [(outcome, path) for outcome, paths in outcomes.items() for path in paths.best]
    read = [None if outcome.is_unreadable else commands(in_order(outcome.done, path.steps)) for outcome, path in paths]
    wanted: Sequence[str | None] = labels if any(each in labels for each in read) else [None]
    if len(paths) == 1 or not any(each in wanted for each in read):
        return []
    evidence = [[each for step in path.steps for each in step.evidence] for _, path in paths]
    targets = [wanted.index(each) if each in wanted else None for each in read]
    return list(map(LabelledPath, evidence, targets))
