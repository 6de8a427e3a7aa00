"""Strict commands put into plain English, for tests that play whole games."""

import re

SENTENCES = {
    r"join": "Yes please, count me in!",
    r"settle (\S+)": r"I'd like a settlement on \1.",
    r"city (\S+)": r"Let's upgrade \1 to a city.",
    r"(road|ship) (\S+)": r"I'll put a \1 on \2.",
    r"trade (.+) for (.+)": r"I'll give the bank \1 and take \2.",
    r"buy card": "I'll have a development card, please.",
    r"robber (\S+) (\w+)": r"Send the robber to \1 and steal from \2.",
    r"discard (.+)": r"I'll throw away \1.",
    r"gold (.+)": r"I'll take \1 for my gold.",
    r"play knight": "I'll use my knight.",
    r"roll": "Throw the dice for me.",
    r"end": "That's me done.",
}


def in_sentences(commands):
    """None if we have no words for one of them."""
    lines = []
    for command in commands.split("; "):
        found = (match.expand(words) for shape, words in SENTENCES.items() if (match := re.fullmatch(shape, command)))
        lines.append(next(found, None))
    return "\n".join(lines) if all(lines) else None


def moves_in(commands):
    """A ready-made reply without its standing orders, which leave no move in the log."""
    return [each for each in commands.split("; ") if each.split()[0] not in ("join", "post", "cancel")]
