"""Commands about a person rather than a game. They work in any game, and in a mail to Seapost's own address."""

from rules.frame.forms import Form
from rules.state.message import Listing, Message, sentences, verbatim
from service.accounts.language_choice import choose_language
from service.accounts.second_addresses import second_addresses
from service.accounts.time_zones import choose_quiet_hours, choose_zone
from service.accounts.users import choose_name
from service.base.addresses import plain_address
from service.base.errors import Invalid
from service.base.runtime import now
from service.games.command_set import RESEND, AccountCommand, AccountContext
from service.games.listing import last_finished_game
from service.games.loading import find_game
from service.games.lobby.rematch import ask_for_rematch
from service.games.models import Channel, Membership, Player, Status
from service.games.reachability import resume_mail, revoke_keys, stop_mail
from service.games.reading.lookalikes import ADDRESS_CHANGE
from service.games.seat_names import namesake_warning
from service.games.strikes import has_struck_out
from service.profile.addresses import add_address, remove_address
from service.profile.preferences import rename_seats
from service.profile.resending import (
    NO_GAMES,
    expect_few_fresh_mails,
    most_urgent_first,
    resend,
    resend_in_new_language,
)


def _games(context: AccountContext) -> Message:
    lines = [_status_of(seat) for seat in most_urgent_first(context.user)]
    return verbatim(Listing(lines, "lines")) if lines else NO_GAMES


def _status_of(seat: Player) -> Message:
    title = seat.game.title
    if seat.standing == Membership.INVITED:
        return Message("{game}: you are invited.", game=title)
    if seat.game.status == Status.PAUSED:
        return Message("{game}: paused.", game=title)
    if seat.game.status == Status.LOBBY:
        return Message("{game}: waiting for everyone to join.", game=title)
    if seat.deadline:
        return Message("{game}: your move, by {deadline}.", game=title, deadline=seat.deadline)
    if has_struck_out(seat):
        return Message("{game}: the bots wait for you.", game=title)
    return Message("{game}: waiting for others.", game=title)


def _resend(context: AccountContext) -> Message | None:
    return resend(context.user, context.game_id)


def _name(context: AccountContext, typed: str) -> Message:
    choose_name(context.user, typed.removesuffix(".").strip('"“”'))
    return sentences(Message("Your name is now {name}.", name=context.user.name), namesake_warning(context.user))


def _timezone(context: AccountContext, typed: str) -> Message:
    choose_zone(context.user, typed)
    return Message("Deadlines are now given in your time, in which it is {time}.", time=now())


def _language(context: AccountContext, typed: str) -> Message:
    choose_language(context.user, typed)
    # Translators: name your own language here, in place of English.
    done = Message("Seapost now writes to you in English.")
    return sentences(done, resend_in_new_language(context.user, context.game_id))


def _quiet(context: AccountContext, start: int = 0, end: int = 0) -> Message:
    user = context.user
    choose_quiet_hours(user, start, end)
    if user.quiet_from == user.quiet_until:
        return Message("You have no quiet hours.")
    return sentences(
        Message("From your next decision on, nothing falls due from {start}:00 to {end}:00.", start=start, end=end),
        None if user.timezone else Message("They count once we know your `timezone`."),
    )


def _address(context: AccountContext, typed: str) -> Message:
    change = ADDRESS_CHANGE.match(typed[:400])
    if change is None:
        raise Invalid(
            "unreadable", Message("Write it like `address add me@example.org` or `address remove me@example.org`.")
        )
    if change[1].lower() != "add":
        return remove_address(context.user.id, change[2])
    is_vouched_for = bool(context.game_id) and context.confirmed == ADDRESS(f"add {plain_address(change[2])}").command
    try:
        return add_address(context.user.id, change[2], is_vouched_for=is_vouched_for)
    except Invalid as failure:
        if failure.code != "address_counts_already":
            raise
        return failure.sentence  # no reason to take back the moves beside it


def _addresses(context: AccountContext) -> Message:
    lines = [
        Message("Replies from {address} count too.", address=second.email)
        if second.may_answer
        else Message("{address} is not confirmed yet.", address=second.email)
        for second in second_addresses(context.user)
    ]
    return verbatim(Listing([Message("Your mail goes to {address}.", address=context.user.email), *lines], "lines"))


def _revoke(context: AccountContext) -> Message:
    expect_few_fresh_mails(context.user)
    revoke_keys(context.user.id)
    return Message("No earlier mail can be answered any more. Each of your games sends you a fresh one.")


def _rematch(context: AccountContext) -> Message:
    game_id = context.game_id or last_finished_game(context.user.id)
    if game_id is None:
        raise Invalid("game_not_over", Message("None of your games is over yet, so there can be no rematch."))
    return ask_for_rematch(game_id, context.user.id, Channel.MAIL).note


def _stop(context: AccountContext) -> Message:
    return Message(
        "Seapost sends you no more mail, and declines every invitation for you. Seats that you hold stay yours, and "
        "their clocks run on. To hear from us again, write `resume`."
    )


def _resume(context: AccountContext) -> Message:
    is_paused = context.game_id and find_game(context.game_id).status == Status.PAUSED
    return sentences(
        Message("Seapost writes to you again."),
        Message("To end this game's pause, write `unpause`.") if is_paused else None,
    )


ADDRESS = Form(
    "address", "address {text}", Message("Add or remove an address to reply from."), "address add me@example.org"
)

COMMANDS = (
    AccountCommand(
        Form("games", "games", Message("List your games."), "games", also=("list games",)), _games, only_shows=True
    ),
    AccountCommand(RESEND, _resend, only_shows=True),
    AccountCommand(
        Form("name", "name {text}", Message("Choose the name that others see."), "name Robin"),
        _name,
        afterwards=rename_seats,
    ),
    AccountCommand(
        Form("timezone", "timezone {text}", Message("Get deadlines in your own time."), "timezone Prague"), _timezone
    ),
    AccountCommand(
        Form("language", "language {text}", Message("Choose the language that you read."), "language cs"), _language
    ),
    AccountCommand(
        Form(
            "quiet",
            "quiet {start:number} to {end:number}",
            Message("Set the hours in which nothing falls due."),
            "quiet 22 to 8",
            also=("quiet [hours] [from] {start:number} [00] [to] [until] {end:number} [00]",),
        ),
        _quiet,
    ),
    AccountCommand(
        Form("quiet_off", "quiet off", Message("Have no quiet hours."), "quiet off", ("quiet hours off",)), _quiet
    ),
    AccountCommand(ADDRESS, _address),
    AccountCommand(
        Form("addresses", "addresses", Message("List your addresses."), "addresses"), _addresses, only_shows=True
    ),
    AccountCommand(
        Form("revoke", "revoke", Message("Make all earlier mails useless, if one got out."), "revoke"), _revoke
    ),
    AccountCommand(
        Form("rematch", "rematch", Message("Invite the table of a finished game to another."), "rematch"), _rematch
    ),
    AccountCommand(
        Form("stop", "stop", Message("Get no more mail or invitations."), "stop", also=("unsubscribe",)),
        _stop,
        afterwards=stop_mail,
    ),
    AccountCommand(Form("resume", "resume", Message("Get mail again."), "resume"), _resume, afterwards=resume_mail),
)
