"""What must be true of the database, and of the mail that went out, once all has settled."""

import itertools
from collections import Counter

from sqlalchemy import select

import rules
from service.accounts.reply_keys import find_key, key_in
from service.base.database import db
from service.base.outbox import Delivery, Letter
from service.base.runtime import now
from service.games.history import standing_entries
from service.games.match import Match, find_game
from service.games.models import Channel, Entry, Game, Status
from service.games.submit import Submission, submit
from service.inbox.models import Arrival, Fate
from service.letters.envelope import message_id_of
from tests.journeys.faults.players import MailPlayer

RECORDING_SECONDS = 3  # the most that a busy machine takes between handing a mail over and noting that


def has_settled():
    work = [
        select(Arrival.id).filter_by(fate=Fate.UNREAD),
        select(Game.id).where(Game.due_at <= now()),
        select(Letter.id).filter_by(status=Delivery.QUEUED),
    ]
    db.session.rollback()
    return not db.session.scalar(select(work[0].exists() | work[1].exists() | work[2].exists()))


def expect_log_replays_to_snapshot(match):
    assert match.game.status != Status.PAUSED, "a fault was taken for the game's own"
    entries = db.session.scalars(select(Entry).filter_by(game_id=match.game.id)).all()
    assert sum(len(entry.events) for entry in entries) == match.game.last_seq
    if not match.has_started:
        return
    record = rules.Record(
        match.scenario,
        len(match.players),
        moves=[entry.line for entry in standing_entries(match) if entry.line],
        secret=bytes.fromhex(match.game.secret),
        contributions={player.seat: player.contribution or "" for player in match.players},
        commitment=match.game.commitment,
    )
    assert rules.verify(record) == []
    state = record.start()
    for step in rules.replay(record):
        state = step.state
    assert rules.save_state(state) == rules.save_state(match.state)


def expect_each_submission_once(player):
    """Returns how many were refused, as an answer to a mail that a newer one had overtaken may be."""
    match = Match(find_game(player.game_id))
    seat = match.player_for(player.user_id).seat
    stored = {}  # the moves that follow each mark
    for entry in db.session.scalars(select(Entry).filter_by(game_id=player.game_id).order_by(Entry.seq)):
        if (mark := entry.events[0].get("words", "")).startswith(f"mark {player.user_id}x"):
            assert mark not in stored, f"{mark} ran twice"
            moves = stored[mark] = []
        elif entry.seat == seat and entry.channel in (Channel.API, Channel.MAIL):
            moves.append(entry.line.partition(": ")[2].partition(" =>")[0])

    refusals = select(Letter).filter_by(user_id=player.user_id, kind="refusal", status=Delivery.SENT)
    refused = {letter.data["in_reply_to"] for letter in db.session.scalars(refusals)}
    standing = [each for each in player.acknowledged if each.message_id not in refused]
    expected = {each.mark: [] if each.commands == "join" else each.commands.split("; ") for each in standing}
    in_part = {each.mark for each in player.acknowledged if each.message_id in refused}
    assert [item for item in stored.items() if item[0] not in in_part] == list(expected.items())

    fates = db.session.scalars(select(Arrival.fate).filter_by(user_id=player.user_id)).all()
    assert len(fates) == sum(each.message_id is not None for each in player.acknowledged)
    assert set(fates) <= {Fate.RAN, Fate.REFUSED}
    return len(refused)


def expect_current_prompt(player, inbox):
    """If the player is awaited, the first suggestion of their newest prompt would be accepted."""
    seat = Match(find_game(player.game_id)).player_for(player.user_id)
    if seat.deadline is None:
        return False
    prompt = [mail for mail in inbox if mail.ready_made][-1]
    key = find_key(key_in([prompt.reply_to]))
    assert key.decision == seat.clock.decision, f"{player.address} is awaited, but was last sent {prompt}"
    if isinstance(player, MailPlayer):  # by REST, one gets further in the same decision with no mail
        trial = Submission(prompt.ready_made[0], Channel.MAIL, preview=True, decision=key.decision)
        assert submit(player.game_id, player.user_id, trial).result.refusal is None
    return True


def expect_each_mail_once(copies, faults):
    """`faults` are the spans of time in which a mail may have gone out unrecorded. Returns how many did go twice."""
    letters = {message_id_of(letter.token): letter for letter in db.session.scalars(select(Letter))}
    assert {letter.status for letter in letters.values()} <= {Delivery.SENT, Delivery.DROPPED}
    assert {name for name, letter in letters.items() if letter.status == Delivery.SENT} <= set(copies) <= set(letters)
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
