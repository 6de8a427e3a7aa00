"""Keep each mail's quick replies, and whether a seat's talk is on."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("players", sa.Column("talk_is_on", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("reply_keys", sa.Column("quick_replies", sa.JSON(), nullable=True))
