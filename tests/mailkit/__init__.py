"""The shapes that mail programs give a reply, and the mail that robots send, ready to wrap round a mail of ours.

    raw = reply(SHAPES["gmail-web"], original, "roll\\nroad D4.1")
    raw = robot(SHAPES["dsn-unknown-user"], original)
    smtp.sendmail(*envelope(raw), raw)

`original` is a mail that Seapost sent, parsed with `email.policy.default`, or `turn_mail()`. Give it a `Return-Path`
header with its envelope sender, or bounces go to its `From`. Shapes add habits (capitals, curly quotes) to the typing.

The shapes follow the structure of public samples or general knowledge of each program; none is a capture. The robots'
classes are model-labelled. `smime-opaque.eml` is a whole mail, signed with a throwaway key.

In a template, `{{typed}}` is the reply, `{{text}}` and `{{html}}` are the original's parts, and `{{shown}}` is its HTML
as text, which is what most programs quote. `kit._values` lists the rest. `{{text|wrap:72|each:> %}}` applies
`kit.FILTERS` line by line. `like` starts from an earlier shape, and `words` defines further placeholders.
"""

from tests.mailkit.kit import Shape, envelope, load, reply, robot
from tests.mailkit.turn_mail import turn_mail

SHAPES = {shape.id: shape for shape in load()}
REPLIES = [shape for shape in SHAPES.values() if shape.kind == "reply"]
ROBOTS = [shape for shape in SHAPES.values() if shape.kind == "robot"]

__all__ = ["REPLIES", "ROBOTS", "SHAPES", "Shape", "envelope", "load", "reply", "robot", "turn_mail"]
