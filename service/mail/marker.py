"""The first line of every mail that can be answered. In a reply, it shows where our own words begin."""

from rules.state.message import Message, Wording

# Old mail can be answered at any time, so no line ever leaves this list.
MARKERS = (
    "Write your commands above this line.",
    "Své příkazy piš nad tento řádek.",
    "Schreib deine Befehle über diese Zeile.",
)
MARKER = MARKERS[0]

# Translators: use exactly the line that service/mail/marker.py lists for your language.
MARKER_MESSAGE = Message("Write your commands above this line.")


def marker_in(wording: Wording) -> str:
    """Never a line that we would not know again."""
    line = wording.text(MARKER_MESSAGE)
    return line if line in MARKERS else MARKER
