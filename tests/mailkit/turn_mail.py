"""A turn mail that needs no game behind it. Its buttons are labelled with bare commands, the worst case for a quote."""

from email import message_from_bytes, policy
from email.message import EmailMessage
from html import escape
from io import BytesIO
from urllib.parse import quote

from PIL import Image

from service.mail.marker import MARKER

PLAYER = "carol@example.org"
REPLY_ADDRESS = "play+k7q2m4x6a3b5c7d2e4f6g3h5j7@seapost.example"
MESSAGE_ID = "<turn-15.carol@seapost.example>"
SUBJECT = "Your turn 15, by Sat 09:30: you rolled 9 (Alice's game)"

ASK = [
    "Your turn, Carol (white), until Sat 16 Jan, 09:30 (London).",
    "We rolled for you: 9, which brings you 1 grain.",
    "You hold 2 wood, 3 brick, 2 grain.",
    "Bob's offer 6: you give 1 brick and get 1 wool.",
]
CHOICES = {
    "accept 6; move E5.3 to D6.7; settle D6.6; end": "for 3 points.",
    "road C4.3; end": "(c) to head for brick 9, wool 10, wood 8.",
    "accept 6": "to trade now and then decide.",
    "end": "to keep your cards and pass the dice to Dave.",
}
NEWS = [
    "Since your last turn: Dave rolled 8 (you got 1 wood). Alice rolled 5 (you got 2 brick) and built a city.",
    "Points, of 14: Alice (red) 3, Bob (blue) 2, you 2, Dave (orange) 2.",
    "Your own moves are welcome too; close them with the word end.",
]


def turn_mail() -> EmailMessage:
    mail = EmailMessage()
    mail["Return-Path"] = "<bounce+t15@seapost.example>"
    mail["From"] = "Seapost <play@seapost.example>"
    mail["To"] = f"Carol <{PLAYER}>"
    mail["Reply-To"] = REPLY_ADDRESS
    mail["Subject"] = SUBJECT
    mail["Message-ID"] = MESSAGE_ID
    mail["Auto-Submitted"] = "auto-generated"
    mail["X-Seapost-Kind"] = "turn"
    choices = [f'Reply "{command}" {why}' for command, why in CHOICES.items()]
    mail.set_content("\n".join([MARKER, "", *ASK, "", *choices, "", *NEWS]))
    mail.add_alternative(_html(), subtype="html")
    mail.get_body(("html",)).add_related(_picture(), "image", "png", cid="<board@seapost.example>")
    return message_from_bytes(mail.as_bytes(), policy=policy.default)


def _html() -> str:
    buttons = "".join(
        f'<tr><td><a href="mailto:{REPLY_ADDRESS}?subject=Turn%2015&amp;body={quote(command)}" '
        f'style="display:block;padding:12px;background:#146">{command}</a></td></tr><tr><td>{why}</td></tr>'
        for command, why in CHOICES.items()
    )
    ask, news = ("".join(f"<p>{escape(line)}</p>" for line in lines) for lines in (ASK, NEWS))
    return (
        "<!DOCTYPE html><html><head><style>p { margin: 0 }</style></head><body>"
        f'<div style="color:#777">{MARKER}</div>{ask}<img src="cid:board@seapost.example" alt="The board">'
        f"<table>{buttons}</table>{news}</body></html>"
    )


def _picture() -> bytes:
    png = BytesIO()
    Image.new("RGB", (90, 70), "steelblue").save(png, "PNG")
    return png.getvalue()
