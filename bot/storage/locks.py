"""Keeps a limit true when several transactions count toward it at once."""

from sqlalchemy import BigInteger, Connection, func, literal, select


def take_turns(db: Connection, *users: int) -> None:
    """Wait for any other transaction that has named these people. SQLite has one writer anyway."""
    for user in sorted(users) if db.dialect.name == "postgresql" else ():
        db.execute(select(func.pg_advisory_xact_lock(literal(user, BigInteger))))
