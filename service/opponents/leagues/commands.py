"""Leagues, by mail."""

import re
from collections.abc import Callable
from itertools import takewhile

from rules.frame.forms import Form
from rules.language.words import without_invisibles
from rules.state.message import Listing, Message, sentences, verbatim
from service.base.addresses import ADDRESS_IN_TEXT
from service.base.errors import Invalid
from service.games.command_set import AccountCommand, AccountContext
from service.games.models import Membership, Status
from service.opponents.leagues import lobby, mail
from service.opponents.leagues.access import leagues_of, open_league
from service.opponents.leagues.creation import NewLeague, create_league, next_season, unreachable_in
from service.opponents.leagues.models import League
from service.opponents.leagues.standings import standings_of
from service.opponents.terms import are_terms, read_terms

MAX_LENGTH = 16_000
FEWEST_GUESTS = lobby.FEWEST_MEMBERS - 1
WORDS_BESIDE_AN_ADDRESS = 4

_EXAMPLE = "new league Winter Cup, classic, 3 games, with ann@example.org bob@example.org"
_TERMS = ("scenario", "players", "games_each", "turn_seconds", "pace", "rated")
_OPENING = re.compile(r"\W{0,9}(?:please )?new league\b:? ?(?P<rest>.*)", re.I)
_ADDRESS = re.compile(ADDRESS_IN_TEXT)
_NAMED_ADDRESS = re.compile(rf"(?:\"[^\"<]{{0,80}}\" ?|\b(?:[A-ZÀ-Ž][\w.-]{{0,30}} ){{1,3}})?<({ADDRESS_IN_TEXT})>")
_NAME = re.compile(r"[\"„“](?P<quoted>[^\"„“”]*)[\"“”]|(?P<plain>.*?)(?=[,;:]|(?:^| )(?:on|with|mit|auf|s|na) |$)")


def split_off_league(text: str) -> tuple[str | None, str]:
    """What follows `new league`, with the terms and addresses below it; and the rest of the text.

    Further down a mail it counts only with its guests, since "New league sounds great!" is no command.
    """
    lines = [without_invisibles(line).strip() for line in text[:MAX_LENGTH].strip().split("\n")]
    for at, line in enumerate(lines):
        if opening := _OPENING.match(line):
            below = list(takewhile(bool, map(_part_of_a_request, lines[at + 1 :])))
            request = ", ".join([opening["rest"], *below]).strip(", ")
            if len(_ADDRESS.findall(request)) >= FEWEST_GUESTS or at == 0:
                if len(text) > MAX_LENGTH:
                    raise Invalid(
                        "unreadable", Message("A command has at most {length:,} characters.", length=MAX_LENGTH)
                    )
                return request or "?", "\n".join([*lines[:at], *lines[at + 1 + len(below) :]])
    return None, text


def _part_of_a_request(line: str) -> str:
    """A line of terms or guests, without the guests' names. Any other line ends the request."""
    addresses = _ADDRESS.findall(line)
    words = _ADDRESS.sub("", _NAMED_ADDRESS.sub("", line))
    if are_terms(words):
        return line
    return ", ".join(addresses) if len(re.findall(r"\w+", words)) <= WORDS_BESIDE_AN_ADDRESS * len(addresses) else ""


def _new(context: AccountContext, request: str) -> Message:
    addresses = _ADDRESS.findall(request)
    words = _ADDRESS.sub(",", _NAMED_ADDRESS.sub(",", request)).replace("mailto:", "").strip()
    name = _NAME.match(words)
    assert name is not None
    if not (addresses and (name["quoted"] or name["plain"])):
        raise Invalid(
            "unreadable", Message("Give the league's name and its guests, as in `{example}`.", example=_EXAMPLE)
        )
    rest = " ".join(word for word in re.split(r"[\s,;<>]+", words[name.end() :]) if word)
    terms = read_terms(rest, _TERMS, _EXAMPLE).given()
    terms["table_size"] = terms.pop("players", None)
    return _made(create_league(context.user.id, NewLeague(name["quoted"] or name["plain"], addresses, **terms)))


def _made(league: League) -> Message:
    unreachable = unreachable_in(league)
    return sentences(
        _status_of(league),
        mail.terms_of(league),
        Message("No mail reaches {names}.", names=Listing(unreachable)) if unreachable else None,
    )


def _status_of(league: League) -> Message:
    if league.status == Status.LOBBY:
        status = Message(
            "League {number} ({league}) starts when everyone has answered. Still missing: {missing}.",
            missing=mail.missing_from(league),
        )
    elif league.status == Status.PLAYING:
        status = Message("League {number} ({league}) is under way. Each of its games sends its own mail.")
    elif league.status == Status.FINISHED:
        status = Message("League {number} ({league}) is over.")
    else:
        status = Message("League {number} ({league}) is called off.")
    return status.with_params(league=mail.title_of(league), number=league.id)


def _meant(user_id: int, number: int | None, fits: Callable[[League], bool]) -> int:
    """The number may be left out if only one league can be meant."""
    numbers = [league.id for league in leagues_of(user_id).items if fits(league)] if number is None else [number]
    if len(numbers) != 1:
        raise Invalid("no_such_league", Message("Add the league's number. `leagues` lists yours."))
    return numbers[0]


def _in_the_lobby(act: Callable[[int, int], League]) -> Callable[[AccountContext, int | None], Message]:
    def perform(context: AccountContext, number: int | None) -> Message:
        user_id = context.user.id
        league = act(_meant(user_id, number, lambda league: league.status == Status.LOBBY), user_id)
        member = league.member(user_id)
        if member and member.standing == Membership.DECLINED:
            return Message("You have declined, and will hear no more of this league.")
        return _status_of(league)

    return perform


def _next_season(context: AccountContext, number: int | None) -> Message:
    def can_go_on(league: League) -> bool:
        return league.status == Status.FINISHED and league.maker_id == context.user.id and not league.next_season_id

    return _made(next_season(_meant(context.user.id, number, can_go_on), context.user.id))


def _leagues(context: AccountContext) -> Message:
    lines = [_status_of(league) for league in leagues_of(context.user.id).items]
    return verbatim(Listing(lines, "lines")) if lines else Message("You are in no league.")


def _standings(context: AccountContext, number: int | None) -> Message:
    user_id = context.user.id
    league, _ = open_league(_meant(user_id, number, lambda league: not league.next_season_id), user_id)
    lines = mail.standing_lines(standings_of(league), user_id) if league.status != Status.LOBBY else []
    return verbatim(Listing([_status_of(league), *lines], "lines"))


def _on_a_league(verb: str, about: Message, act: Callable[[int, int], League], *also: str) -> AccountCommand:
    form = Form(f"{verb}_league", f"{verb} league [{{number}}]", about, f"{verb} league 7", also)
    return AccountCommand(form, _in_the_lobby(act), in_game=False)


NEW_LEAGUE = Form("new_league", "new league {text}", Message("Make a league and invite its players."), _EXAMPLE)

COMMANDS = (
    AccountCommand(NEW_LEAGUE, _new, in_game=False),
    _on_a_league("join", Message("Take part in a league that you were invited to."), lobby.join_league),
    _on_a_league("decline", Message("Stay out of a league."), lobby.decline_league),
    _on_a_league("start", Message("Start your league with those who have joined."), lobby.start_league),
    _on_a_league("cancel", Message("Call off your league before it starts."), lobby.cancel_league),
    AccountCommand(
        Form("next_season", "next season [{number}]", Message("Invite your league to play again."), "next season 7"),
        _next_season,
        in_game=False,
    ),
    AccountCommand(Form("leagues", "leagues", Message("List your leagues."), "leagues"), _leagues, only_shows=True),
    AccountCommand(
        Form("league", "league [{number}]", Message("Get a league's standings."), "league 7"),
        _standings,
        only_shows=True,
    ),
)
