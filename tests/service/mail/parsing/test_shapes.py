import pytest

from service.mail.parsing.message import parse_mail
from tests.mailkit import REPLIES, SHAPES, reply, turn_mail
from tests.mailkit.turn_mail import PLAYER, REPLY_ADDRESS
from tests.service.mail.parsing.mails import commands_of, typed_in

ORIGINAL = turn_mail()
LONG_LINE = (
    "roll; trade 4 wool for 1 ore; accept 6; move E5.3 to D6.7; settle D6.6; offer 1 wool for 1 ore to blue; end"
)
each_shape = pytest.mark.parametrize("shape", REPLIES, ids=lambda shape: shape.id)


@each_shape
@pytest.mark.parametrize(
    ("typed", "count"),
    [("roll", 1), ("roll\nroad C4.3\ntrade 4 wool for 1 ore\nplay knight\nend", 5), (LONG_LINE, 7), ("", 0)],
    ids=["one", "many", "long-line", "none"],
)
def test_a_reply_gives_exactly_the_typed_commands(shape, typed, count):
    found = commands_of(typed_in(reply(shape, ORIGINAL, typed)))
    assert found == commands_of(typed) and len(found) == count


@each_shape
def test_talk_keeps_its_punctuation(shape):
    talk = "say Well played, Bob: who's got ore (2 for 1)? Tell me; I'll pay!"
    found = commands_of(typed_in(reply(shape, ORIGINAL, f"roll\n{talk}")))
    habits = {"gmail-ios": f"{talk}.", "ime-full-width": "say " + _full_width(talk[4:])}
    assert found == ["roll", habits.get(shape.id, talk)]


def _full_width(text):
    return "".join(letter if letter == " " else chr(ord(letter) + 0xFEE0) for letter in text)


@each_shape
def test_a_reply_names_its_sender_and_the_key(shape):
    mail = parse_mail(reply(shape, ORIGINAL, "roll"))
    assert (mail.sender, mail.recipients) == (PLAYER, (REPLY_ADDRESS,))


@pytest.mark.parametrize("name", ["gmail-web", "outlook-desktop", "outlook-plain", "thunderbird-flowed", "yahoo-web"])
def test_a_reply_to_a_reply_runs_none_of_the_earlier_commands(name):
    earlier = turn_mail()
    earlier.clear_content()
    earlier.set_content(f"buy card\n\nOn 3/3/26 09:14, Seapost wrote:\n{ORIGINAL.get_body(('plain',)).get_content()}")
    assert commands_of(typed_in(reply(SHAPES[name], earlier, ""))) == []
