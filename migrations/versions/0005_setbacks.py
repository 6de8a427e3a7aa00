"""Count the setbacks of games, and queue the mail that is found in the IMAP mailbox."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("games", sa.Column("setbacks", INTEGER, server_default="0", nullable=False))
    op.create_table(
        "imap_mails",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("mailbox", sa.Text(), nullable=False),
        sa.Column("folder", sa.Text(), nullable=False),
        sa.Column("validity", sa.BigInteger(), nullable=False),
        sa.Column("uid", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.Text()),
        sa.Column("found_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("setbacks", INTEGER, nullable=False),
        sa.Column("remark", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_imap_mails"),
    )
