"""Keep the reviews of games that are over."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

BIG_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("player_id", BIG_ID, nullable=False),
        sa.Column("findings", sa.JSON(), nullable=False),
        sa.Column("is_asked_for", sa.Boolean(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("worked_at", sa.DateTime(), nullable=True),
        sa.Column("setbacks", BIG_ID, nullable=False),
        sa.Column("failed_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_reviews_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_reviews")),
        sa.UniqueConstraint("game_id", "player_id", name=op.f("uq_reviews_game_id_player_id")),
    )
    for column in ("due_at", "worked_at", "failed_at"):
        op.create_index(op.f(f"ix_reviews_{column}"), "reviews", [column])
