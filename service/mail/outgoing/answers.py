"""The answer to a reply: what became of each command, and what the game asks now."""

from collections.abc import Sequence

from rules.actions.building import BuildCity, BuildRoad, BuildShip, Settle
from rules.actions.development import BuyCard
from rules.state.message import capitalised
from service.delivery.mail_types import Receipt
from service.delivery.outbox import OutgoingMail
from service.games.command_set import command_set
from service.mail.outgoing.content import Content, QuickReply, Section, Step
from service.mail.outgoing.lobby_mail import lobby_letter
from service.mail.outgoing.recipient import Recipient
from service.mail.outgoing.table_report import special_rules
from service.mail.outgoing.turn_mail import CLOCK_KEY, deadline, headline, the_ask, turn_mail, whom_we_wait_for

_LABELS = {"done": "Done", "undone": "Taken back", "refused": "Refused", "untried": "Not tried"}
_CONFIRMATIONS = {
    "resign": "to go out of the game for good",
    "leave": "to hand your seat to a bot",
}


def answer(letter: OutgoingMail) -> Content:
    """`data` is what `service.inbox.answering` noted about the reply."""
    reader, data, body = Recipient(letter), letter.data, letter.body
    assert isinstance(body, Receipt)
    text = reader.wording.text
    steps = [Step(_LABELS[each.status], each.command, text(each.remark or "")) for each in body.reports]
    verdict = [text(body.verdict)] if body.verdict else []
    content = _in_play(reader, verdict) if reader.is_seated else lobby_letter(reader, letter.kind, verdict)
    content.steps = steps
    if data["help"]:
        lessons = _help(reader)
        content.sections = [*lessons, *(section for section in content.sections if section not in lessons)]
        content.opening.append("The rules and all commands are below.")
        if not (steps or verdict):
            content.subject = f"The rules and commands ({reader.game.title})"
    if command := data["to_confirm"]:
        why = _CONFIRMATIONS.get(command, "to go ahead")
        content.kind, content.confirms = "confirm", command
        content.subject = f"Do you really want to {command}? ({reader.game.title})"
        content.opening.insert(0, f"You wrote {command}. Please confirm it; if you do nothing, you play on.")
        content.replies.insert(0, QuickReply(command, f"once more {why}"))
    return content


def _in_play(reader: Recipient, verdict: Sequence[str]) -> Content:
    letter, wait = reader.letter, reader.wait
    own = range(*letter.data["own_events"])
    news = [logged for logged in reader.untold if logged.seq not in own]
    body = letter.body
    assert isinstance(body, Receipt)
    outcome = reader.wording.text(body.outcome).removesuffix(".").replace("You ", "you ", 1)
    if wait is None:
        return turn_mail(reader, letter.kind, capitalised(outcome), [*verdict, whom_we_wait_for(reader)], news)
    if reader.decision != letter.data["decision"]:
        kind = "turn" if letter.kind == "receipt" and reader.has_news else letter.kind
        subject = headline(reader) if kind == "turn" else f"{capitalised(outcome)}. {headline(reader)}"
        return turn_mail(reader, kind, subject, [*verdict, *the_ask(reader)], news)
    is_turn = reader.view.active == wait.seat and not reader.view.in_setup
    subject = f"Still your turn {reader.view.turn}" if is_turn else f"Please {wait.ask}"
    if wait.waiting_for == "turn":
        still = f"It is still your turn, {reader.player.name}, until {deadline(reader)} or until you send end."
    else:
        still = f"It is still your {'turn' if is_turn else 'move'}: please {wait.ask}, by {deadline(reader)}."
    content = turn_mail(reader, letter.kind, f"{subject}: {outcome}", verdict or [still], news)
    if verdict:
        content.after_replies.insert(0, still)
    return content


def _help(reader: Recipient) -> list[Section]:
    scenario = reader.loaded.scenario
    priced = {
        "road": BuildRoad,
        "ship": BuildShip,
        "settlement": Settle,
        "city": BuildCity,
        "development card": BuyCard,
    }
    costs = [f"a {name} costs {rule.cost}" for name, rule in priced.items() if name != "ship" or scenario.pieces.ships]
    basics = [
        f"Be first to {scenario.points} points: 1 for a settlement, 2 for a city, 1 for a point card"
        + "".join(f", 2 for the {award.replace('_', ' ')}" for award in sorted(scenario.trophies))
        + ".",
        "Each turn the dice are rolled, and every hex with that number gives a card to each settlement at its corners, "
        "and two to a city. Gold gives a card of your choice. Then the player trades and builds, and ends the turn.",
        f"To build: {'; '.join(costs)}.",
        "Roads run on land and ships at sea, out from your buildings. A settlement needs one of them, and must be two "
        "corners from any other building. Once in a turn you may move a ship from the open end of a line.",
        f"On a 7, anyone with more than {scenario.hand_limit} cards discards half, and the roller steals a card.",
        CLOCK_KEY,
    ]
    return [
        Section("The rules in two minutes", basics),
        special_rules(scenario),
        Section(
            "Commands (one on a line, or joined by semicolons)",
            [
                f"{str(form.about).removesuffix('.')}, as in `{form.example}`"
                for form in command_set().forms_in(reader.loaded.scenario)
            ],
        ),
    ]
