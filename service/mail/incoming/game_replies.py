"""A player's reply to a mail about a game: run its commands, and queue the answer."""

from collections.abc import Sequence

from rules import Action, Refusal
from rules.actions.turns import TurnBegan
from service.accounts.models import ReplyKey
from service.base.database import db
from service.base.tokens import digest_of
from service.delivery.inbox import MailResult, MailStatus
from service.delivery.outbox import OutgoingMail, queue_mail
from service.games.commands.table_commands import BOARD, HELP
from service.games.loading import LoadedGame, load_for_player
from service.games.lobby.joining import JOIN, NO
from service.games.models import Channel, Player, Status
from service.games.play.commands import command_set
from service.games.play.execution import Result, decision_of
from service.games.play.submit import Submission, Submitted, read, submit, welcome_back
from service.mail.incoming.answer_limits import may_answer_idly
from service.mail.incoming.lookalikes import without_lookalikes
from service.mail.marker import MARKER
from service.mail.outgoing.content import Step
from service.mail.parsing.message import Mail
from service.profile.blocking import spellings_of
from service.profile.commands import RESEND

_NO_COMMAND = (
    f"We found no command in your mail. Write it on a line of its own, above the line `{MARKER}`, not inside the "
    "quoted mail. To talk to the table, begin the line with the word say."
)


def answer_reply(key: ReplyKey, mail: Mail, typed: str) -> MailResult:
    assert key.game_id is not None
    loaded, player = load_for_player(key.game_id, key.user_id, lock=True)
    db.session.refresh(key, ["ran"])  # it is guarded by the game's lock
    welcome_back(loaded, player)
    names = [spelling for each in loaded.game.players for spelling in spellings_of(each.name, each.seat)]
    try:
        actions = _meant(read(loaded, without_lookalikes(typed, names), lenient=True), loaded, key)
    except Refusal as refusal:
        return _answer(key, mail, Submitted(loaded, player, Result(refusal=refusal)))
    if not actions:
        return _answer(key, mail, Submitted(loaded, player, Result(refusal=Refusal("no_command", _NO_COMMAND))))

    fingerprint = digest_of("\n".join(action.command for action in actions))
    if fingerprint in key.ran:
        verdict = "You have already sent these commands in reply to that mail, so they did not run a second time."
        if may_answer_idly(key.user_id, key.game_id):
            _queue(key, mail, "receipt", Submitted(loaded, player, Result()), "already done", verdict)
        return MailResult(MailStatus.IGNORED, "The same commands had already run.")

    submission = Submission(
        actions, Channel.MAIL, decision=key.decision, confirmed=key.confirms, entropy=mail.message_id
    )
    submitted = submit(key.game_id, key.user_id, submission)
    if not all(_only_shows(done.action) for done in submitted.result.applied):
        key.ran = [*key.ran, fingerprint]
    return _answer(key, mail, submitted)


def _only_shows(action: Action) -> bool:
    command = command_set().by_type.get(action.type)
    return command is not None and command.only_shows


def _meant(actions: Sequence[Action], loaded: LoadedGame, key: ReplyKey) -> list[Action]:
    """`yes` confirms what the mail asked to confirm. Beside other commands in a game, `yes` and `no` are just talk."""
    if loaded.game.status == Status.LOBBY:
        return list(actions)  # there, `yes` takes the seat
    if key.confirms:
        [confirmed] = read(loaded, key.confirms)
        actions = list(dict.fromkeys(confirmed if action.form == JOIN else action for action in actions))
    return [action for action in actions if action.form not in (JOIN, NO)] or list(actions)


def _answer(key: ReplyKey, mail: Mail, submitted: Submitted) -> MailResult:
    result = submitted.result
    may_answer = bool(submitted.own_events) or may_answer_idly(key.user_id, key.game_id)
    if result.refusal is None:
        if may_answer and _tells_something_new(key, submitted):
            _queue(key, mail, "receipt", submitted, _gist(submitted), None)
        return MailResult(MailStatus.RAN)
    if may_answer:
        if result.refused is None:
            _queue(key, mail, "refusal", submitted, "not understood", f"Nothing was played. {result.refusal}")
        elif result.applied:
            _queue(key, mail, "refusal", submitted, "done in part", "Nearly! Only the first part of your reply stands.")
        else:
            _queue(key, mail, "refusal", submitted, "not played", "Nothing was played.")
    return MailResult(MailStatus.REFUSED, result.refusal.code)


def _tells_something_new(key: ReplyKey, submitted: Submitted) -> bool:
    """A reply that did just what it said and closed its decision needs no receipt: the next mail recalls it."""
    loaded, result = submitted.loaded, submitted.result
    if any(done.note or done.action.form in (HELP, BOARD) for done in result.applied) or result.to_confirm:
        return True
    if loaded.game.is_over or any(done.action.form == RESEND for done in result.applied):
        return False
    if submitted.player.seat is None:
        return any(done.action.form == JOIN for done in result.applied)
    revealed = any(event.reveals for done in result.applied for event in done.events)
    return revealed or _is_still_asked(key, loaded, submitted.player)


def _gist(submitted: Submitted) -> str:
    """For the subject: the first thing that the reply brought to light."""
    reveals = (event for done in submitted.result.applied for event in done.events if event.reveals)
    texts = (event.text(submitted.loaded.names, submitted.player.seat).removesuffix(".") for event in reveals)
    return next((text.replace("You ", "you ", 1) for text in texts), "done")


def _is_still_asked(key: ReplyKey, loaded: LoadedGame, player: Player) -> bool:
    assert player.seat is not None
    return player.clock.deadline is not None and decision_of(loaded.view(player), player.seat) == key.decision


def _queue(
    key: ReplyKey, mail: Mail, kind: str, submitted: Submitted, outcome: str, verdict: str | None
) -> OutgoingMail:
    result = submitted.result
    return queue_mail(
        kind,
        key.user_id,
        key.game_id,
        in_reply_to=mail.message_id,
        decision=key.decision,
        outcome=outcome,
        verdict=verdict,
        steps=_steps(submitted),
        own_events=[submitted.own_events.start, submitted.own_events.stop],
        help=any(done.action.form == HELP for done in result.applied),
        to_confirm=result.to_confirm,
    )


def _steps(submitted: Submitted) -> list[Step]:
    result, names, seat = submitted.result, submitted.loaded.names, submitted.player.seat
    steps = []
    for done in result.applied:
        if done.action.form not in (HELP, BOARD) and done.action.type != result.to_confirm:
            # The first event of a move that revealed nothing only repeats its command.
            events = done.events if any(event.reveals for event in done.events[:1]) else done.events[1:]
            remarks = [
                *(event.text(names, seat) for event in events if not isinstance(event, TurnBegan)),
                *filter(None, [done.note]),
            ]
            steps.append(Step("Done", done.action.command, " ".join(remarks)))
    steps += [
        Step("Taken back", action.command, "It was fine, but fell with the refused one.") for action in result.undone
    ]
    if result.refused and result.refusal:
        steps.append(Step("Refused", result.refused, result.refusal.message))
    return steps + [Step("Not tried", action.command) for action in result.untried]
