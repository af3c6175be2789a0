"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    def keys(*names: str) -> list[sa.Column[int]]:
        kind = sa.BigInteger().with_variant(sa.Integer, "sqlite")
        return [sa.Column(name, kind, primary_key=True, autoincrement=False) for name in names]

    def required(kind: type, *names: str) -> list[sa.Column[object]]:
        return [sa.Column(name, kind, nullable=False) for name in names]

    op.create_table(
        "games",
        *keys("id"),
        *required(sa.BigInteger, "guild_id"),
        sa.Column("open_channel", sa.BigInteger),
        *required(sa.Integer, "version"),
        sa.Column("due", sa.Double),
        sa.Column("unshown", sa.Integer),
        sa.Column("ended", sa.Double),
        *required(sa.Integer, "format"),
        *required(sa.LargeBinary, "state"),
        sa.Column("mail", sa.LargeBinary),
    )
    for column in ("guild_id", "open_channel", "due", "unshown", "ended"):
        op.create_index(f"ix_games_{column}", "games", [column], unique=column == "open_channel")
    op.create_table(
        "seats",
        *keys("game_id", "user_id"),
        *required(sa.Double, "joined"),
        *required(sa.Boolean, "playing"),
    )
    op.create_index("ix_seats_joined", "seats", ["user_id", "joined"])
    op.create_index("ix_seats_playing", "seats", ["user_id", "playing"])
    op.create_table(
        "tallies",
        *keys("guild_id", "period", "user_id"),
        *required(sa.Text, "name"),
        sa.Column("rating", sa.Integer),
        *required(sa.LargeBinary, "tally"),
    )
    op.create_index("ix_tallies_rating", "tallies", ["guild_id", "period", "rating", "user_id"])
    op.create_index("ix_tallies_user", "tallies", ["user_id"])
    op.create_table(
        "duels",
        *keys("guild_id", "low", "high"),
        *required(sa.Integer, "low_wins", "high_wins", "ties"),
    )
    op.create_index("ix_duels_low", "duels", ["low"])
    op.create_index("ix_duels_high", "duels", ["high"])
    op.create_table(
        "guilds", *keys("id"), sa.Column("options", sa.LargeBinary), sa.Column("removed", sa.Double)
    )
    op.create_table("word_readers", *keys("user_id"))
    op.create_table("heartbeats", *keys("shard"), *required(sa.Double, "seen"))
    op.create_table("outages", *required(sa.Double, "began", "ended"))
