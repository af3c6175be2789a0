"""Keyed hashes, under a secret that the database keeps."""

import hmac
from secrets import token_bytes

from sqlalchemy import Connection, insert, select

from .schema import secrets

_ONLY = 1  # the id of the secret


def keyed(db: Connection, text: str) -> int:
    """64 bits that nobody without the secret can work out. It is made when it is first needed."""
    secret: bytes | None = db.scalar(select(secrets.c.secret).where(secrets.c.id == _ONLY))
    if not secret:
        db.execute(insert(secrets), {"id": _ONLY, "secret": (secret := token_bytes(32))})
    return int.from_bytes(hmac.digest(secret, text.encode(), "sha256")[:8])


def of_user(db: Connection, purpose: str, user: int) -> int:
    """Stands for someone in a limit, which must outlast their erasure. It fits a BIGINT."""
    return keyed(db, f"{purpose} {user}") >> 1
