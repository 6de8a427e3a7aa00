"""Seeks and ratings, by mail."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules.frame.forms import Form
from rules.language.slots import Context
from rules.state.message import CommandText, Listing, Message, sentences, verbatim
from service.base.errors import Invalid
from service.games.command_set import AccountCommand, AccountContext
from service.games.explaining.track_records import track_record_in_words
from service.games.history.track_records import track_record_of
from service.games.models import Channel
from service.opponents.seeks.offers import take_offered_seat
from service.opponents.seeks.seeking import NewSeek, OpenSeek, make_seek, seeks_of, withdraw_seek
from service.opponents.seeks.wording import terms_of
from service.opponents.terms import are_terms, read_terms
from service.ratings.lists import Ranked, ranking

BEST_SHOWN = 10

_EXAMPLE = "find game classic 4 players 1 day unrated"
_ASKS_FOR_A_GAME = re.compile(r"\W{0,9}(?:please )?(?:find|seek) .{0,20}\b(?:game|opponents)\b", re.I)
_NO_SEEKS = Message("You are not looking for a game. `find game` starts that.")


def with_terms_joined(text: str) -> str:
    """Terms on the lines below `find game` belong to it."""
    lines: list[str] = []
    for line in text.split("\n"):
        if lines and _ASKS_FOR_A_GAME.match(lines[-1]) and are_terms(line):
            lines[-1] += f", {line.strip()}"
        else:
            lines.append(line)
    return "\n".join(lines)


def _find(context: AccountContext, typed: str | None) -> Message:
    terms = read_terms(typed or "", NewSeek.__dataclass_fields__, _EXAMPLE)
    seek, user = make_seek(context.user.id, NewSeek(**terms.given())), context.user
    return sentences(
        Message("We are looking for a game for you: {terms}.", terms=terms_of(seek)),
        Message(
            "It starts as soon as enough people fit. Until then, `{command}` withdraws your seek.",
            command=_withdrawing(seek),
        ),
        Message("The others will see your name, {name}, and never your address.", name=user.name),
        None if user.name_is_chosen else Message("`name Robin` changes it."),
    )


def _withdrawing(seek: OpenSeek) -> CommandText:
    return CommandText(_WITHDRAW(seek.id).command)


def _seeks(context: AccountContext) -> Message:
    lines = [
        Message("Seek {number}, until {time}: {terms}.", number=seek.id, time=seek.lapses_at, terms=terms_of(seek))
        for seek in seeks_of(context.user.id)
    ]
    return verbatim(Listing(lines, "lines")) if lines else _NO_SEEKS


def _withdraw(context: AccountContext, number: int | None) -> Message:
    numbers = [seek.id for seek in seeks_of(context.user.id)] if number is None else [number]
    if not numbers:
        raise Invalid("no_such_seek", _NO_SEEKS)
    for each in numbers:
        withdraw_seek(context.user.id, each)
    return Message("You are no longer looking for a game.") if number is None else Message("The seek is withdrawn.")


def _take_seat(context: AccountContext, number: int) -> Message:
    loaded = take_offered_seat(context.user.id, number, Channel.MAIL)
    return sentences(
        Message("You have a seat in {game}.", game=loaded.game.title),
        Message("Its first mail is on its way.")
        if loaded.has_started
        else Message("It starts when everyone has joined."),
    )


def _rating(context: AccountContext) -> Message:
    return track_record_in_words(track_record_of(context.user.id))


def _ratings(context: AccountContext) -> Message:
    lines = [_line_of(place, ranked) for place, ranked in enumerate(ranking(size=BEST_SHOWN).items, 1)]
    return verbatim(Listing([*lines, _rating(context)], "lines"))


def _line_of(place: int, ranked: Ranked) -> Message:
    if ranked.provisional:
        line = Message("{place}. {name}: {rating}, provisional")
    else:
        line = Message("{place}. {name}: {rating}")
    return line.with_params(place=place, name=ranked.name, rating=str(ranked.rating))


def _terms(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[Any, int]]:
    yield " ".join(words[at:]), len(words)


SLOT_READERS = {"terms": _terms}

FIND = Form(
    "find_game",
    "find game [{terms}]",
    Message("Get a game with strangers. Terms are optional."),
    _EXAMPLE,
    also=(
        "find [me] [another] game [{terms}]",
        "find [me] {terms:rated|unrated} game",
        "find [me] opponents [{terms}]",
        "seek game [{terms}]",
    ),
)
_WITHDRAW = Form(
    "cancel_seek",
    "cancel seek [{number}]",
    Message("Withdraw a seek, or all of yours."),
    "cancel seek 12",
    also=("cancel [all] seeks", "withdraw seek [{number}]"),
)
_TAKE_SEAT = Form("take_seat", "take seat {number}", Message("Take a seat that your seek was offered."), "take seat 7")

COMMANDS = (
    AccountCommand(FIND, _find),
    AccountCommand(Form("seeks", "seeks", Message("List your seeks."), "seeks"), _seeks, only_shows=True),
    AccountCommand(_WITHDRAW, _withdraw),
    AccountCommand(_TAKE_SEAT, _take_seat, in_game=False),
    AccountCommand(
        Form("rating", "rating", Message("Get your rating and reliability."), "rating", ("my rating", "reliability")),
        _rating,
        only_shows=True,
    ),
    AccountCommand(
        Form("ratings", "ratings", Message("List the best rated players."), "ratings"), _ratings, only_shows=True
    ),
)
