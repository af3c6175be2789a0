"""Limits that outlast an erasure, kept by keyed hashes; names hidden from the daily standings."""

import hmac
from secrets import token_bytes

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    def keys(*names: str) -> list[sa.Column[int]]:
        kind = sa.BigInteger().with_variant(sa.Integer, "sqlite")
        return [sa.Column(name, kind, primary_key=True, autoincrement=False) for name in names]

    hidden = sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("daily_names", hidden)
    op.create_table("erased_dailies", *keys("day", "person"))
    open_challenges = _hashed_challenges(op.get_bind())
    op.drop_table("challenges")
    challenges = op.create_table(
        "challenges",
        *keys("challenger", "target", "number"),
        sa.Column("made", sa.Double, nullable=False),
        sa.Column("declined", sa.Boolean, nullable=False),
    )
    op.create_index("ix_challenges_made", "challenges", ["made"])
    op.create_index("ix_challenges_target", "challenges", ["target"])
    op.bulk_insert(challenges, open_challenges)


def _hashed_challenges(db: sa.Connection) -> list[dict[str, object]]:
    """Which of them were declined was not stored, so none blocks its challenger."""
    rows = db.execute(sa.text("SELECT challenger, target, made FROM challenges")).all()
    secret = db.scalar(sa.text("SELECT secret FROM secrets WHERE id = 1"))
    if rows and not secret:
        secret = token_bytes(32)
        db.execute(sa.text("INSERT INTO secrets VALUES (1, :secret)"), {"secret": secret})

    def hashed(user: int) -> int:
        return int.from_bytes(hmac.digest(secret, b"challenge %d" % user, "sha256")[:8]) >> 1

    fixed = {"number": 1, "declined": False}
    return [fixed | {"challenger": hashed(a), "target": hashed(b), "made": t} for a, b, t in rows]
