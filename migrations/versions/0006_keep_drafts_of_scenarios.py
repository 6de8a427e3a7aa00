"""Keep drafts of scenarios, and remember the scenarios that were unpublished."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "withheld_scenarios",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_withheld_scenarios")),
    )
    with op.batch_alter_table("scenarios") as batch_op:
        batch_op.add_column(sa.Column("draft", sa.Text(), nullable=True))
