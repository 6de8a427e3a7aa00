"""Who is owed a mail or a webhook call after a change to a game."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial
from itertools import dropwhile
from typing import Any

from sqlalchemy import select

from rules import Event
from rules.actions.offers import OfferAccepted, OfferDeclined, Offered
from rules.actions.turns import TurnEnded
from rules.state.draft import Won
from rules.state.message import Message
from service.accounts.models import User
from service.base.database import db
from service.base.rate_limits import RateLimit
from service.base.runtime import now, settings
from service.delivery.mail_types import GameResult, MailBody, Prompt, Update
from service.delivery.outbox import DeliveryStatus, OutgoingMail, queue_mail
from service.delivery.webhooks.feed import feed_readers, note_change
from service.delivery.webhooks.models import Topic
from service.delivery.webhooks.queueing import WebhookEvent, queue_deliveries
from service.games.access import member_of
from service.games.events import Closed, Declined, News, Said, Started, TimedOut
from service.games.loading import LoadedGame
from service.games.models import Membership, Player
from service.games.strikes import is_waited_for

CHATTER = RateLimit("chatter", most=4, per=timedelta(hours=1))
ONLINE_FOR = timedelta(minutes=2)


def write_to(player: Player, body: MailBody) -> None:
    if player.user_id is not None:
        queue_mail(body, player.user_id, player.game.id)


def prompt(loaded: LoadedGame, player: Player) -> None:
    """Whoever is playing on the site or by the API gets one sweep's time to move, and then needs no mail."""
    is_online = player.clock.online_at is not None and now() - player.clock.online_at < ONLINE_FOR
    when = now() + timedelta(seconds=settings().sweep_seconds) if is_online and settings().delay_prompts else None
    if player.user_id is not None:
        queue_mail(Prompt(player.clock.decision, loaded.last_seq), player.user_id, player.game.id, not_before=when)


def write_to_players(loaded: LoadedGame, asked: Sequence[Player]) -> None:
    """A mail that turns out to have nothing new to say is dropped when its time comes."""
    events = loaded.checkpoint.events
    kinds = {type(event) for event in events}
    if kinds & {Won, Closed}:
        for player in loaded.players:
            write_to(player, GameResult())
        return
    asked = [player for player in asked if not player.clock.has_run_out]
    for player in asked:
        prompt(loaded, player)
    for player in loaded.people:
        if player in asked or is_waited_for(loaded, player):
            continue
        if TimedOut in kinds:
            write_to(player, Update("timeout"))
        elif Started in kinds:
            write_to(player, Update("start"))
        elif player is loaded.actor:
            continue
        elif Declined in kinds and player.standing == Membership.JOINED:
            write_to(player, Update("notice"))
        elif any(isinstance(event, News) for event in events):
            write_soon(player, "notice")
        elif any(_concerns(loaded, player, event) for event in events):
            write_soon(player, "offer")
        if any(isinstance(event, Said) and _is_addressed(player, event.words) for event in events):
            write_soon(player, "talk")


def _is_addressed(player: Player, words: str) -> bool:
    """`Bob, …`, `Ann and Bob: …`, `… @bob …` or `…, blue?`, but not `Bob is winning`."""
    names = [player.name, *player.name.split()[:1], *filter(None, [player.seat])]
    name = f"(?:{'|'.join(map(re.escape, names))})"
    opens = rf"^(?:(?:hi|hey|hello|to) )?(?:\w+(?:,| and| &) ){{0,4}}{name}(?: (?:and|&) \w+)? ?[,:!?]"
    return bool(re.search(rf"{opens}|(?<!\w)@{name}(?!\w)|, {name}\W*$", words, re.I))


def _concerns(loaded: LoadedGame, player: Player, event: Event) -> bool:
    """A person's offer to the player, or the answer to theirs. What they hold plays no part, as that is hidden."""
    if isinstance(event, Offered):
        if loaded.player_at(event.seat).bot:
            return False  # the turn mail tells of its post, and the answer to an offer of its counter-offer
        return any(offer.number == event.offer and player.seat in offer.open_to for offer in loaded.state.offers)
    if isinstance(event, OfferAccepted):
        return player.seat == event.maker and not _is_post_taken_by_bot(loaded, event)
    if isinstance(event, OfferDeclined):
        awaits_more = any(offer.maker == player.seat for offer in loaded.state.offers)
        return player.seat == loaded.state.active != event.seat and not awaits_more
    return False


def _is_post_taken_by_bot(loaded: LoadedGame, accepted: OfferAccepted) -> bool:
    """Bots do that in passing, in their own turns, and it can wait for the next turn mail."""
    later = dropwhile(lambda event: event is not accepted, loaded.checkpoint.events)
    active = next((event.seat for event in later if isinstance(event, TurnEnded)), loaded.state.active)
    return accepted.seat == active and loaded.player_at(active).bot is not None


def write_soon(player: Player, kind: str) -> None:
    """A mail about talk or offers. They are few in an hour, and one that still waits carries the later news too."""
    assert player.user_id is not None
    waiting = select(OutgoingMail.id).filter_by(
        game_id=player.game_id, user_id=player.user_id, kind=kind, status=DeliveryStatus.QUEUED, attempts=0
    )
    if db.session.scalar(waiting.limit(1)) is None:
        when = CHATTER.next_free(player.id)
        CHATTER.use(player.id, at=when)
        queue_mail(Update(kind), player.user_id, player.game_id, not_before=when)


def tell_clients(loaded: LoadedGame, asked: Sequence[Player], events: Sequence[Event]) -> None:
    """Webhooks and the feed. A change that makes no event, such as a standing order, is hidden and reaches neither."""
    game, guests = loaded.game, _new_guests(loaded)
    reached = game.players if events else guests
    calls = [
        WebhookEvent(player.user.id, topic, {"game": game.id, **details}, partial(_in_words, loaded, player.user, news))
        for player, topic, details, news in _worth_a_call(loaded, asked, guests, events)
        if player.user
    ]
    note_change(game.id, {player.user_id for player in reached if player.user_id and member_of(game, player.user_id)})
    queue_deliveries(calls)


def _in_words(loaded: LoadedGame, reader: User, news: Message) -> str:
    return reader.wording(loaded.names).text(Message("{game}: {news}", game=loaded.game.title, news=news))


def _new_guests(loaded: LoadedGame) -> list[Player]:
    guests = [player for player in loaded.game.players if player.standing == Membership.INVITED]
    known = feed_readers(loaded.game.id) if guests else set()
    return [guest for guest in guests if guest.user_id not in known]


def _worth_a_call(
    loaded: LoadedGame, asked: Sequence[Player], guests: Sequence[Player], events: Sequence[Event]
) -> Iterator[tuple[Player, Topic, dict[str, Any], Message]]:
    for guest in guests:
        yield guest, Topic.INVITED, {}, Message("{name} is invited.", name=guest.name)
    for event in events:
        if isinstance(event, Won | Closed):
            for player in loaded.players:
                yield player, Topic.FINISHED, {}, event.sentence()
        elif isinstance(event, Offered):
            for player in loaded.people:
                if _concerns(loaded, player, event):
                    yield player, Topic.OFFERED, {"offer": event.offer}, event.sentence()
    for player in asked:
        if not player.clock.has_run_out:
            yield player, Topic.WAITING, {}, Message("The game waits for {name}.", name=player.name)
