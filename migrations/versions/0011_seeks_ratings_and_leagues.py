"""Keep seeks, ratings and leagues."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

BIG_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "league_tables",
        sa.Column("league_id", BIG_ID, nullable=False),
        sa.Column("number", BIG_ID, nullable=False),
        sa.Column("people", sa.JSON(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=True),
        sa.Column("scores", sa.JSON(), nullable=True),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("setbacks", BIG_ID, nullable=False),
        sa.PrimaryKeyConstraint("league_id", "number", name=op.f("pk_league_tables")),
    )
    op.create_index(op.f("ix_league_tables_due_at"), "league_tables", ["due_at"])
    op.create_index(op.f("ix_league_tables_game_id"), "league_tables", ["game_id"])

    op.create_table(
        "rated_results",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("voided_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rated_results")),
        sa.UniqueConstraint("game_id", name=op.f("uq_rated_results_game_id")),
    )
    op.create_table(
        "leagues",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("maker_id", BIG_ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("season", BIG_ID, nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("scenario", sa.Text(), nullable=False),
        sa.Column("table_size", BIG_ID, nullable=False),
        sa.Column("games_each", BIG_ID, nullable=False),
        sa.Column("turn_seconds", sa.Double(), nullable=False),
        sa.Column("pace", sa.Text(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("next_season_id", BIG_ID, nullable=True),
        sa.ForeignKeyConstraint(["maker_id"], ["users.id"], name=op.f("fk_leagues_maker_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_leagues")),
    )
    op.create_index(op.f("ix_leagues_due_at"), "leagues", ["due_at"])
    op.create_index(op.f("ix_leagues_maker_id"), "leagues", ["maker_id"])

    op.create_table(
        "rating_changes",
        sa.Column("result_id", BIG_ID, nullable=False),
        sa.Column("person_id", BIG_ID, nullable=False),
        sa.Column("place", BIG_ID, nullable=False),
        sa.Column("is_substitute", sa.Boolean(), nullable=False),
        sa.Column("gave_up", sa.Boolean(), nullable=False),
        sa.Column("cards_given", sa.JSON(), nullable=False),
        sa.Column("mu_before", sa.Double(), nullable=False),
        sa.Column("sigma_before", sa.Double(), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["result_id"], ["rated_results.id"], name=op.f("fk_rating_changes_result_id")),
        sa.PrimaryKeyConstraint("result_id", "person_id", name=op.f("pk_rating_changes")),
    )
    op.create_index(op.f("ix_rating_changes_person_id_result_id"), "rating_changes", ["person_id", "result_id"])

    op.create_table(
        "ratings",
        sa.Column("user_id", BIG_ID, nullable=False),
        sa.Column("is_bot", sa.Boolean(), nullable=False),
        sa.Column("rating", BIG_ID, nullable=False),
        sa.Column("games", BIG_ID, nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_ratings_user_id")),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_ratings")),
    )
    op.create_index(op.f("ix_ratings_is_bot_rating_user_id_games"), "ratings", ["is_bot", "rating", "user_id", "games"])

    op.create_table(
        "seeks",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("user_id", BIG_ID, nullable=False),
        sa.Column("scenario", sa.Text(), nullable=True),
        sa.Column("players", BIG_ID, nullable=False),
        sa.Column("turn_seconds", sa.Double(), nullable=False),
        sa.Column("pace", sa.Text(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("least_reliability", sa.Double(), nullable=False),
        sa.Column("bots_at", sa.DateTime(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("setbacks", BIG_ID, nullable=False),
        sa.Column("is_bot", sa.Boolean(), nullable=False),
        sa.Column("rating", BIG_ID, nullable=False),
        sa.Column("reliability", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_seeks_user_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_seeks")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_seeks_due_at"), "seeks", ["due_at"])
    op.create_index(
        op.f("ix_seeks_is_bot_rated_players_turn_seconds_rating"),
        "seeks",
        ["is_bot", "rated", "players", "turn_seconds", "rating"],
    )
    op.create_index(op.f("ix_seeks_user_id"), "seeks", ["user_id"])

    op.create_table(
        "league_members",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("league_id", BIG_ID, nullable=False),
        sa.Column("person_id", BIG_ID, nullable=False),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.Column("told_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], name=op.f("fk_league_members_league_id")),
        sa.ForeignKeyConstraint(["person_id"], ["users.id"], name=op.f("fk_league_members_person_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_league_members")),
    )
    op.create_index(op.f("ix_league_members_league_id"), "league_members", ["league_id"])
    op.create_index(op.f("ix_league_members_person_id"), "league_members", ["person_id"])

    op.create_table(
        "seat_offers",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("seek_id", BIG_ID, nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["seek_id"], ["seeks.id"], name=op.f("fk_seat_offers_seek_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_seat_offers")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_seat_offers_seek_id"), "seat_offers", ["seek_id"])

    op.add_column("games", sa.Column("rated", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("games", sa.Column("least_reliability", sa.Double(), server_default="0", nullable=False))
    op.add_column("games", sa.Column("among_strangers", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("games", sa.Column("hides_addresses", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("games", sa.Column("needs_substitute", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("games", sa.Column("league_id", BIG_ID, nullable=True))
    op.create_index(op.f("ix_games_needs_substitute_turn_seconds"), "games", ["needs_substitute", "turn_seconds"])
