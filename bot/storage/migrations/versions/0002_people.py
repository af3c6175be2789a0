"""Profiles, in place of the list of those who read cards as words; challenges; the daily deal."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_IN_WORDS = b"\x92\x02\x81\xa8in_words\xc3"  # MessagePack for [2, {"in_words": true}]


def upgrade() -> None:
    def keys(*names: str) -> list[sa.Column[int]]:
        kind = sa.BigInteger().with_variant(sa.Integer, "sqlite")
        return [sa.Column(name, kind, primary_key=True, autoincrement=False) for name in names]

    def required(name: str, kind: type) -> sa.Column[object]:
        return sa.Column(name, kind, nullable=False)

    op.create_index("ix_tallies_period", "tallies", ["period"])
    op.create_table("challenges", *keys("challenger", "target"), required("made", sa.Double))
    op.create_index("ix_challenges_made", "challenges", ["made"])
    op.create_index("ix_challenges_target", "challenges", ["target"])
    op.create_table(
        "dailies",
        *keys("day", "user_id"),
        required("game_id", sa.BigInteger),
        sa.Column("books", sa.Integer),
        sa.Column("streak", sa.Integer),
    )
    op.create_index("ix_dailies_user", "dailies", ["user_id"])
    op.create_table("daily_names", *keys("day", "guild_id", "user_id"), required("name", sa.Text))
    op.create_index("ix_daily_names_user", "daily_names", ["user_id"])
    op.create_table("secrets", *keys("id"), required("secret", sa.LargeBinary))
    op.create_table("profiles", *keys("user_id"), required("profile", sa.LargeBinary))
    copy = sa.text("INSERT INTO profiles SELECT user_id, :profile FROM word_readers")
    op.execute(copy.bindparams(sa.bindparam("profile", _IN_WORDS, sa.LargeBinary)))
    op.drop_table("word_readers")
