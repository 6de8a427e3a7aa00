"""`new SCENARIO with a@example.org and 2 bots`, as people type it."""

import difflib
import re

import rules
from rules.bots.roster import BEST_BOT
from rules.frame.forms import Form
from rules.language.words import NUMBER_WORDS, normalised
from rules.state.message import Listing, Message, plural, sentences
from service.base.addresses import ADDRESS_IN_TEXT
from service.base.errors import Invalid
from service.base.scenario_texts import scenario_name
from service.games.command_set import AccountCommand, AccountContext
from service.games.lobby.creation import NewGame, create_game
from service.scenarios.catalogue import FIRST_SCENARIO

MAX_LENGTH = 1000
WRAPPED_LENGTH = 50

_OPENING = re.compile(r"\W{0,9}(?:please )?new\b:?(?P<rest>.*)")
_ADDRESS = re.compile(ADDRESS_IN_TEXT)
_BOTS = re.compile(rf"(?:\b(\d{{1,2}}|an?|{'|'.join(NUMBER_WORDS)}) ?|\b)bot(s?)\b")
_COMPANY = re.compile(r"\b(?:with|against|vs)\b")
_GOES_ON = re.compile(r"(\bwith|\band|[,:])$")
_LINKS = re.compile(r"\b(with|and|mailto)\b|\W")


def request_in(text: str) -> str | None:
    """What follows `new`, in the first line that asks for a game. "New phone, who is this?" does not."""
    lines = [normalised(line[:MAX_LENGTH]).strip() for line in text.split("\n")]
    for at, line in enumerate(lines):
        if opening := _OPENING.match(line):
            request = _with_wrapped_lines(opening["rest"], lines[at + 1 : at + 8])
            has_company = _COMPANY.search(request) and (_ADDRESS.search(request) or _BOTS.search(request))
            if has_company or request.strip(" .!?") == "game" or slug_in(request):
                return request.strip()
    return None


def without_requests(text: str) -> str:
    return "\n".join("" if _OPENING.match(normalised(line[:40]).strip()) else line for line in text.split("\n"))


def _with_wrapped_lines(request: str, below: list[str]) -> str:
    for line in below:
        is_only_company = not _LINKS.sub("", _BOTS.sub("", _ADDRESS.sub("", line)))
        if not (is_only_company and (len(request) >= WRAPPED_LENGTH or _GOES_ON.search(request) or "\n" in request)):
            break
        request += f"\n{line}"
    return request.replace("\n", " ")


def slug_in(request: str) -> str | None:
    named = _BOTS.sub("", _ADDRESS.sub("", _COMPANY.split(request)[0]))
    slugs = {_squashed(slug): slug for slug in rules.shipped_scenarios()}
    # The verb may double as the first word of the name.
    spellings = [_squashed(named), _squashed(f"new {named}")]
    exact = [spelling for spelling in spellings if spelling in slugs]
    found = exact or difflib.get_close_matches(spellings[0], slugs, 1, 0.85)
    return slugs[found[0]] if found else None


def _squashed(name: str) -> str:
    return re.sub(r"\b(game|of|on|the|and)\b|[\W_]", "", name)


def _bots_in(request: str) -> int:
    found = _BOTS.search(_ADDRESS.sub("", request))
    if found is None:
        return 0
    amount, plural = found[1] or "", found[2]
    return int(amount) if amount.isdecimal() else NUMBER_WORDS.get(amount, 2 if plural else 1)


def _new(context: AccountContext, request: str) -> Message:
    slug = slug_in(request)
    if slug is None:
        raise Invalid("unknown_scenario", Message("After `new`, name a map, as in `{example}`.", example=example()))
    guests = [address for address in dict.fromkeys(_ADDRESS.findall(request)) if address != context.user.email]
    bots = _bots_in(request)
    loaded = create_game(context.user.id, NewGame(slug, guests, [BEST_BOT] * bots))
    company = Listing([*guests, plural("{count} bot", "{count} bots", bots)] if bots else guests)
    return sentences(
        Message(
            "Your game of {scenario} with {company} is set up.",
            scenario=scenario_name(loaded.scenario),
            company=company,
        ),
        Message("It starts when everyone has joined.") if guests else Message("Its first mail is on its way."),
    )


def example() -> str:
    return f"new {FIRST_SCENARIO} with ann@example.org and 2 bots"


NEW = AccountCommand(
    Form("new", "new {text}", Message("Start a game and invite its players."), example()), _new, in_game=False
)
