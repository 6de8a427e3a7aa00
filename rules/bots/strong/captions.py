"""The phrase that explains a suggestion, and the places to letter on its picture."""

from functools import reduce

from rules.bots.advisor import Suggestion
from rules.bots.strong.aims import FOR_A_CARD
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.policy import END, ROLL
from rules.engine.moves import apply
from rules.state.message import EnglishText, Message, SeatName, plural

MOST_PLACES = 6
MOST_REASONS = 3
LONGEST_WHY = 110  # characters; a single reason is never cut

_MINOR_FIRST = ("trade", "play_plenty", "gold", "buy_card", "discard", "road", "ship", "move")


def captioned(analysis: Analysis, line: list[Choice]) -> Suggestion:
    told = _worth_telling(analysis, line)
    why = _joined(told) or _plain_why(analysis, line)
    if line[-1].wins:
        why = Message("{purpose}: that wins the game", purpose=why) if told else Message("to win the game")
    elif line[-1].action.values.get("victim"):
        # Translators: {purpose} is a phrase such as "to rob Ann". A full stop is added.
        why = Message("{purpose}; your turn then goes on", purpose=why)
    elif line[-1].action.type in ("accept", "buy_card") and analysis.may(END.action):
        why = Message("{purpose} and then decide", purpose=why)
    places = dict.fromkeys(choice.place for choice in told if choice.place)
    return Suggestion(tuple(choice.action for choice in line), EnglishText.of(why), tuple(places))


def _worth_telling(analysis: Analysis, line: list[Choice]) -> list[Choice]:
    """One reason for each aim. If there are too many, minor ones are dropped, but never the answer asked for."""
    if analysis.view.in_setup:
        return line[:1]
    by_aim = {choice.serves or choice.action: choice for choice in line if choice.why}
    told = [_counted(choice, line) for choice in by_aim.values()]
    told = [choice for choice in told[:-1] if choice.action.type != "trade"] + told[-1:]
    if len(told) > 1 and told[-1] == ROLL:
        told.pop()
    asked = 0 if analysis.may(END.action) else 1
    while len(told) > 1 and (len(told) > MOST_REASONS or len(str(_joined(told))) > LONGEST_WHY):
        told.remove(min(reversed(told[asked:]), key=_weight))
    return told


def _counted(choice: Choice, line: list[Choice]) -> Choice:
    count = sum(other.action == choice.action for other in line)
    if choice.why != FOR_A_CARD or count == 1:
        return choice
    return choice._replace(why=plural("for {count} development card", "for {count} development cards", count))


def _weight(choice: Choice) -> int:
    return _MINOR_FIRST.index(choice.action.type) if choice.action.type in _MINOR_FIRST else len(_MINOR_FIRST)


def _joined(told: list[Choice]) -> Message | None:
    purposes = list(dict.fromkeys(choice.why for choice in told if choice.why))
    if not purposes:
        return None
    return reduce(lambda first, then: Message("{purpose}, then {next}", purpose=first, next=then), purposes)


def _plain_why(analysis: Analysis, line: list[Choice]) -> Message:
    if line != [END]:
        return Message("to play the card")
    after, _ = apply(analysis.imagined, analysis.me, END.action)
    if after.winner:
        return Message("to end your turn")
    seat = SeatName(after.active)
    if analysis.hand.total and after.is_paired_turn:
        return Message("to keep your cards and pass the turn to {seat}", seat=seat)
    if analysis.hand.total:
        return Message("to keep your cards and pass the dice to {seat}", seat=seat)
    if after.is_paired_turn:
        return Message("to pass the turn to {seat}", seat=seat)
    return Message("to pass the dice to {seat}", seat=seat)


def lettered(replies: list[Suggestion]) -> list[Suggestion]:
    """The picture takes only a few letters. Each reply gets its first before any gets a second."""
    by_rank = [reply.places[rank] for rank in range(MOST_REASONS) for reply in replies if rank < len(reply.places)]
    kept = list(dict.fromkeys(by_rank))[:MOST_PLACES]
    return [reply._replace(places=tuple(place for place in reply.places if place in kept)) for reply in replies]
