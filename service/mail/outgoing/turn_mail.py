"""The body that every mail about a game in play shares: all that its reader needs in order to decide."""

from collections.abc import Iterator, Sequence

import rules
from rules.actions.dice import Produced, Rolled
from rules.state.message import capitalised
from rules.state.refusal import listing
from service.base.runtime import now
from service.games.events import Started, TimedOut
from service.games.history.log import LoggedEvent
from service.games.models import Channel, Status
from service.games.play.advisors import advisor_for
from service.mail.outgoing import table_report
from service.mail.outgoing.content import Content, Section
from service.mail.outgoing.news import news_lines
from service.mail.outgoing.quick_replies import quick_replies
from service.mail.outgoing.recipient import Recipient
from service.pictures.png import mail_pictures
from service.pictures.scene import Scene

CLOCK_KEY = "Read a hex like a clock: even hours are corners and odd hours edges, so C5.6 is the bottom tip of hex C5."


def turn_mail(
    reader: Recipient, kind: str, subject: str, opening: Sequence[str], news: Sequence[LoggedEvent]
) -> Content:
    view, game = reader.view, reader.game
    replies, letters = quick_replies(reader)
    recent = [logged.event for logged in reader.news]
    stage = "set-up" if view.in_setup else f"turn {view.turn}"
    content = Content(
        kind=kind,
        subject=f"{subject} ({game.title})",
        opening=[*opening, *_done_for_you(reader)],
        hand=None if view.in_setup and not view.hand.total else view.hand,
        hand_remarks=list(table_report.hand_remarks(reader)),
        pictures=mail_pictures(Scene(view, reader.loaded.names, recent, letters)),
        replies=replies,
        after_replies=list(_how_to_answer(reader)),
        news=Section("What happened", news_lines(reader, news)),
        score_title=f"Points, of {view.scenario.points}",
        scores=() if view.in_setup else table_report.scores(reader),
        sections=[table_report.figures(reader), table_report.board_in_words(reader)],
        last_line=f"Seapost: {game.title}, {stage}, {reader.user.wording().text(now())}",
        decision=reader.decision,
        told_through=game.last_seq,
    )
    content.sections[:0] = [_done_by_orders(reader)]
    if reader.player.told_at is None or any(isinstance(logged.event, Started) for logged in reader.untold):
        content.sections[2:2] = [table_report.special_rules(view.scenario), _fair_dice(reader)]
    return content


def deadline(reader: Recipient) -> str:
    return reader.user.wording().text(reader.player.clock.deadline or now())


def headline(reader: Recipient) -> str:
    """The ask, for a subject: inbox previews show little else."""
    wait, view = reader.wait, reader.view
    assert wait is not None
    by = reader.wording.instant(reader.player.clock.deadline or now(), "short")
    if wait.waiting_for in ("roll", "turn"):
        rolled = f": you rolled {sum(view.this_turn.dice)}" if view.this_turn.dice else ""
        return f"Your {'paired ' if view.is_paired_turn else ''}turn {view.turn}, by {by}{rolled}"
    seven = "A 7! " if sum(view.this_turn.dice) == 7 else ""
    return f"{seven}{capitalised(wait.ask)} by {by}"


def the_ask(reader: Recipient) -> list[str]:
    wait, view, name = reader.wait, reader.view, reader.player.name
    assert wait is not None
    if view.in_setup:
        is_first = not view.settlements[wait.seat]
        greeting = f"Everyone is in, {name}, and you play {view.you}" if is_first else f"Your move, {name} ({view.you})"
        return [f"{greeting}. Please {wait.ask}, by {deadline(reader)}."]
    if view.you != view.active:
        return [f"Please {wait.ask}, {name}, by {deadline(reader)}.", *_why_out_of_turn(reader, wait)]
    lines = [f"Your turn, {name} ({view.you}), until {deadline(reader)}."]
    if view.is_paired_turn:
        lines.append("It is a paired turn: no dice and no offers, but you may build, buy and trade with the bank.")
    if wait.waiting_for == "roll":
        lines.append("Play a development card first if you like, then roll." if reader.has_a_choice else "Please roll.")
    elif wait.waiting_for != "turn":
        lines.append(f"First, please {wait.ask}.")
    return lines


def _why_out_of_turn(reader: Recipient, wait: rules.Wait) -> Iterator[str]:
    view = reader.view
    roller, total = reader.name(view.active), sum(view.this_turn.dice)
    if wait.waiting_for == "discard" and total == 7:
        yield f"Bad luck: {roller} rolled a 7, and you have {view.hand.total} cards."
    elif wait.waiting_for == "gold" and total:
        yield f"Good news: you have struck gold, in the turn in which {roller} rolled {total}."
    if len(rules.waiting(view)) == 1:
        yield "The table is waiting only for you."


def whom_we_wait_for(reader: Recipient) -> str:
    if reader.game.status == Status.PAUSED:
        return "The game is paused, and so are its clocks."
    if reader.game.is_over:
        return "The game is over."
    waits = [f"{reader.name(wait.seat)} to {wait.ask}" for wait in rules.waiting(reader.view)]
    if reader.player.bot:
        return "A bot plays your seat."
    return f"The table is waiting for {listing(waits)}. We will write when it needs you."


def _done_for_you(reader: Recipient) -> Iterator[str]:
    untold, seat = reader.untold, reader.player.seat
    if any(isinstance(logged.event, TimedOut) and logged.event.seat == seat for logged in untold):
        yield "We made the least harmful moves for you when your time ran out. They are listed below."
    rolls = [logged for logged in untold if isinstance(logged.event, Rolled)]
    if rolls and isinstance(roll := rolls[-1].event, Rolled) and rolls[-1].channel == Channel.ORDER:
        yield f"We rolled for you: {sum(roll.dice)}{_gain_from(reader, rolls[-1])}."


def _done_by_orders(reader: Recipient) -> Section:
    """Rolls that an order made would crowd out the rest, so the same words stand once."""
    notices = [
        reader.wording.text(notice.text)
        for notice in reader.player.book.notices
        if notice.seq > reader.player.told_through
    ]
    return Section("Done for you", list(dict.fromkeys(notices)))


def _gain_from(reader: Recipient, roll: LoggedEvent) -> str:
    later = (logged.event for logged in reader.untold if logged.seq > roll.seq)
    outcome = next((event for event in later if isinstance(event, Produced | Rolled)), None)
    if not isinstance(outcome, Produced):
        return ""
    return f", which brings you {outcome.gains.get(reader.player.seat or '', 'nothing')}"


def _how_to_answer(reader: Recipient) -> Iterator[str]:
    wait, view = reader.wait, reader.view
    if wait is None:
        return
    if view.in_setup:
        yield f"The letters are on the picture, and any other free place will do as well. {CLOCK_KEY}"
    elif view.you == view.active and wait.waiting_for not in ("discard", "gold"):
        yield "Your own moves are welcome too; close them with the word end. The word help lists them all."
    else:
        fallback = advisor_for(reader.player).least_harm(view)
        yield f"Any other choice will do. If we have not heard in time, we play {fallback} for you."


def _fair_dice(reader: Recipient) -> Section:
    lines = [f"Board, seats and dice come from these values and a secret with the commitment {reader.game.commitment}."]
    lines += [f"From {player.name} ({player.seat}): {player.contribution}" for player in reader.loaded.players]
    return Section("Fair dice", lines)
