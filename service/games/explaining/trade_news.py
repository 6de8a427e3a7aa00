"""How trade is told in mail and on the site: without the offers that came to nothing, and with a word from the bots."""

from collections.abc import Iterator, Sequence

from rules.actions.offers import OfferAccepted, OfferDeclined, Offered, OfferWithdrawn
from rules.actions.turns import TurnEnded
from rules.bots.strong.deals import is_about_to_win, leads
from rules.state.message import Message, SeatName
from rules.state.seats import Seat
from rules.state.table import Table
from service.games.history.log import LoggedEvent
from service.games.loading import LoadedGame
from service.games.models import Channel, Player
from service.games.orders.forms import REMARKS

_ON_A_TRADE = (
    Message("“A pleasure doing business,” said {seat}."),
    Message("“Just what I was looking for,” said {seat}."),
    Message("“May it bring us both luck,” said {seat}."),
)
_ON_A_REFUSAL = (
    Message("“Not this time,” said {seat}."),
    Message("“Thank you, but I will pass,” said {seat}."),
)
_TO_A_LEADER = Message("“You are doing too well already,” said {seat}.")


def idle_offers(news: Sequence[LoggedEvent], loaded: LoadedGame, reader: Player | None) -> set[int]:
    """The `seq` of the events to leave out. Of a routine offer, only that it was taken or can be taken is news."""
    if not loaded.has_started:
        return set()
    seat = reader.seat if reader else None
    idle = set(_routine_offers(news, loaded, seat))
    idle -= {offer.number for offer in loaded.state.offers if seat in offer.open_to}
    return {
        logged.seq
        for logged in news
        if isinstance(logged.event, Offered | OfferDeclined | OfferWithdrawn) and logged.event.offer in idle
    }


def _routine_offers(news: Sequence[LoggedEvent], loaded: LoadedGame, reader: Seat | None) -> Iterator[int]:
    """Those of bots and of posts. Others' orders are private, so any offer out of turn to a third seat counts."""
    active = loaded.state.active
    for logged in reversed(news):
        event = logged.event
        if isinstance(event, TurnEnded):
            active = event.seat
        elif isinstance(event, Offered) and event.seat == reader:
            if logged.channel in (Channel.ORDER, Channel.BOT):
                yield event.offer
        elif isinstance(event, Offered) and (loaded.player_at(event.seat).bot or active not in (event.seat, reader)):
            yield event.offer


def bots_remark(logged: LoggedEvent, loaded: LoadedGame, reader: Player | None) -> Message | None:
    """On a trade with the reader, or on their offer in this turn. It rests on public facts alone."""
    if reader is None or reader.seat is None or reader.book.one_of(REMARKS) or logged.former:
        return None
    event, state = logged.event, loaded.state
    if isinstance(event, OfferAccepted) and reader.seat in (event.seat, event.maker):
        speaker = event.maker if event.seat == reader.seat else event.seat
        remark = _ON_A_TRADE[event.offer % len(_ON_A_TRADE)]
    elif isinstance(event, OfferDeclined) and _answers_active_seat(event, state) and state.active == reader.seat:
        speaker = event.seat
        is_feared = is_about_to_win(state, reader.seat) or leads(state, reader.seat, speaker)
        remark = _TO_A_LEADER if is_feared else _ON_A_REFUSAL[logged.seq % len(_ON_A_REFUSAL)]
    else:
        return None
    return remark.with_params(seat=SeatName(speaker)) if loaded.player_at(speaker).bot else None


def _answers_active_seat(event: OfferDeclined, table: Table) -> bool:
    is_of_this_turn = event.offer > table.offers_made - len(table.this_turn.offers_by)
    return is_of_this_turn and event.seat != table.active
