"""What must be true of the database, and of the mail that went out, once all has settled."""

import itertools
from collections import Counter

from sqlalchemy import select

import rules
from service.base.database import db
from service.base.runtime import now
from service.delivery.inbox import IncomingMail, MailStatus
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.reply_keys import find_key, key_in
from service.games.history.log import mainline
from service.games.loading import LoadedGame, find_game
from service.games.models import Channel, Game, LogEntry, Status
from service.games.play.submit import Submission, submit
from service.mail.outgoing.mime import message_id_of
from tests.journeys.faults.players import MailPlayer, prompts_in
from tests.phrases.sentences import moves_in

RECORDING_SECONDS = 3  # the most that a busy machine takes between handing a mail over and noting that


def has_settled():
    work = [
        select(IncomingMail.id).filter_by(fate=MailStatus.UNREAD),
        select(Game.id).where(Game.due_at <= now()),
        select(OutgoingMail.id).filter_by(status=DeliveryStatus.QUEUED),
    ]
    db.session.rollback()
    return not db.session.scalar(select(work[0].exists() | work[1].exists() | work[2].exists()))


def expect_log_replays_to_snapshot(loaded):
    assert loaded.game.status != Status.PAUSED, "a fault was taken for the game's own"
    entries = db.session.scalars(select(LogEntry).filter_by(game_id=loaded.game.id)).all()
    assert sum(len(entry.events) for entry in entries) == loaded.game.last_seq
    if not loaded.has_started:
        return
    record = rules.Record(
        loaded.scenario,
        len(loaded.players),
        moves=[entry.line for entry in mainline(loaded) if entry.line],
        secret=bytes.fromhex(loaded.game.secret),
        contributions={player.seat: player.contribution or "" for player in loaded.players},
        commitment=loaded.game.commitment,
        revision=loaded.state.revision,
    )
    assert rules.verify(record) == []
    state = record.start()
    for step in rules.replay(record):
        state = step.state
    assert rules.save_state(state) == rules.save_state(loaded.state)


def expect_each_submission_once(player):
    """Returns how many were refused, as an answer to a mail that a newer one had overtaken may be."""
    loaded = LoadedGame(find_game(player.game_id))
    seat = loaded.player_for(player.user_id).seat
    stored = {}  # the moves that follow each mark
    for entry in db.session.scalars(select(LogEntry).filter_by(game_id=player.game_id).order_by(LogEntry.seq)):
        if (mark := entry.events[0].get("words", "")).startswith(f"mark {player.user_id}x"):
            assert mark not in stored, f"{mark} ran twice"
            moves = stored[mark] = []
        elif entry.seat == seat and entry.channel in (Channel.API, Channel.MAIL):
            moves.append(entry.line.partition(": ")[2].partition(" =>")[0])

    refusals = select(OutgoingMail).filter_by(user_id=player.user_id, kind="refusal", status=DeliveryStatus.SENT)
    refused = {letter.in_reply_to for letter in db.session.scalars(refusals)}
    standing = [each for each in player.acknowledged if each.message_id not in refused]
    expected = {each.mark: moves_in(each.commands) for each in standing}
    in_part = {each.mark for each in player.acknowledged if each.message_id in refused}
    assert [item for item in stored.items() if item[0] not in in_part] == list(expected.items())

    fates = db.session.scalars(select(IncomingMail.fate).filter_by(user_id=player.user_id)).all()
    assert len(fates) == sum(each.message_id is not None for each in player.acknowledged)
    assert set(fates) <= {MailStatus.RAN, MailStatus.REFUSED}
    return len(refused)


def expect_current_prompt(player, inbox):
    """If the player is awaited, the first suggestion of their newest prompt would be accepted."""
    seat = LoadedGame(find_game(player.game_id)).player_for(player.user_id)
    if seat.deadline is None:
        return False
    prompt = prompts_in(inbox)[-1]
    key = find_key(key_in([prompt.reply_to]))
    assert key.decision == seat.clock.decision, f"{player.address} is awaited, but was last sent {prompt}"
    if isinstance(player, MailPlayer):  # by REST, one gets further in the same decision with no mail
        trial = Submission(prompt.ready_made[0], Channel.MAIL, preview=True, decision=key.decision)
        assert submit(player.game_id, player.user_id, trial).result.refusal is None
    return True


def expect_each_mail_once(copies, faults):
    """`faults` are the spans of time in which a mail may have gone out unrecorded. Returns how many did go twice."""
    letters = {message_id_of(letter.token): letter for letter in db.session.scalars(select(OutgoingMail))}
    assert {letter.status for letter in letters.values()} <= {DeliveryStatus.SENT, DeliveryStatus.DROPPED}
    assert (
        {name for name, letter in letters.items() if letter.status == DeliveryStatus.SENT}
        <= set(copies)
        <= set(letters)
    )
    asked = Counter(
        (letter.user_id, letter.data["decision"], letter.data["seq"])
        for letter in map(letters.get, copies)
        if letter.kind == "turn"
    )
    assert max(asked.values()) == 1, "one question went out under two Message-IDs"

    repeats = [pair for each in copies.values() for pair in itertools.pairwise(each)]
    for first, second in repeats:
        excused = any(
            began < min(first.at + RECORDING_SECONDS, second.at) and first.at < ended for began, ended in faults
        )
        assert excused, f"{first.mail} went out twice with no fault in between"
    return len(repeats)
