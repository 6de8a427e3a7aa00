import base64

import pytest

from service.mail.marker import MARKER
from tests.service.mail.parsing.mails import commands_of, mail_of, typed_in

HEADERS = "From: Seapost <play@seapost.example>\nSent: 3 March 2026 09:14\nSubject: Your turn"
WROTE = "On 3 Mar 2026, at 09:14, Seapost <play@seapost.example> wrote:"
BUTTON = "mailto:play+key@seapost.example?subject=Turn&body=end"


def commands_in(body, content_type="text/plain; charset=utf-8"):
    return commands_of(typed_in(mail_of(body, content_type)))


@pytest.mark.parametrize(
    "quote",
    [
        "Write your\ncommands above\nthis line.\nend",
        "*WRITE\u00a0YOUR COMMANDS* above this line\nend",
        "Write&nbsp;your&nbsp;commands&nbsp;above&nbsp;this&nbsp;line.\nend",
        f"Subject: x {MARKER} Your turn\nend",
        f"> {MARKER[:20]}\n{MARKER[20:]}\n> end",
        "  > end",
        "＞ end",
        "&gt; end",
        "| end",
        "» end",
        "Seapost> end",
        f"{HEADERS}\n\nend",
        "*From:* Seapost\n*Sent:* Tuesday\n*To:* Carol\n*Subject:* Your turn\n\nend",
        "-----Original Message-----\nend",
        "Begin forwarded message:\n\nend",
        f"{WROTE}\n\nend",
        f"{WROTE}\nbuy card\n> {MARKER}",
        f"end<{BUTTON}>",
        f"[end]({BUTTON})",
        f"end\n<{BUTTON}>",
        'Reply "accept 6; move E5.3 to D6.7;\nsettle D6.6; end" for 3 points.',
        "> When you have built all that you want to, close your turn with the word\nend.\n>",
    ],
)
def test_quoted_text_is_never_run(quote):
    assert commands_in(f"roll\n\n{quote}") == ["roll"]


@pytest.mark.parametrize(
    "quote",
    [
        f'<a href="{BUTTON}"><b>end</b></a>',
        f'<a style="{"color:red;" * 300}" href="{BUTTON}">end</a>',
        "<blockquote><blockquote>x</blockquote>end</blockquote>",
        "<blockquote>end",
        '<div class="yahoo_quoted"><div>x</div><div>end</div></div>',
        '<div style="display: none">end</div>',
        "<s>end</s>",
        "<!-- <p>end</p> -->",
        "<style>\nend\n</style>",
        '<img alt="a > b<br>end">',
        "<p>Write <b>your</b> com<wbr>mands above this&nbsp;line.</p><p>end</p>",
        "<div>&gt; end</div>",
    ],
)
def test_quoted_or_unseen_html_is_never_run(quote):
    assert commands_in(f"<div>roll</div>{quote}", "text/html") == ["roll"]


@pytest.mark.parametrize(
    "body",
    [
        "Thanks\nroll\nend",
        "Thanks!\nHere is my turn.\nroll\nend",
        "roll\nThanks\nend",
        "Best wishes for the new year!\nroll\nend",
        "Regards from Rome,\nroll\nend",
        "roll\nThanks, Bob!\nThat was kind of you.\nend",
        "roll\n-----\nend",
        "----- my turn -----\nroll\nend",
        "»roll«\n»end«",
        f"{WROTE}\n\nroll\nend",
        f"{WROTE}\n> Your turn.\nroll\n> Bob's offer 6\nend",
        f"roll\n-- \nCarol\n\n{WROTE}\n> Your turn.\n\nend",
        f"{HEADERS}\n\n> {MARKER}\n\nroll\nend",
        f"roll\nend {MARKER}\nbuy card",
        "My train is on 2026-03-03 at 09:14, so in haste:\nroll\nend",
        "Note: sorry, I was away\nPlan: win by 18:00\nroll\nend",
        "roll\n\nTel: 555 0100\nMail: carol@example.org\n\n> Your turn.\n\nend",
        "roll\rend",
    ],
)
def test_nothing_hides_a_typed_command(body):
    assert commands_in(body) == ["roll", "end"]


@pytest.mark.parametrize(
    "body",
    [
        f"On 3 Mar 2026, at 10:02, Carol <carol@example.org> wrote:\nend\n\n> {MARKER}",
        f"From: carol@example.org\nSent: 3 March 2026 10:02\nTo: play@seapost.example\n\nend\n{MARKER}",
        f"{WROTE}\nend\nto keep your cards and pass the dice to Dave.",
        f"{HEADERS} 15 in the game that Alice began, and a 7 was rolled, so\ndiscard 4 wool\n\n{MARKER}",
    ],
)
def test_an_unmarked_quote_is_not_run_for_want_of_anything_above_it(body):
    assert commands_in(body) == []


def test_thanks_said_to_the_table_is_no_sign_off():
    assert commands_in("roll\nsay thanks\nOh, and\nend") == ["roll", "say thanks", "end"]


def test_a_mistyped_command_after_thanks_is_left_for_the_parser_to_refuse():
    assert typed_in(mail_of("roll\nThanks\nsetle D6.6")) == "roll\nThanks\nsetle D6.6"


@pytest.mark.parametrize(
    "closing", ["-- ", "--", "Kind regards,", "Cheers, Carol", "Viele Grüße", "Sent from my phone"]
)
def test_a_signature_is_dropped(closing):
    assert typed_in(mail_of(f"roll\n{closing}\nCarol Example\nCity Hall, B4\nEnd")) == "roll"


def test_commands_typed_inside_the_signature_block_are_read():
    assert commands_in('<div id="AppleMailSignature">Hi,<br>roll<br>end</div>', "text/html") == ["roll", "end"]


@pytest.mark.parametrize("width", [68, 70, 72, 74, 76, 78])
@pytest.mark.parametrize("padding", range(0, 30, 2))
def test_a_line_of_commands_is_whole_wherever_it_was_broken(width, padding):
    line = (
        f"roll;{' ' * padding} accept 6; move E5.3 to D6.7; offer 1 wool for 1 ore to blue; buy card; play knight; end"
    )
    cut = line.rindex(" ", 0, width + 1)
    assert commands_in(f"{line[:cut]}\n{line[cut + 1 :]}\nCarol") == commands_of(line)


def test_wrapped_talk_is_whole_and_its_last_word_is_no_command():
    above = "say I warn you all that I mean to hold the longest road until the bitter"
    assert commands_in(f"{above}\nend.") == [f"{above} end."]
    assert commands_in(f"{above}\nend") == [above, "end"]


@pytest.mark.parametrize(
    ("body", "parameters"),
    [("settle \nD6.6\n", "format=flowed"), ("set \ntle D6.6\n", 'format="Flowed"; DelSp=Yes')],
)
def test_flowed_text_is_unwrapped(body, parameters):
    assert commands_in(body, f"text/plain; {parameters}") == ["settle D6.6"]


@pytest.mark.parametrize(
    ("text", "written_in", "label"),
    [
        ("say Grüße", "utf-8", "iso-8859-1"),
        ("say Grüße", "cp1252", "utf-8"),
        ("say Grüße", "utf-16", "utf-8"),
        ("say Grüße", "utf-16-le", "utf-16le"),
        ("say Grüße", "utf-8", "utf-16"),
        ("say Grüße", "utf-7", "utf-7"),
        ("say “hi”", "cp1252", "iso-8859-1"),
        ("say Příliš", "cp1250", "windows-1250"),
        ("say שלום", "iso-8859-8", "iso-8859-8-i"),
        ("say สวัสดี", "cp874", "windows-874"),
        ("say สวัสดี", "tis-620", "tis-620"),
        ("say 喆好", "gb18030", "gb2312"),
        ("say こんにちは", "cp932", "x-sjis"),
        ("say hi-there", "ascii", "punycode"),
    ],
)
def test_any_charset_is_read_whatever_its_label(text, written_in, label):
    assert typed_in(mail_of(text.encode(written_in), f"text/plain; charset={label}")) == text


@pytest.mark.parametrize(
    "damaged", [b"cm9sbAplbmQ", b"cm9s bAp\r\nlbmQ=\r\n-- \r\nA list's footer", base64.b64encode(b"roll\n") + b"\nZW5k"]
)
def test_damaged_base64_is_read(damaged):
    assert typed_in(b"Content-Transfer-Encoding: BASE64\r\n\r\n" + damaged) == "roll\nend"


def test_a_space_typed_after_a_command_does_not_make_it_flow_into_the_next():
    assert commands_in("roll \nsay hi \nend", "text/plain; format=flowed") == ["roll", "say hi", "end"]


def test_the_text_is_read_when_the_html_is_empty():
    body = "--b\nContent-Type: text/plain\n\nroll\n--b\nContent-Type: text/html\n\n<p></p>\n"
    assert commands_in(body, "multipart/alternative; boundary=b") == ["roll"]


@pytest.mark.parametrize("header", ["Content-Disposition: attachment", "Content-Type: message/rfc822\n"])
def test_a_mail_of_nothing_but_an_attachment_has_no_text(header):
    assert typed_in(mail_of(f"--b\n{header}\n\nroll\n--b--\n", "multipart/mixed; boundary=b")) == ""


def test_a_command_is_read_below_a_quote_that_holds_a_large_picture():
    body = f'<blockquote><img src="data:image/png;base64,{"A" * 2_000_000}"></blockquote>roll'
    assert commands_in(body, "text/html") == ["roll"]
