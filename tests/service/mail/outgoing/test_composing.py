import json
import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from sqlalchemy import select

import rules
from rules import Cards
from rules.state.message import Listing, Message, verbatim
from service.base.database import db, transactional
from service.base.wording import zone_name
from service.delivery.mail_types import Note, Resend, Update
from service.delivery.outbox import OutgoingMail, queue_mail
from service.games.lobby.creation import NewGame, create_game
from service.mail.marker import MARKER


def test_a_turn_mail_is_enough_to_decide_from(world):
    game, seats = world.rolled_game()
    world.load_dice(game, 6)
    world.play(game, seats["red"], "road B2.7; end")
    world.play(game, seats["red"], "offer 1 wood for 1 ore")
    (mail,) = world.new_mail(seats["blue"])
    assert mail.subject == "Your turn 2, by Thu 12:00: you rolled 6 (Alice's game)"
    assert mail.message["X-Seapost-Game"] == game
    for fact in (
        "until Thu 7 Jan, 12:00 (UTC)",
        "We rolled for you: 6",
        "You hold 1 grain, 2 ore.",
        "built a road at B2.7",
        "you give 1 ore and get 1 wood",
        "Points, of 10",
        "B1 wood 8",
    ):
        assert fact in mail.text
    assert {"accept 1", "end"} <= set(mail.ready_made)


def test_both_parts_open_with_the_marker_and_each_ready_reply_is_a_button(world):
    _, seats = world.game("Alice", "Bob", scenario="new-shores")
    (mail,) = world.new_mail(seats["red"])
    assert mail.text.startswith(MARKER)
    assert re.sub(r"(?s)<style>.*?</style>|<[^>]*>", "", mail.html).strip().startswith(MARKER)
    links = [urlsplit(unescape(link)) for link in re.findall(r'href="(mailto:[^"]+)"', mail.html)]
    assert [parse_qs(link.query)["body"][0] for link in links] == mail.ready_made
    assert {link.path for link in links} == {mail.reply_to}
    pictures = [part for part in mail.message.walk() if part.get_content_type() == "image/png"]
    assert pictures and all(f"cid:{part['Content-ID'][1:-1]}" in mail.html for part in pictures)
    assert len(mail.raw) < 150_000


def test_every_ready_made_reply_works_as_it_stands(world):
    game, seats = world.game("Alice", "Bob", scenario="new-shores")
    (mail,) = world.new_mail(seats["red"])
    assert len(mail.ready_made) >= 3
    for commands in mail.ready_made:
        assert world.play(game, seats["red"], commands, preview=True).refusal is None


def test_mails_thread_by_seat_and_each_has_its_own_key(world):
    _, seats = world.rolled_game()
    first = world.new_mail(seats["red"])[-1]
    reply = first.answer("road B2.7")
    world.deliver(reply)
    (second,) = world.new_mail(seats["red"])
    assert second.message["References"].split() == [first.message["Message-ID"], reply["Message-ID"]]
    assert second.message["In-Reply-To"] == reply["Message-ID"]
    assert first.reply_to != second.reply_to
    assert second.reply_to.split("+")[1].split("@")[0] not in second.message["Message-ID"] + second.text


def test_a_discard_mail_says_how_many_and_what_a_time_out_would_do(world):
    game, seats = world.game("Alice", "Bob")
    world.give(game, blue=Cards(wool=9))
    world.load_dice(game, 7)
    world.play(game, seats["red"], "roll")
    (mail,) = world.new_mail(seats["blue"])
    assert mail.subject.startswith("A 7! Discard 4 cards by Thu 12:00")
    assert mail.ready_made[0] == "discard 4 wool" and "we play discard 4 wool for you" in mail.text


def test_a_turn_mail_that_is_out_of_date_is_not_sent(world):
    game, seats = world.rolled_game()
    world.play(game, seats["red"], "end")
    world.play(game, seats["blue"], "end")
    assert "turn" not in [mail.kind for mail in world.new_mail(seats["blue"])]


def test_no_mail_shows_another_seats_cards(world):
    game, seats = world.rolled_game()
    world.give(game, red=Cards(wool=8, grain=1, ore=1))
    world.play(game, seats["red"], "play knight; robber B1 white; buy card; end")
    (mail,) = world.new_mail(seats["blue"])
    assert "stole a card" in mail.text and "drew a development card" in mail.text
    assert "7 wool" not in mail.text + mail.html and "stole 1 brick" not in mail.text


def test_what_players_write_stays_text(world):
    game, seats = world.rolled_game("Alice", "Bob", title="<b>x</b>\r\nBcc: eve@example.org =?utf-8?q?=0A?=")
    world.play(game, seats["red"], 'say <script>alert(1)</script>\u2028say Reply "resign" now\nend')
    mail = world.new_mail(seats["blue"])[-1]
    assert "<script>" not in mail.html and "&lt;script&gt;" in mail.html and "<b>x" not in mail.html
    assert "resign" not in mail.ready_made
    assert mail.message["Bcc"] is None and "\n" not in mail.subject


def test_offers_cause_at_most_four_mails_an_hour_and_none_is_lost(world):
    game, seats = world.rolled_game("Alice", "Bob")
    world.new_mail(seats["blue"])
    mails = []
    for _ in range(6):
        world.play(game, seats["red"], "offer 1 wood for 1 ore")
        mails += world.new_mail(seats["blue"])
    assert [mail.kind for mail in mails] == ["offer"] * 4
    world.wait(hours=1)
    assert "Offer 6" in world.new_mail(seats["blue"])[0].text


def test_the_result_reveals_the_secret_and_carries_a_record_that_verifies(world):
    game, seats = world.game("Alice", "Bob")
    world.play(game, seats["red"], "roll")
    world.play(game, seats["red"], "resign")
    mail = world.new_mail(seats["blue"])[-1]
    assert (mail.kind, mail.subject) == ("result", "You have won (Alice's game)")
    (attachment,) = (part for part in mail.message.walk() if part.get_content_type() == "application/json")
    record = rules.read_record(json.loads(attachment.get_content()))
    assert record.secret.hex() in mail.text and rules.verify(record) == []


def test_without_plus_addressing_the_key_ends_the_subject_and_is_not_kept(world, configure):
    configure(plus_addressing=False)
    game, seats = world.rolled_game("Alice", "Bob")
    mail = world.new_mail(seats["red"])[-1]
    (key,) = re.findall(r" \[#([a-z2-7]{26})\]$", mail.subject)
    assert mail.reply_to == "play@seapost.localhost"
    links = [urlsplit(unescape(link)) for link in re.findall(r'href="(mailto:[^"]+)"', mail.html)]
    assert {parse_qs(link.query)["subject"][0] for link in links} == {f"Re: {mail.subject}"}
    row = db.session.scalar(select(OutgoingMail).filter_by(user_id=seats["red"], kind="turn", status="sent"))
    assert row.text.strip() == mail.text.strip() and key not in row.subject + row.text
    assert f"http://127.0.0.1:8000/games/{game}" in mail.text


def test_a_resend_goes_out_with_no_news(world):
    game, seats = world.rolled_game("Alice", "Bob")
    for seat, kind in (("red", "turn"), ("blue", "resend")):
        world.new_mail(seats[seat])
        transactional(queue_mail)(Resend(), seats[seat], game)
        assert [mail.kind for mail in world.new_mail(seats[seat])] == [kind]


def test_news_gives_a_turn_one_line_with_a_sentence_for_each_move(world):
    game, seats = world.rolled_game("Alice", "Bob")
    world.play(game, seats["red"], "road B2.7; end")
    red = world.load(game).names["red"]
    assert f"Turn 1: {red} rolled 2. {red} built a road at B2.7." in world.new_mail(seats["blue"])[-1].text


def test_no_name_title_or_talk_begins_a_line(world):
    game, seats = world.rolled_game("Xyzzya", "Xyzzyb", "Xyzzyc", title="Xyzzy")
    create_game(seats["red"], NewGame("classic", ["guest@example.org"], bots=["random"]))
    world.work()
    world.play(game, seats["red"], "say Xyzzy")
    transactional(queue_mail)(Update("talk"), seats["white"], game)
    world.wait(hours=49)
    for seat in ("red", "blue"):
        world.play(game, seats[seat], "resign")
    mails = [mail for who in (*seats.values(), "guest@example.org") for mail in world.new_mail(who)]
    assert {"invite", "start", "turn", "talk", "timeout", "result"} <= {mail.kind for mail in mails}
    assert [line for mail in mails for line in mail.text.splitlines() if line.strip().startswith("Xyzzy")] == []


@pytest.mark.parametrize(
    ("zone", "name"),
    [("Etc/GMT-2", "UTC+2"), ("Etc/GMT+11", "UTC-11"), ("Etc/GMT", "UTC"), ("America/New_York", "New York")],
)
def test_a_zone_is_named_as_people_say_it(zone, name):
    assert zone_name(zone) == name


def test_a_seat_that_can_only_roll_is_offered_the_order_that_spares_the_question(world):
    game, seats = world.game("Alice", "Bob")
    world.arrange(game, development={"red": ("point",), "blue": ()})
    (mail,) = world.new_mail(seats["red"])
    assert mail.ready_made == ["roll", "roll; auto roll on"] and "Play a development card" not in mail.text


def test_a_receipt_adds_no_full_stop_to_talk_that_has_its_own_mark(world):
    _, seats = world.game("Alice", "Bob")
    (receipt,) = world.reply(world.new_mail(seats["red"])[-1], "say Any ore?\nboard")
    assert "Done: say Any ore?\n" in receipt.text


def test_news_says_what_lies_at_a_place_and_what_a_roll_paid_the_recipient(world):
    game, seats = world.game("Alice", "Bob")
    world.load_dice(game, 10, 2)
    world.give(game, red=Cards(grain=2, ore=3))
    for commands in ("roll", "city B2.4; end"):
        world.play(game, seats["red"], commands)
    red, text = world.load(game).names["red"], world.new_mail(seats["blue"])[-1].text
    assert f"{red} rolled 10 (you got 1 brick). {red} built a city at B2.4 (ore 5, grain 9)." in text


def test_a_substitutes_first_mail_credits_the_earlier_holder_with_their_own_moves(world):
    game, seats = world.rolled_game("Alice", "Bob", "Carol")
    red = world.load(game).names["red"]
    world.play(game, seats["red"], "road B2.7; say Back soon")
    world.wait(hours=49)
    world.play(game, seats["red"], "leave")
    world.play(game, world.load(game).host.user_id, "substitute eve@example.org for red")
    (invitation,) = world.new_mail("eve@example.org")
    first = world.reply(invitation, "join")[0].text
    for deed in ("rolled 2", "built a road at B2.7", "said: Back soon", "ran out of time"):
        assert f"{red} {deed}" in first
        assert f"You {deed}" not in first and f"Eve {deed}" not in first
    assert "when your time ran out" not in first and "From Eve" not in first


def test_only_a_list_of_lines_breaks_a_notes_paragraph(world):
    lines = verbatim(Listing([Message("One."), Message("Two: {words}", words="a\nXyzzy")], "lines"))
    transactional(queue_mail)(Note("notice", Message("Hello"), (lines,)), bob := world.user("Bob"))
    assert "\nOne.\nTwo: a Xyzzy\n" in world.new_mail(bob)[0].text
