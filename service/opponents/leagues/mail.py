"""What a league's members are told."""

from collections.abc import Sequence
from datetime import timedelta

from rules.state.message import Listing, Message, plural, sentences, verbatim
from service.base.language_offers import offers_of_other_languages
from service.base.scenario_texts import scenario_name
from service.base.wording import percent
from service.delivery.mail_types import Note, QuickReply, Section
from service.games.models import Status
from service.opponents.leagues.models import League, Member
from service.opponents.leagues.standings import Standing
from service.opponents.tables import shipped_scenario

LINES_SHOWN = 20  # and the reader's own


def title_of(league: League) -> Message:
    if league.season == 1:
        return verbatim(league.name)
    return Message("{league}, season {season}", league=league.name, season=league.season)


def terms_of(league: League) -> Message:
    games = plural(
        "Everyone plays {count} game of {map}, at a table of up to {size}.",
        "Everyone plays {count} games of {map}, all at once, at tables of up to {size}.",
        league.games_each,
        map=scenario_name(shipped_scenario(league.scenario)),
        size=league.table_size,
    )
    clock = Message("You have {turn} for each turn.", turn=timedelta(seconds=league.turn_seconds))
    return sentences(games, clock, Message("The games are rated.") if league.rated else None)


def invitation(league: League, member: Member) -> Note:
    maker, guest, joining = league.maker, member.person, f"join league {league.id}"
    greeting = Message(
        "Come and play: {host} ({address}) invites you to the league {league}.",
        host=maker.name,
        address=maker.email,
        league=title_of(league),
    )
    about = Message("It is Catan with ships, played by mail: we send you the board, and you answer with your move.")
    languages = () if guest.has_chosen_language else map(verbatim, offers_of_other_languages(guest.reads))
    return Note(
        "invite",
        Message("{host} invites you to a league: {league}", host=maker.name, league=title_of(league)),
        (greeting, about, terms_of(league), *languages),
        (
            QuickReply(joining, Message("to take part")),
            QuickReply(f"decline league {league.id}", Message("to stay out of it")),
        ),
        confirms=joining,
    )


def missing_from(league: League) -> Listing:
    return Listing(member.person.name for member in league.invited)


def still_waiting(league: League) -> Note:
    return Note(
        "notice",
        Message("Your league is still waiting ({league})", league=title_of(league)),
        (Message("Still to answer: {missing}.", missing=missing_from(league)),),
        (
            QuickReply(f"start league {league.id}", Message("to start with those who have joined")),
            QuickReply(f"cancel league {league.id}", Message("to call the league off")),
        ),
    )


def called_off(league: League, reason: Message) -> Note:
    subject = Message("Called off ({league})", league=title_of(league))
    return Note("notice", subject, (sentences(Message("The league is called off."), reason),))


def started_without(league: League) -> Note:
    subject = Message("The league has started ({league})", league=title_of(league))
    return Note("notice", subject, (Message("It has started without you, so your invitation has lapsed."),))


def standings_note(league: League, standings: Sequence[Standing], reader_id: int, games_left: int) -> Note:
    table = Section(Message("Standings"), tuple(standing_lines(standings, reader_id)))
    if league.status != Status.FINISHED:
        news = plural("{count} game is still being played.", "{count} games are still being played.", games_left)
        subject = Message("Standings ({league})", league=title_of(league))
        return Note("notice", subject, (sentences(Message("A game of the league has ended."), news),), (), (table,))
    winners = Listing(standing.name for standing in standings if standing.place == 1)
    news = Message("The league is over. First place: {winners}.", winners=winners)
    again = QuickReply(f"next season {league.id}", Message("to invite everyone to another season"))
    subject = Message("Final standings ({league})", league=title_of(league))
    return Note("notice", subject, (news,), (again,) if reader_id == league.maker_id else (), (table,))


def standing_lines(standings: Sequence[Standing], reader_id: int) -> list[Message]:
    return [
        Message(
            "{place}. {name}: won {wins} of {played}, with {share} of the points",
            place=each.place,
            name=each.name,
            wins=each.wins,
            played=each.played,
            share=percent(each.share),
        )
        for at, each in enumerate(standings)
        if at < LINES_SHOWN or each.id == reader_id
    ]
