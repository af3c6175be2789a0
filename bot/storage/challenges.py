"""Challenges that have not been accepted. People are stored only as keyed hashes."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from . import hashes
from .schema import challenges

LIFE = 86400  # seconds for which one counts
_by, _of, _made = challenges.c.challenger, challenges.c.target, challenges.c.made


class Recent(NamedTuple):
    """What stands in the way of one person's challenge to another."""

    sent: int  # by the one, to anybody
    received: int  # by the other, from anybody
    declined: float | None  # when the other last declined the one


def recent(db: Connection, challenger: int, target: int, now: float) -> Recent:
    by, of = _hashed(db, challenger, target)
    rows = db.execute(select(challenges).where((_by == by) | (_of == of), _made > now - LIFE)).all()
    declined = (r.made for r in rows if r.declined and (r.challenger, r.target) == (by, of))
    sent, received = sum(r.challenger == by for r in rows), sum(r.target == of for r in rows)
    return Recent(sent, received, max(declined, default=None))


def add(db: Connection, challenger: int, target: int, now: float) -> None:
    by, of = _hashed(db, challenger, target)
    earlier = db.scalars(select(challenges.c.number).where(_by == by, _of == of))
    key = {"challenger": by, "target": of, "number": 1 + max(earlier, default=0)}
    db.execute(insert(challenges), key | {"made": now, "declined": False})


def decline(db: Connection, challenger: int, target: int) -> None:
    by, of = _hashed(db, challenger, target)
    db.execute(update(challenges).where(_by == by, _of == of).values(declined=True))


def settle(db: Connection, one: int, other: int) -> None:
    """Two people are playing each other, so no challenge between them counts any more."""
    both = _hashed(db, one, other)
    db.execute(delete(challenges).where(_by.in_(both), _of.in_(both)))


def _hashed(db: Connection, *users: int) -> list[int]:
    return [hashes.of_user(db, "challenge", user) for user in users]
