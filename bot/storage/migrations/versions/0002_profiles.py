"""A profile for each person, in place of the list of those who read cards as words."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_IN_WORDS = b"\x92\x02\x81\xa8in_words\xc3"  # MessagePack for [2, {"in_words": true}]


def upgrade() -> None:
    key = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "profiles",
        sa.Column("user_id", key, primary_key=True, autoincrement=False),
        sa.Column("profile", sa.LargeBinary, nullable=False),
    )
    copy = sa.text("INSERT INTO profiles SELECT user_id, :profile FROM word_readers")
    op.execute(copy.bindparams(sa.bindparam("profile", _IN_WORDS, sa.LargeBinary)))
    op.drop_table("word_readers")
