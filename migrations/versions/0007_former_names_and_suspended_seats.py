"""Keep a player's former names and who invited a substitute, and tell a suspension from leaving."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

SUSPENSIONS = sa.text("SELECT user_id, game_ids, until FROM sanctions WHERE kind = 'suspension' AND lifted_at IS NULL")
# A bot that took over after the suspension had ended stands in for someone who came back, and then left.
SUSPENDED_SEAT = sa.text(
    "SELECT id FROM players WHERE user_id = :user_id AND game_id = :game_id AND left_by = 'choice' "
    "AND NOT EXISTS (SELECT 1 FROM tenures WHERE player_id = players.id AND began_at > :until)"
)
MARK_SUSPENDED = (
    "UPDATE players SET left_by = 'suspension' WHERE id = :id",
    "UPDATE tenures SET left_by = 'suspension' WHERE player_id = :id AND left_by = 'choice' "
    "AND first_seq = (SELECT max(first_seq) FROM tenures WHERE player_id = :id)",
    "UPDATE seat_results SET ending = 'removed' WHERE player_id = :id AND ending = 'left'",
)
MARK_INVITED = (
    "UPDATE players SET invited_by_moderator = true WHERE replaces IS NOT NULL AND EXISTS ("
    "SELECT 1 FROM audit_entries WHERE act = 'invite_substitute' AND game_id = players.game_id "
    "AND target LIKE 'invited ' || players.name || ' to take over %')"
)


def upgrade() -> None:
    op.add_column("players", sa.Column("former_names", sa.JSON(), server_default="[]", nullable=False))
    op.add_column("players", sa.Column("invited_by_moderator", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.execute(MARK_INVITED)
    _mark_suspended_seats(op.get_bind())


def _mark_suspended_seats(connection: sa.Connection) -> None:
    for user_id, game_ids, until in connection.execute(SUSPENSIONS.columns(game_ids=sa.JSON())).all():
        for game_id in game_ids:
            player_id = connection.scalar(SUSPENDED_SEAT, {"user_id": user_id, "game_id": game_id, "until": until})
            for statement in MARK_SUSPENDED if player_id else ():
                connection.execute(sa.text(statement), {"id": player_id})
