"""Let a game be made without card counting."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("games", sa.Column("card_counting", sa.Boolean(), nullable=False, server_default=sa.true()))
