"""Keep seat history and results, type outgoing mail, and keep in one table what has run once."""

import sqlalchemy as sa
from alembic import op

from migrations.rows_0002.invitations import void_readdressed
from migrations.rows_0002.mail import type_mail
from migrations.rows_0002.repeats import date_kept_answers, record_replies
from migrations.rows_0002.results import fill_results
from migrations.rows_0002.stored_games import StoredGames
from migrations.rows_0002.tenures import fill_tenures

revision = "0002"
down_revision = "0001"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _type_outgoing_mail()
    _merge_idempotency_records()
    _create_tenures()
    _create_seat_results()
    games = StoredGames(op.get_bind())
    fill_tenures(games)
    fill_results(games)
    void_readdressed(games)


def _type_outgoing_mail() -> None:
    op.add_column("letters", sa.Column("type", sa.Text()))
    op.add_column("letters", sa.Column("to_address", sa.Text()))
    op.add_column("letters", sa.Column("is_answer", sa.Boolean()))
    op.add_column("letters", sa.Column("in_reply_to", sa.Text()))
    type_mail(op.get_bind())
    with op.batch_alter_table("letters") as letters:
        letters.alter_column("type", nullable=False)
        letters.alter_column("is_answer", nullable=False)


def _merge_idempotency_records() -> None:
    op.add_column("kept_answers", sa.Column("expires_at", sa.DateTime()))
    date_kept_answers(op.get_bind())
    with op.batch_alter_table("kept_answers") as kept_answers:
        kept_answers.alter_column("expires_at", nullable=False)
        kept_answers.drop_index("ix_kept_answers_created_at")
        kept_answers.drop_index("ix_kept_answers_user_id_created_at")
        kept_answers.create_index("ix_kept_answers_expires_at", ["expires_at"])
    record_replies(op.get_bind())
    with op.batch_alter_table("reply_keys") as reply_keys:
        reply_keys.drop_column("ran")


def _create_tenures() -> None:
    op.create_table(
        "tenures",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Text(), nullable=False),
        sa.Column("first_seq", INTEGER, nullable=False),
        sa.Column("player_id", INTEGER, nullable=False),
        sa.Column("bot", sa.Text()),
        sa.Column("left_by", sa.Text()),
        sa.Column("began_at", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_tenures_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_tenures_player_id"),
        sa.PrimaryKeyConstraint("game_id", "seat", "first_seq", name="pk_tenures"),
    )
    op.create_index("ix_tenures_player_id", "tenures", ["player_id"])


def _create_seat_results() -> None:
    op.create_table(
        "seat_results",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Text(), nullable=False),
        sa.Column("player_id", INTEGER, nullable=False),
        sa.Column("place", INTEGER),
        sa.Column("points", INTEGER, nullable=False),
        sa.Column("ending", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_seat_results_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_seat_results_player_id"),
        sa.PrimaryKeyConstraint("game_id", "seat", name="pk_seat_results"),
    )
    op.create_index("ix_seat_results_player_id", "seat_results", ["player_id"])
