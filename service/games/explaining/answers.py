"""Answering a player's questions."""

from collections.abc import Sequence
from datetime import timedelta

from rules import View
from rules.state.message import Message, SeatName, plural, sentences
from service.games.explaining import rule_texts
from service.games.explaining.counted_cards import counted_lines
from service.games.explaining.help_pages import options, unknown_question
from service.games.explaining.standing import hand_in_words, hand_remarks, scores, what_is_awaited
from service.games.history.counting import card_count
from service.games.loading import LoadedGame
from service.games.models import Player, Status
from service.games.reading.reading import Question, Topic


def answers_to(questions: Sequence[Question], loaded: LoadedGame, player: Player) -> list[Message]:
    """A line each. What two questions share is said once."""
    return list(dict.fromkeys(line for each in dict.fromkeys(questions) for line in _answer(each, loaded, player)))


def _answer(question: Question, loaded: LoadedGame, player: Player) -> list[Message]:
    match question.topic:
        case Topic.PRICES:
            return [rule_texts.prices(loaded.scenario, question.subject)]
        case Topic.CARD:
            return rule_texts.card_text(question.subject)
        case Topic.RULE:
            return rule_texts.rule_about(question.subject, loaded.scenario)
        case Topic.OPTIONS:
            return options(loaded, player)
        case Topic.TURN:
            return _turn(loaded, player)
        case Topic.DEADLINE:
            return _deadlines(loaded, player)
        case Topic.OTHER:
            return [unknown_question()]
    if not loaded.has_started:
        return [Message("The game has not started, so nobody has cards or points yet.")]
    return _about_seats(question, loaded, player)


def _about_seats(question: Question, loaded: LoadedGame, player: Player) -> list[Message]:
    view = loaded.view(player)
    seats = [question.seat] if question.seat in view.seats else view.seats
    if question.topic == Topic.HAND or (question.topic == Topic.CARDS and view.you and seats == [view.you]):
        return (
            [hand_in_words(view.hand), *hand_remarks(view)] if view.you else [Message("You have no seat in this game.")]
        )
    if question.topic == Topic.CARDS:
        counts = [_card_counts(view, seat) for seat in seats if seat and seat != view.you]
        if not loaded.game.card_counting:
            return [*counts, Message("Which cards another player holds is secret.")]
        counted = [line for seat, line in counted_lines(view, card_count(loaded, player)).items() if seat in seats]
        source = [Message("Hands are secret, but this much follows from the log.")] if counted else []
        return [*counts, *source, *counted]
    goal = plural("The game is won with {count} point.", "The game is won with {count} points.", view.scenario.points)
    ranked = sorted(scores(view), key=lambda score: -score.points)
    return [*(score.sentence for score in ranked if score.seat in seats), goal]


def _card_counts(view: View, seat: str) -> Message:
    return Message(
        "{seat} holds {resources} and {development}.",
        seat=SeatName(seat),
        resources=plural("{count} resource card", "{count} resource cards", view.card_counts[seat]),
        development=plural("{count} development card", "{count} development cards", view.development_counts[seat]),
    )


def _turn(loaded: LoadedGame, player: Player) -> list[Message]:
    if loaded.game.status != Status.PLAYING or (view := loaded.view(player)).in_setup:
        return [what_is_awaited(loaded, player)]
    if view.active == player.seat:
        whose = Message("It is your turn.")
    else:
        whose = Message("It is the turn of {seat}.", seat=SeatName(view.active))
    return [sentences(whose, what_is_awaited(loaded, player))]


def _deadlines(loaded: LoadedGame, player: Player) -> list[Message]:
    if player.may_move and player.clock.deadline:
        return [Message("You have until {deadline}.", deadline=player.clock.deadline)]
    others = [
        Message("{seat} has until {deadline}.", seat=SeatName(other.seat), deadline=other.clock.deadline)
        for other in loaded.people
        if other.seat and other.clock.deadline and loaded.game.status == Status.PLAYING
    ]
    limit = Message("You have {turn} for each turn.", turn=timedelta(seconds=loaded.game.turn_seconds))
    return [sentences(Message("Your clock is not running."), limit), *others]
