"""Challenges that have not been accepted."""

from sqlalchemy import Connection, delete, insert, select

from .schema import challenges

_by, _of = challenges.c.challenger, challenges.c.target


def involving(db: Connection, challenger: int, target: int, since: float) -> list[tuple[int, int]]:
    """The recent ones by this challenger or of this target, as pairs of the two."""
    query = select(_by, _of).where((_by == challenger) | (_of == target), challenges.c.made > since)
    return [(by, of) for by, of in db.execute(query)]


def add(db: Connection, challenger: int, target: int, now: float) -> None:
    remove(db, challenger, target)
    db.execute(insert(challenges), {"challenger": challenger, "target": target, "made": now})


def remove(db: Connection, challenger: int, target: int) -> None:
    db.execute(delete(challenges).where(_by == challenger, _of == target))
