"""Keep a player's former names and who invited a substitute, and tell a suspension from leaving."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# No one can leave while they are suspended, so a bot that took over then did so for the suspension.
MARK_SUSPENDED = (
    "UPDATE tenures SET left_by = 'suspension' WHERE left_by = 'choice' AND EXISTS ("
    "SELECT 1 FROM players LEFT JOIN bot_owners ON bot_owners.user_id = players.user_id "
    "JOIN sanctions ON sanctions.user_id IN (players.user_id, bot_owners.owner_id) "
    "WHERE players.id = tenures.player_id AND sanctions.kind = 'suspension' "
    "AND tenures.began_at BETWEEN sanctions.created_at AND coalesce(sanctions.lifted_at, sanctions.until))",
    "UPDATE players SET left_by = 'suspension' WHERE left_by = 'choice' AND 'suspension' = ("
    "SELECT left_by FROM tenures WHERE player_id = players.id ORDER BY first_seq DESC LIMIT 1)",
    "UPDATE seat_results SET ending = 'removed' WHERE ending = 'left' AND player_id IN ("
    "SELECT id FROM players WHERE left_by = 'suspension')",
)
MARK_INVITED = (
    "UPDATE players SET invited_by_moderator = true WHERE replaces IS NOT NULL AND EXISTS ("
    "SELECT 1 FROM audit_entries WHERE act = 'invite_substitute' AND game_id = players.game_id "
    "AND target LIKE 'invited ' || players.name || ' to take over %')"
)


def upgrade() -> None:
    op.add_column("players", sa.Column("former_names", sa.JSON(), server_default="[]", nullable=False))
    op.add_column("players", sa.Column("invited_by_moderator", sa.Boolean(), server_default=sa.false(), nullable=False))
    for statement in (MARK_INVITED, *MARK_SUSPENDED):
        op.execute(statement)
