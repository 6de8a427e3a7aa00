"""A small Seapost that has been lived in, for the frozen database and for the tests of backups."""

from email import policy

from sqlalchemy import select

import rules
from service.accounts.api_tokens import caller_with
from service.base.database import db
from service.delivery.mailbox import MailboxMail
from service.games.history.records import record_of
from service.games.lobby.creation import NewGame, create_game
from service.mail.incoming.receive import store_mail
from service.opponents.leagues.creation import NewLeague, create_league
from service.opponents.leagues.lobby import join_league
from service.opponents.seeks.seeking import NewSeek, make_seek
from service.scenarios.uploads import upload_scenario
from tests.service.api.client import Seat
from tests.service.games.review.games import reviewed
from tests.world import COVE, Mail


def populate(world):
    """Returns what a test needs to know to play on."""
    upload_scenario(world.user("Cleo"), rules.read_scenario(COVE), "public")

    finished, seats = world.game("Dora", "Emil", scenario="classic", rated=True)
    world.play(finished, seats["red"], "resign")

    create_game(world.user("Finn"), NewGame("new-shores", ["gus@example.org"], bots=["strong"]))

    make_seek(world.user("Finn"), NewSeek("oceans", bots_after_days=3))
    league = create_league(world.user("Dora"), NewLeague("Cup", ["emil@example.org", "cleo@example.org"], games_each=1))
    for name in ("Emil", "Cleo"):
        join_league(league.id, world.user(name))
    reviewed(world, finished, world.user("Dora"))

    playing, seats = world.rolled_game("Alice", "Bob")
    world.play(playing, seats["blue"], "auto discard on\nplan city D1.8\npost 1 ore for 1 wood")
    world.play(playing, seats["red"], 'say Grüße, "all" 🐑\\\noffer 1 wool for 1 grain')
    prompt = [mail for mail in world.new_mail(seats["red"]) if mail.ready_made][-1]
    token = world.token(seats["blue"])
    assert caller_with(token)

    # Work that is left waiting: a reply that is not read yet.
    unread = prompt.answer("say Left unread")
    store_mail(unread.as_bytes(), prompt.to, prompt.reply_to, way_in="smtp")

    # The pictures would make the samples ten times as large.
    for mail in db.session.scalars(select(MailboxMail)):
        mail.raw = mail.raw.partition(b"\r\n\r\n")[0] + b"\r\n\r\n"
    db.session.commit()
    for part in prompt.message.walk():
        if part.get_content_maintype() == "image":
            part.set_payload("")
    return {
        "finished": finished,
        "playing": playing,
        "red's prompt": prompt.message.as_string(policy=policy.SMTP.clone(max_line_length=998)),
        "blue's token": token,
    }


def expect_play_goes_on(world, notes):
    """The unread reply is read, an old mail is answered, an old token moves, and new rows get new ids."""
    assert rules.verify(record_of(world.load(notes["finished"]))) == []

    world.deliver(Mail(notes["red's prompt"].encode()).answer("end"))
    blue = Seat(world.app, notes["blue's token"], notes["playing"])
    game = blue.game()
    assert game["position"]["active"] == "blue"
    assert any(order["command"].startswith("plan city") for order in game["orders"])
    logged = " ".join(event["text"] for event in blue.events())
    assert 'Grüße, "all" 🐑\\' in logged and "Left unread" in logged
    assert blue.play("end").status_code == 200

    new_game, seats = world.game("Hana", "Ivo")
    assert [mail.message["X-Seapost-Game"] for mail in world.new_mail(seats["red"])][-1] == new_game
