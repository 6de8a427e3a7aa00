"""Revision 0002, on a backup that the first release made. `freeze_release_1.py` shows what is in it."""

import logging
import re
from datetime import datetime
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

import rules
from migrations.batches import batches, reflect
from service.accounts.models import User
from service.base.database import db
from service.base.errors import NotFound
from service.base.wording import wording_in
from service.delivery.mail_types import MAIL_TYPES
from service.delivery.mailbox import MailboxMail
from service.delivery.outbox import OutgoingMail
from service.games.history.records import record_of
from service.games.history.tenures import tenures_of
from service.games.lobby import creation
from service.games.models import Player, SeatResult
from service.moderation import rewind, sanctions, seats
from service.moderation.mail import retry_outgoing
from service.ops.backup.archive import batches_in
from service.ops.backup.restoring import restore_database
from service.ops.backup.rows import tables_in, write_rows
from service.ops.schema import changing_tables, migrate, upgrade
from service.profile import deletion
from tests.frozen.samples import FROZEN, read
from tests.frozen.seat_changes import SeatChanges
from tests.installations import opened
from tests.service.languages.pseudo import latin_lines, speak_pseudo
from tests.world import Mail, World

BACKUP = FROZEN / "format-1/eventful/backup.gz"
NOTES = read(FROZEN / "format-1/eventful/notes.json.gz")
GAMES = NOTES["games"]
KEY = {"SEAPOST_SECRET_KEY": "the key of a sample, which guards nothing"}


@pytest.fixture
def upgraded(elsewhere):
    with opened(elsewhere | KEY) as app:
        restore_database(BACKUP)
        world = World(app)
        world.now = datetime.fromisoformat(NOTES["now"])
        yield world


def old_mail(name):
    return Mail(NOTES[name].encode())


def words_of_subject(headers):
    """The release joined a subject's sentences with other punctuation."""
    return headers | {"Subject": re.findall(r"\w+", headers["Subject"].lower())}


def history_of(game_id):
    """With each player's place in the order of invitation, since ids differ."""
    players = db.session.scalars(sa.select(Player).filter_by(game_id=game_id).order_by(Player.id)).all()
    order = [player.id for player in players]
    results = db.session.scalars(sa.select(SeatResult).filter_by(game_id=game_id).order_by(SeatResult.seat))
    return {
        "players": [(each.name, each.standing, each.left_by, each.invited_by_moderator) for each in players],
        "tenures": [
            (row.seat, row.first_seq, order.index(row.player_id), row.bot, row.left_by, row.began_at, row.ended_at)
            for row in tenures_of(game_id)
        ],
        "results": [(row.seat, order.index(row.player_id), row.place, row.points, row.ending) for row in results],
    }


def test_the_history_is_what_the_same_play_gives_today(world, elsewhere, monkeypatch):
    monkeypatch.setattr(rules.BOTS["strong"], "posts", lambda *_: [])  # the release's bots posted nothing
    world.now = datetime.fromisoformat(NOTES["began"])
    modules = (creation, rewind, sanctions, seats, deletion)
    acts = SimpleNamespace(**{name: act for module in modules for name, act in vars(module).items()}, load=world.load)
    today = {case: history_of(game) for case, game in SeatChanges(world, acts).play_all().items()}

    with opened(elsewhere):
        restore_database(BACKUP)
        migrated = {case: history_of(game) for case, game in GAMES.items()}

    for case, history in today.items():
        assert migrated[case] == history, case
    endings = {result[-1] for history in migrated.values() for result in history["results"]}
    assert endings == {"played", "resigned", "left", "timed_out", "removed", "abandoned"}


def test_queued_mail_goes_out_as_the_release_would_have_sent_it(upgraded):
    upgraded.work()

    sent = [Mail(raw).message for raw in db.session.scalars(sa.select(MailboxMail.raw).order_by(MailboxMail.id))]
    for mail, expected in zip(sent, NOTES["sent"], strict=True):
        headers = {name: mail[name] and str(mail[name]) for name in expected}
        assert words_of_subject(headers) == words_of_subject(expected)
    assert "Still your turn 1. Done. (Quinn's game)" in [mail["Subject"] for mail in sent]


def test_every_mail_that_is_not_pruned_has_a_body(upgraded):
    mails = db.session.scalars(sa.select(OutgoingMail)).all()
    whole = [mail for mail in mails if mail.status != "sent" or mail.text is not None]
    pruned = [mail for mail in mails if mail not in whole]

    assert all(mail.body.kind == mail.kind for mail in whole)
    assert {mail.type for mail in whole if mail.status == "queued"} == set(MAIL_TYPES)
    assert {"prompt", "receipt", "note"} <= {mail.type for mail in pruned if mail.data == {}}
    assert [mail.to_address for mail in pruned if mail.to_address] == ["olga@example.net"]


def test_a_mail_that_had_failed_can_be_tried_again(upgraded):
    retry_outgoing(upgraded.user("Mod"), NOTES["failed"], "The address works now.")

    assert any("It is a sample." in mail.text for mail in upgraded.new_mail("kim@example.org"))


def test_an_old_mail_is_answered_but_nothing_runs_twice(upgraded):
    upgraded.reply(old_mail("prompt"), "say Once\nsay Only once")
    repeat = upgraded.app.test_client().post(**NOTES["request"])
    upgraded.reply(old_mail("prompt"), "end")

    talk = [logged.event.words for logged in upgraded.log(NOTES["playing"]) if logged.event.type == "said"]
    assert talk == ["Once", "Only once", "By REST"] and repeat.headers["Idempotency-Replayed"] == "true"
    assert upgraded.load(NOTES["playing"]).state.active == "blue"


@pytest.mark.parametrize(
    ("name", "typed"), [("question", "yes"), ("done", "name Willa\nquiet off"), ("done", "name Winnie")]
)
def test_account_commands_do_not_run_twice(upgraded, name, typed):
    [answer] = upgraded.reply(old_mail(name), typed)

    assert answer.subject.startswith("Already done")
    assert db.session.scalar(sa.select(User.name).filter_by(email="wanda@example.org")) == "Winnie"


def test_only_the_right_address_can_join_after_a_readdress(upgraded):
    wrong = db.session.scalar(sa.select(User.id).filter_by(email="hal@exmaple.org"))

    with pytest.raises(NotFound):
        upgraded.play(GAMES["readdressed"], wrong, "join")
    for name in ("Hope", "Hal"):
        assert upgraded.play(GAMES["readdressed"], upgraded.user(name), "join").refusal is None


def test_records_verify_and_a_substitute_plays_on(upgraded):
    for case in ("times_out", "substitute_for_a_bot", "deleted_accounts", "resignations", "moderated"):
        assert rules.verify(record_of(upgraded.load(GAMES[case]))) == [], case

    sven = db.session.scalar(sa.select(User.id).filter_by(email="sven@example.org"))
    upgraded.play(GAMES["two_substitutes"], sven, "resign")
    assert {result[-1] for result in history_of(GAMES["two_substitutes"])["results"]} == {"played", "resigned"}


def test_a_damaged_game_is_reported_and_holds_up_no_other(elsewhere, caplog):
    broken_state, broken_log = GAMES["resignations"], GAMES["everyone_leaves"]
    with opened(elsewhere):
        with changing_tables() as connection:
            upgrade(connection, "0001")
            tables = tables_in(connection, "0001")
            for table in reversed(tables.sorted_tables):
                if connection.execute(table.select().limit(1)).first():
                    connection.execute(table.delete())
            write_rows(connection, tables, batches_in(BACKUP))
            games, entries = tables.tables["games"], tables.tables["log_entries"]
            connection.execute(games.update().filter_by(id=broken_state).values(snapshot=b"damaged"))
            connection.execute(entries.delete().filter_by(game_id=broken_log))

        migrate()

        errors = [record.getMessage().split()[1] for record in caplog.records if record.levelno == logging.ERROR]
        assert sorted(errors) == sorted([broken_state, broken_log])
        assert history_of(broken_state)["tenures"] and history_of(broken_log)["results"]
        assert history_of(GAMES["moderated"])["results"]


def test_batches_hold_each_row_once(upgraded):
    connection = db.session.connection()
    entries = reflect(connection, "log_entries")
    query = sa.select(entries.c.game_id, entries.c.seq)

    found = list(batches(connection, entries, query, size=7))

    assert max(map(len, found)) == 7
    assert sorted(row for rows in found for row in rows) == sorted(connection.execute(query))


def test_a_stored_game_reads_in_another_language(upgraded):
    speak_pseudo(upgraded.app)
    game_id = GAMES["resignations"]
    loaded = upgraded.load(game_id)
    wording = wording_in("cs", names=loaded.names)
    log = [wording.text(logged.sentence) for logged in upgraded.log(game_id) if not logged.is_talk]
    assert log and latin_lines("\n".join([*log, wording.text(loaded.game.title)]), loaded.names.values()) == set()
