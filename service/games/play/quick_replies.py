"""The ready-made replies that a player is offered, and their letters. Mail, the site and the API all ask here."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

import rules
from rules import Action, Advisor, View
from rules.board.places import Place
from rules.bots.advisor import NO_MARKET, Market
from rules.engine.hosting import offers_can_be_made
from rules.language.reading import read_commands
from rules.language.slots import Context
from rules.state.message import Listing, Message
from rules.state.names import what_lies_at
from service.base.runtime import now
from service.games.command_set import HELP, JOIN, NO, SAY, command_set
from service.games.loading import LoadedGame
from service.games.models import PausedBy, Player
from service.games.orders.forms import AUTO_ROLL
from service.games.orders.post_advice import advice_on_posts
from service.games.play.advisors import advisor_for, informed_advisor

MOST_REPLIES = len(ascii_lowercase)


class ReadyMade(NamedTuple):
    actions: Sequence[Action]
    why: Message  # follows the commands: "to take your seat"
    places: Sequence[Place] = ()  # those that carry its letter on the picture

    @property
    def commands(self) -> str:
        return joined(self.actions)


def joined(actions: Sequence[Action]) -> str:
    """On one line if that can be, since a command such as `say` runs to the end of its line."""
    takes_the_line = any(slot.kind == "text" for action in actions[:-1] for slot in action.form.slots)
    return ("\n" if takes_the_line else "; ").join(action.command for action in actions)


def letter_at(position: int) -> str:
    return ascii_lowercase[position]


def quick_replies(loaded: LoadedGame, player: Player) -> list[ReadyMade]:
    if player.seat is None:
        return _to_an_invitation(loaded) if player.is_invited else []
    return [*moves_to_suggest(loaded, player), *_pausing(loaded, player)]


def moves_to_suggest(loaded: LoadedGame, player: Player) -> list[ReadyMade]:
    """The first of the quick replies: those that answer what the game asks."""
    if not (player.may_move and (view := loaded.view(player)).legal):
        return []
    advisor = informed_advisor(loaded, player)
    moves = [ReadyMade(each.actions, each.sentence, each.places) for each in advisor.suggest(view)]
    return [*_with_posts(moves, advisor, view, player), *_standing_orders(view, player)]


def _with_posts(replies: list[ReadyMade], advisor: Advisor, view: View, player: Player) -> list[ReadyMade]:
    """If the first reply ends the turn, it sees to the seat's posts first. Plain `end` is still to be had."""
    if not replies or replies[0].actions[-1].type != "end":
        return replies
    first, *others = replies
    *moves, end = first.actions
    advice = advice_on_posts(advisor, view, moves, player.book)
    if advice is None:
        return replies
    why = Message("{purpose}, and {other}", purpose=first.why, other=advice.why) if moves else advice.why
    return [ReadyMade([*moves, *advice.commands, end], why, first.places), *others, *([] if moves else [first])]


def market_for(loaded: LoadedGame, player: Player) -> Market:
    """What the replies about trade rest on."""
    view = loaded.view(player)
    is_concerned = player.may_move and offers_can_be_made(view) and view.legal
    return informed_advisor(loaded, player).market(view) if is_concerned else NO_MARKET


def as_quick_replies(choices: Sequence[Sequence[Action]], view: View | None) -> list[ReadyMade]:
    """The readings of an unclear reply. Each is told by the places in which it differs from the others."""
    places = [list(dict.fromkeys(place for action in choice for place in action.places)) for choice in choices]
    shared = set.intersection(*map(set, places)) if len(choices) > 1 else set()
    replies = []
    for choice, its_places in zip(choices, places, strict=True):
        own = [place for place in its_places if place not in shared] or its_places
        replies.append(ReadyMade(_with_talk_last(choice), _meant(own, view), own))
    return replies


def saying(talk: str) -> ReadyMade:
    """Double quotes would end a `Reply "…"` line early."""
    # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
    return ReadyMade([SAY(talk.replace('"', "'"))], Message("to pass your words on to the table"))


def _with_talk_last(actions: Sequence[Action]) -> list[Action]:
    """So that the reply fits on one line."""
    talk = " ".join(action.args[0] for action in actions if action.form == SAY)
    return [*(action for action in actions if action.form != SAY), *(saying(talk).actions if talk else ())]


def _meant(places: Iterable[Place], view: View | None) -> Message:
    labels = [label for place in places if view and (label := what_lies_at(view.board, place))]
    if not labels:
        # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
        return Message("if that is what you meant")
    # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
    return Message("if you meant the place with {hexes}", hexes=Listing(labels[:1]))


def _to_an_invitation(loaded: LoadedGame) -> list[ReadyMade]:
    before_start = Message("to take your seat. We start when everyone is in")
    return [
        ReadyMade([JOIN()], Message("to take your seat") if loaded.has_started else before_start),
        ReadyMade([HELP()], Message("for the rules in two minutes")),
        ReadyMade([NO()], Message("to decline this game")),
    ]


def _standing_orders(view: View, player: Player) -> Iterator[ReadyMade]:
    """The order that would make this question unnecessary in future."""
    asked_for = next((wait.waiting_for for wait in rules.waiting(view) if wait.seat == player.seat), None)
    if asked_for == "roll" and len(view.legal) == 1 and not player.book.one_of(AUTO_ROLL):
        # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
        why = Message("and we roll for you from now on, so cards are played after the roll")
        yield ReadyMade([*view.legal, *_read("auto roll on")], why)
    elif asked_for in ("discard", "gold"):
        choice = advisor_for(player).least_harm(view)
        # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
        yield ReadyMade([choice, *_read(f"auto {asked_for} on")], Message("and we choose for you from now on"))


def _pausing(loaded: LoadedGame, player: Player) -> Iterator[ReadyMade]:
    if loaded.game.is_over:
        return
    if loaded.game.paused_by == PausedBy.AGREEMENT:
        # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
        yield ReadyMade(_read("unpause"), Message("when you want to play on"))
    elif player.may_move and not player.wants_pause(now()) and any(each.wants_pause(now()) for each in loaded.people):
        # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
        yield ReadyMade(_read("pause"), Message("to agree to a pause"))


def _read(commands: str) -> list[Action]:
    return read_commands(commands, Context(), grammar=command_set().grammar)
