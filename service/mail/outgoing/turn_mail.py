"""The body that every mail about a game in play shares: all that its recipient needs in order to decide."""

from collections.abc import Iterator, Sequence

from rules import Cards
from rules.actions.dice import Produced, Rolled
from rules.state.message import CommandText, Message, colour, sentences
from service.base.runtime import now
from service.delivery.mail_types import QuickReply, Section
from service.games.events import Started, TimedOut
from service.games.explaining.counted_cards import counted_lines
from service.games.explaining.rule_texts import HOW_PLACES_ARE_NAMED, prices
from service.games.explaining.standing import hand_remarks, scores
from service.games.history.counting import card_count
from service.games.history.log import LoggedEvent, last_moves
from service.games.models import Channel
from service.games.play.advisors import advisor_for
from service.games.play.quick_replies import market_for
from service.mail.outgoing import table_report
from service.mail.outgoing.content import Content
from service.mail.outgoing.lobby_mail import special_rules_section, titled
from service.mail.outgoing.news import news_section
from service.mail.outgoing.quick_replies import current_replies, letters_on_places
from service.mail.outgoing.recipient import Recipient
from service.pictures.png import mail_pictures
from service.pictures.scene import Scene


def turn_mail(
    recipient: Recipient,
    kind: str,
    subject: Message,
    opening: Sequence[Message],
    news: Sequence[LoggedEvent],
    replies: list[QuickReply] | None = None,
) -> Content:
    """`replies` take the place of the current ones."""
    loaded, player, view = recipient.loaded, recipient.player, recipient.view
    replies = current_replies(recipient) if replies is None else replies
    scene = Scene(view, loaded.names, last_moves(loaded, player), letters_on_places(replies), recipient.user.wording())
    counted = counted_lines(view, card_count(loaded, player))
    sections = [
        Section(Message("The others' cards, counted from the log"), tuple(counted.values())),
        _done_by_orders(recipient),
        table_report.figures(view),
    ]
    if player.told_at is None or any(isinstance(logged.event, Started) for logged in recipient.untold):
        sections += [special_rules_section(view.scenario), _fair_dice(recipient)]
    stage = Message("set-up") if view.in_setup else Message("turn {turn}", turn=view.turn)
    return Content(
        kind,
        titled(recipient, subject),
        [*opening, *_done_for_you(recipient)],
        Message("Seapost: {game}, {stage}, {time}", game=recipient.title, stage=stage, time=now()),
        hand=None if view.in_setup and not view.hand.total else view.hand,
        hand_remarks=list(hand_remarks(view, market_for(loaded, player))),
        pictures=mail_pictures(scene),
        replies=replies,
        after_replies=list(_how_to_answer(recipient)),
        news=news_section(recipient, news),
        score_title=Message("Points, of {points}", points=view.scenario.points),
        scores=() if view.in_setup else scores(view),
        sections=sections,
        board_in_words=table_report.board_in_words(view),
        names=loaded.names,
        viewer=player.seat,
        decision=recipient.decision,
        told_through=loaded.game.last_seq,
    )


def _done_for_you(recipient: Recipient) -> Iterator[Message]:
    untold = recipient.untold
    if any(isinstance(logged.event, TimedOut) and recipient.held(logged.event.seat, logged) for logged in untold):
        yield Message("We made the least harmful moves for you when your time ran out. They are listed below.")
    rolls = [logged for logged in untold if isinstance(logged.event, Rolled)]
    if not (rolls and isinstance(roll := rolls[-1].event, Rolled) and rolls[-1].channel == Channel.ORDER):
        return
    later = (logged.event for logged in untold if logged.seq > rolls[-1].seq)
    if produced := next((event for event in later if isinstance(event, Produced)), None):
        cards = produced.gains.get(roll.seat, Cards())
        yield Message("We rolled for you: {number}, which brings you {cards}.", number=sum(roll.dice), cards=cards)
    else:
        yield Message("We rolled for you: {number}.", number=sum(roll.dice))


def _done_by_orders(recipient: Recipient) -> Section:
    """A notice that repeats, as those of rolls do, is given once."""
    player = recipient.player
    notices = (notice.text for notice in player.book.notices if notice.seq > player.told_through)
    return Section(Message("Done for you"), tuple(dict.fromkeys(notices)))


def _how_to_answer(recipient: Recipient) -> Iterator[Message]:
    wait, view = recipient.wait, recipient.view
    if wait is None:
        return
    yield Message("Send just a letter, write in your own words, or ask us a question.")
    if view.in_setup:
        letters = Message("The letters are on the picture, and any other free place will do as well.")
        yield sentences(letters, HOW_PLACES_ARE_NAMED)
    elif view.you == view.active and wait.waiting_for not in ("discard", "gold"):
        yield Message("Your own moves are welcome too. Close them with `end`, and write `help` to see what you can do.")
    else:
        yield Message(
            "Any other choice will do. If we have not heard in time, we play {command} for you.",
            command=CommandText(advisor_for(recipient.player).least_harm(view).command),
        )
    if not view.in_setup:
        yield prices(view.scenario)


def _fair_dice(recipient: Recipient) -> Section:
    lines = [
        Message(
            "Board, seats and dice come from these values and a secret with the commitment {commitment}.",
            commitment=recipient.game.commitment,
        )
    ]
    for player in recipient.loaded.players:
        assert player.seat is not None
        if player.replaces:
            line = Message("From the first holder of {colour}: {value}")
        else:
            line = Message("From {name} ({colour}): {value}", name=player.name)
        lines.append(line.with_params(colour=colour(player.seat), value=player.contribution or ""))
    return Section(Message("Fair dice"), tuple(lines))
