"""A review's findings in words."""

from rules.bots.review.luck import Luck
from rules.state.message import CommandText, Message, SeatName, plural, sentences
from rules.state.seats import Seat
from service.base.wording import percent
from service.games.review.findings import Findings, Moment


def moment_in_words(moment: Moment) -> Message:
    if moment.turn:
        played = Message("In turn {turn} you played `{played}`.", turn=moment.turn)
    else:
        played = Message("In set-up you played `{played}`.")
    return sentences(played.with_params(played=CommandText(moment.played)), better_in_words(moment))


def better_in_words(moment: Moment) -> Message:
    # Translators: {high} and {low} are percentages, such as "41%".
    return Message(
        "Better was `{better}`, for a chance to win of {high} in place of {low}.",
        better=CommandText(moment.better),
        high=percent(moment.chance_better),
        low=percent(moment.chance_played),
    )


def luck_in_words(seat: Seat, luck: Luck) -> Message:
    return plural(
        "The dice brought {seat} {count} card, against {expected} on average.",
        "The dice brought {seat} {count} cards, against {expected} on average.",
        luck.cards,
        seat=SeatName(seat),
        expected=round(luck.expected),
    )


def without_moments(findings: Findings) -> Message:
    """For a reader whose review is complete."""
    if not findings.decisions_judged:
        return Message("You made no move of your own in this game, so there is none to judge.")
    return Message("None of your decisions was clearly worse than another that you had.")
