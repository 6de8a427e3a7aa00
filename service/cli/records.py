"""`seapost replay` and `seapost verify`. They need no database and no server."""

import json
import sys
from typing import Any, BinaryIO

import click

import rules
from rules.engine.views import open_view
from rules.language.replay import Replayed


def _read(file: BinaryIO) -> tuple[rules.Record, rules.State]:
    try:
        record = rules.read_record(file.read())
        return record, record.start()
    except rules.RecordError as error:
        raise click.ClickException(str(error)) from None


def _as_json(step: Replayed) -> dict[str, Any]:
    legal = {seat: rules.legal_actions(step.state, seat) for seat in step.state.seats}
    return {
        "move": step.move.line if step.move else step.line,
        "refused": {"code": step.refusal.code, "message": step.refusal.message} if step.refusal else None,
        "position": rules.position(open_view(step.state)),
        "legal": {seat: [action.command for action in actions] for seat, actions in legal.items() if actions},
    }


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--each", is_flag=True, help="Print one JSON line for each move, with the position and the legal moves.")
def replay(file: BinaryIO, each: bool) -> None:
    """Replay a game record. Exits 1 if a move is refused."""
    record, state = _read(file)
    refused = 0
    for number, step in enumerate(rules.replay(record), 1):
        state = step.state
        refused += step.refusal is not None
        if each:
            click.echo(json.dumps(_as_json(step)))
        elif step.refusal:
            click.echo(f"Move {number} ({step.line}) is refused: {step.refusal}")
    if not each:
        points = ", ".join(f"{seat} {state.points(seat)}" for seat in state.seats)
        result = f"{state.winner} won" if state.winner else "no winner yet"
        click.echo(f"{len(record.moves)} moves, {refused} refused. Turn {state.turn}, {result}. Points: {points}.")
    sys.exit(1 if refused else 0)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--commitment", metavar="HEX", help="The commitment from your invitation, in place of the record's own.")
def verify(file: BinaryIO, commitment: str | None) -> None:
    """Check a finished game's board, seats, dice and cards against its commitment."""
    record, _ = _read(file)
    if problems := rules.verify(record, commitment):
        click.echo("\n".join(["Not verified.", *problems]))
        sys.exit(1)
    click.echo(f"Verified: the board, the seats and all chance in {len(record.moves)} moves follow from the secret.")
    click.echo(f"Commitment: {commitment or record.commitment}")
    for seat in rules.SEATS:
        if seat in record.contributions:
            click.echo(f"Contribution of {seat}: {json.dumps(record.contributions[seat])}")
    for rewind in record.rewinds:
        click.echo(f"Rewound after move {rewind.after}, with a new commitment: {rewind.commitment}")
    if record.rewinds:
        click.echo("Each rewind was mailed to you with its commitment. One that was not is a change to the dice.")
