"""Offering a seeker an open seat, or one that needs a substitute, and taking it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import and_, or_, select

from rules.state.message import Listing, Message, colour, sentences
from service.accounts.restrictions import may_sit_with
from service.base.database import MAX_ID, db, transactional
from service.base.errors import Conflict
from service.base.scenario_texts import scenario_name
from service.delivery.mail_types import Note, QuickReply, Resend
from service.games.history.track_records import reliability_of
from service.games.loading import LoadedGame, find_game
from service.games.lobby.open_tables import expect_reliable_enough, join_game
from service.games.models import Channel, Game, Membership, Player, Status
from service.games.play.notifications import write_to
from service.games.play.seats import abandoned_seats
from service.games.play.submit import Submission
from service.opponents.notes import write_note
from service.opponents.seeks.models import SeatOffer, Seek

MOST_OFFERS = 5  # to one seek
TABLES_LOOKED_AT = 10


@dataclass(frozen=True)
class OpenOffer:
    id: int
    scenario: str
    players: list[str]  # the others' names
    seat: str | None


def offer_a_seat(seek: Seek) -> None:
    """One at a look, so that a seeker is not flooded."""
    loaded = next(_fitting_games(seek), None) if len(seek.offers) < MOST_OFFERS and not seek.is_bot else None
    if loaded:
        offer = SeatOffer(game_id=loaded.game.id, seat=next(iter(abandoned_seats(loaded)), None))
        seek.offers.append(offer)
        db.session.flush()
        write_note(seek.user, _note_on(offer, loaded))


def _fitting_games(seek: Seek) -> Iterator[LoadedGame]:
    """Those that need a substitute come first, since people are waiting in them."""
    offered = select(SeatOffer.game_id).join(Seek).where(Seek.user_id == seek.user_id)
    games = select(Game.id).where(
        or_(Game.needs_substitute, and_(Game.open_seats > 0, Game.status == Status.LOBBY)),
        Game.turn_seconds == seek.turn_seconds,
        Game.rated == seek.rated,
        Game.least_reliability <= seek.reliability,
        Game.id.not_in(offered),
        ~Game.players.any(Player.user_id == seek.user_id),
    )
    games = games.where(Game.scenario_slug == seek.scenario) if seek.scenario else games
    games = games.order_by(Game.needs_substitute.desc(), Game.created_at.desc()).limit(TABLES_LOOKED_AT)
    for game_id in db.session.scalars(games).all():
        loaded = LoadedGame(find_game(game_id))
        people = _people_at(loaded)
        if (
            len(loaded.players) + loaded.game.open_seats == seek.players
            and seek.user_id not in loaded.game.hands_seen_by
            and may_sit_with(seek.user_id, people)
            and (not seek.least_reliability or all(reliability_of(each) >= seek.least_reliability for each in people))
        ):
            yield loaded


def _people_at(loaded: LoadedGame) -> list[int]:
    return [player.user_id for player in loaded.people if player.user_id]


def _others(loaded: LoadedGame, seat: str | None) -> list[str]:
    return [player.name for player in loaded.players if seat is None or player.seat != seat]


def _note_on(offer: SeatOffer, loaded: LoadedGame) -> Note:
    table = Message(
        "The map is {map}, with {others}, and {time} for each turn.",
        map=scenario_name(loaded.scenario),
        others=Listing(_others(loaded, offer.seat)),
        time=timedelta(seconds=loaded.game.turn_seconds),
    )
    if offer.seat:
        subject = Message("A game needs a substitute")
        opening = sentences(
            Message("Someone has left a game, and you could take over {colour}.", colour=colour(offer.seat)),
            Message("That adds to your reliability, and your rating can only rise."),
        )
    else:
        subject, opening = Message("A table has a seat for you"), Message("An open table fits your seek.")
    command = f"take seat {offer.id}"
    return Note(
        "notice",
        subject,
        (opening, table, Message("If you do nothing, your seek goes on.")),
        (QuickReply(command, Message("to take it, which ends your seek")),),
        confirms=command,
    )


def open_offers(seek: Seek) -> list[OpenOffer]:
    games = {offer: LoadedGame(find_game(offer.game_id)) for offer in seek.offers}
    return [
        OpenOffer(offer.id, loaded.game.scenario_slug, _others(loaded, offer.seat), offer.seat)
        for offer, loaded in games.items()
        if _is_free(offer, loaded)
    ]


def _is_free(offer: SeatOffer, loaded: LoadedGame) -> bool:
    if offer.seat:
        return offer.seat in abandoned_seats(loaded)
    return loaded.game.status == Status.LOBBY and loaded.game.open_seats > 0


@transactional
def take_offered_seat(user_id: int, offer_id: int, channel: Channel) -> LoadedGame:
    theirs = select(SeatOffer).join(Seek).where(SeatOffer.id == min(offer_id, MAX_ID), Seek.user_id == user_id)
    offer = db.session.scalar(theirs.with_for_update(of=Seek))
    if offer is None:
        raise _seat_is_gone()
    loaded = LoadedGame(find_game(offer.game_id, lock=True))
    has_had_a_place = any(player.user_id == user_id for player in loaded.game.players)
    if has_had_a_place or not (_is_free(offer, loaded) and may_sit_with(user_id, _people_at(loaded))):
        raise _seat_is_gone()
    if offer.seat:
        expect_reliable_enough(loaded.game, user_id)
        user = offer.seek.user
        loaded.game.players.append(Player(user=user, name=user.name, standing=Membership.INVITED, replaces=offer.seat))
    db.session.delete(offer.seek)
    db.session.flush()
    joined = join_game(offer.game_id, user_id, Submission("join", channel))
    if joined.result.refusal:
        raise joined.result.refusal
    if offer.seat and joined.player.deadline is None:
        write_to(joined.player, Resend())  # the recap, which a prompt would otherwise bring
    return joined.loaded


def _seat_is_gone() -> Conflict:
    return Conflict("no_open_seat", Message("That seat is no longer on offer. `seeks` shows what you are looking for."))
