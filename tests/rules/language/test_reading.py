import random
from contextlib import suppress

import pytest

import rules
from rules.engine.rulebook import all_forms
from rules.frame.forms import Form
from rules.language.grammar import Grammar
from rules.language.json_actions import action_from_json
from rules.language.reading import read_commands
from rules.language.slots import Context
from rules.state.message import Message

PATTERNS = [
    *("say {text}", "join", "yes", "no", "help", "board", "undo", "leave", "back", "stop", "orders"),
    *("auto roll {switch:on|off}", "auto discard {switch:on|off}", "cancel {order:number}", "end when answered"),
]
GRAMMAR = Grammar([*all_forms(), *(Form(pattern, pattern, Message(""), pattern) for pattern in PATTERNS)])
BOARD = rules.read_scenario(rules.shipped_scenarios()["new-shores"]).drawn
CONTEXT = Context(BOARD, {"red": "Marta Nováková", "blue": "Rob", "white": "Will"})

SPELLINGS = {
    "roll": [
        "Roll.",
        "ROLL!",
        "roll the dice",
        "- roll",
        "1. roll",
        "“roll”",
        "«\u00a0roll\u00a0»",
        "*roll*",
        "ｒｏｌｌ",
    ],
    "end": ["End. ", "end my turn", "end turn please", "I'll end", "OK, end", "\ufeffend\u200e", "·\u00a0\u00a0 End"],
    "road C5.7": [
        *("build a road at d4 1", "road D4-1", "Road d4,1", "road d 4.1", "a road on D4.1", "buy a road at D4.1"),
        *("I'd like to build a road at D4.1, thank you", "road\u200b\u00a0D4.1", "road: D4.1", "2) Road D4.1."),
    ],
    "settle C4.4": ["settle D4.12", "build a settlement at d4.12", "settle 9-10", "Settle 10/9", "settle at C5.8"],
    "city C4.4": ["city D4.12", "upgrade D4.12 to a city", "upgrade my settlement at D4.12"],
    "move B6.3 to C6.3": ["move B6.3 to C6.3", "move my ship from b6.3 to c6.3", "move B6.3 -> C6.3"],
    "robber C3 blue": ["robber c3 Rob", "move the robber to C3 and steal from Rob", "robber C3, rob blue"],
    "robber C3 red": ["robber C3 Marta", "robber C3 marta nováková"],
    "robber C3 white": ["robber C3 Will"],
    "pirate E7": ["Pirate e7.", "move the pirate to E7"],
    "discard 2 wool 1 ore": ["discard 2 sheep and 1 stone", "discard two wool, one ore", "discard wool ore wool"],
    "gold 1 grain": ["gold wheat", "take 1 wheat for gold"],
    "buy card": ["buy a card", "buy a development card", "Buy dev card", "buy 1 card"],
    "play knight": ["play a knight", "Play my knight card"],
    "play roads": ["play road building"],
    "play plenty 1 wood 1 brick": ["play year of plenty: lumber and clay", "plenty 1 wood 1 brick"],
    "play monopoly ore": ["play monopoly on stone"],
    "trade 4 wool for 1 ore": [
        "trade 4 sheep for an ore",
        "trade 4 wool -> 1 ore",
        "trade 4x wool for ore with the bank",
    ],
    "offer 1 wool for 1 ore to blue": ["offer Rob a sheep for an ore", "offer 1 wool to blue for 1 ore"],
    "accept 3": ["accept #3", "I accept offer 3"],
    "auto roll on": ["Auto roll on.", "auto-roll on"],
    "yes": ["Yes please!"],
    "no": ["No, thank you."],
    "roll; road C5.7; end": ["roll;road D4.1;end;", "roll\r\n\r\nroad D4.1\rend", "roll, then road D4.1 and end"],
    "end; say Back; on  Monday.": ["end; Say: Back; on  Monday."],
}

NEAR_MISSES = {
    "setle D4.12": "Did you mean `settle C4.4`?",
    "settle D412": "`settle D4.12`",
    "endturn": "`end`",
    "D4-1 road": "`road C5.7`",
    "buy": "like `buy card`.",
    "buy 2 cards": "`buy card`",
    "play monopoly": "like `play monopoly ore`.",
    "Setle d4 12": "`settle C4.4`",
    "setle 9-10": "`settle C4.4`",
    "sttl D4.12": "`settle D4.12`",
    "rol": "`roll`",
    "Rol.": "`roll`",
    "edn": "`end`",
    "roll?": "`roll`",
    "raod D4.1": "`road C5.7`",
    "buy crad": "`buy card`",
    "play knigt": "`play knight`",
    "paly knight": "`play knight`",
    "discard 2 shep": "`discard 2 wool`",
    "dicsard 2 wool": "`discard 2 wool`",
    "robber C3 bleu": "`robber C3 blue`",
    "acept 3": "`accept 3`",
    "trade 4 wool": "`trade 4 wool for 1 ore`",
    "discard -1 wool": "`discard 2 wool 1 ore`",
    "discard 4 cards": "`discard 2 wool 1 ore`",
    "build a road": "`road D4.1`",
    "accept": "`accept 3`",
    "move B6.3": "`move D4.3 to D5.5`",
    "road D4.1 and D4.3": "`road C5.7`",
    "Hi Bob, trade 4 wool for 1 ore": "`trade 4 wool for 1 ore`",
    "buy card if I can": "`buy card`",
    "Could you lay me a little road over at D4.1 there": "`road D4.1`",
    "auto roll maybe": "auto roll",
    "say": "say",
    "settle D4.1": "a corner is needed",
    "settle Z9.12": "not on this map",
    "settle 2-3-12": "No corner",
    "D4.12": "cannot be read",
    "2 wool 1 ore": "cannot be read",
    "roll; whatever; end": "whatever",
    "Hello there; buy card": "Hello there",
}

PROSE = [
    *("Trade with care", "Buy 1 get 1 free", "Offer valid for 30 days", "4 Wood Street", "Take care", "Settle down"),
    *("Hi all,", "Done!", "Pass", "I'll pass", "Back on Monday!", "Back at 5", "Back at you", "No problem!", "No. 10"),
    *("The end", "On a roll!", "Let's roll!", "On the road", "On board", "Buy now", "Plenty of wood here", "Thanks!"),
    *("Rob", "Rob Brown", "Rob Wood", "Ned", "Ned White", "Jake Wood", "Jon", "Joan", "john", "Rolf", "Udo", "Rod"),
    *("City Planning Office", "Road and Bridge Unit", "Gold Hill", "Bank Street", "City Road 12", "Trade Marks Dept"),
    *("City 10115 Berlin", "Room B2.12", "Help Desk", "Board Member", "Tel. +44 20 7946 0000", "end@example.org"),
    *("end of transmission", "discard it. Nothing in it is an offer or binds Example Ltd.", "[image: board]"),
    *("It was a long week; back now.", "Read it; stop", "I can't; say what you like", "Do not print; trade"),
    *("Sent from my Galaxy S21.5", "Sent from my iPhone", "Get Outlook for iOS<https://links.example.com/o0>"),
    *("On Tue, Mar 3, 2026 at 9:14\u202fAM Seapost <", "play+abc@example.org> wrote:", "-----Original Message-----"),
    *("út 3. 3. 2026 v 9:14 odesílatel Seapost <play@example.org> napsal:", "Mit freundlichen Grüßen", "Díky, Alena"),
    *(
        '发件人: "Seapost" <play@example.org&gt;;',
        "よろしくお願いします。",
        "вт, 3 мар. 2026 г. в 09:14, Seapost:",
        "🎲",
    ),
    "Subject: Your turn: place a road at D4.12 by Thursday",
    "An: marta@example.org\nBetreff: Refused: settle D4.12; end",
    "If this reached you by mistake, tell the sender at once and then\nstop.",
    'Reply "settle D4.12; end" for wood 8, ore 5 and grain 9.',
    "> roll",
    " >> setle D4.12",
]


def read(text, *, lenient):
    return "; ".join(action.command for action in read_commands(text, CONTEXT, grammar=GRAMMAR, lenient=lenient))


@pytest.mark.parametrize(("typed", "meant"), [(typed, meant) for meant in SPELLINGS for typed in SPELLINGS[meant]])
def test_a_command_is_read_as_people_type_it(typed, meant):
    assert read(typed, lenient=False) == meant
    assert read(f"Hello,\n{typed}\nKind regards\nRob", lenient=True) == meant


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize("typed", NEAR_MISSES)
def test_a_near_miss_stops_everything_and_says_what_would_work(typed, lenient):
    with pytest.raises(rules.Refusal) as raised:
        read(f"roll\n{typed}\nend", lenient=lenient)
    assert NEAR_MISSES[typed] in raised.value.message


@pytest.mark.parametrize("prose", PROSE)
def test_mail_passes_over_what_is_unlike_a_command(prose):
    assert read(f"{prose}\n\nbuy card\n{prose}", lenient=True) == "buy card"


def test_outside_mail_every_line_must_be_a_command():
    with pytest.raises(rules.Refusal, match="`Hello` cannot be read"):
        read("Hello\nroll", lenient=False)


def test_a_corner_by_its_numbers_must_be_the_only_one():
    with pytest.raises(rules.Refusal, match="Several corners"):
        read("settle 11", lenient=True)


@pytest.mark.parametrize("form", all_forms(), ids=lambda form: form.type)
def test_each_example_is_read_from_text_and_from_json(form):
    (action,) = read_commands(form.example, CONTEXT)
    assert action.form == form
    assert action_from_json(action.to_json(), CONTEXT) == action


@pytest.mark.parametrize(
    "data",
    [
        {},
        {"type": ["roll"]},
        {"type": "roll", "corner": "D4.12"},
        {"type": "settle", "corner": None},
        {"type": "discard", "cards": {"wool": -1}},
        {"type": "discard", "cards": {"wool": True}},
        {"type": "accept", "offer": 1.5},
    ],
)
def test_a_malformed_action_object_is_refused(data):
    with pytest.raises(rules.Refusal):
        action_from_json(data, CONTEXT)


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize("separator", ["\n", "; ", " "])
def test_a_submission_holds_at_most_a_hundred_commands(separator, lenient):
    assert read(separator.join(["roll"] * 100), lenient=lenient).count("roll") == 100
    for count in (100, 1500, 50_000):
        with pytest.raises(rules.Refusal) as raised:
            read("end\n" + separator.join(["roll"] * count), lenient=lenient)
        assert raised.value.code in ("too_many_commands", "unreadable")


@pytest.mark.parametrize("footer", ["This mail is confidential; tell no one.\n", "legal words ", "a; "])
def test_a_huge_footer_does_not_spoil_a_reply(footer):
    assert read("roll\n" + footer * 100_000, lenient=True) == "roll"


def test_commands_are_found_under_a_quote_of_any_length():
    assert read("> end\n" * 100_000 + "roll", lenient=True) == "roll"


def test_no_text_raises_anything_but_a_refusal():
    chance = random.Random(1)
    pieces = [*sorted(GRAMMAR.vocabulary), "D4.12", "D4.1", "c3", "Z99.99", "0", "-1", "7", "9999999", "wool", "Rob"]
    pieces += ["say", "the", "?", ";", ":", ">", '"', "²", "٣", "ß"]
    pieces += ["\n", "\x00", "\ud800", "\u202e", "e\u0301", "ﷺ", "{", "}"]
    read_as_commands = 0
    for _ in range(2500):
        text = chance.choice([" ", " ", ""]).join(chance.choices(pieces, k=chance.randint(1, 5)))
        with suppress(rules.Refusal):
            context = chance.choice([CONTEXT, Context()])
            read_as_commands += len(read_commands(text, context, grammar=GRAMMAR, lenient=chance.random() < 0.7))
    assert read_as_commands
