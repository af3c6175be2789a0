"""The daily deal's secret, attempts and standings."""

from secrets import token_bytes
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from .schema import dailies, daily_names, secrets

_DECK = 1  # the id of the secret


class Attempt(NamedTuple):
    table_id: int
    books: int | None
    streak: int | None


class Score(NamedTuple):
    place: int
    user: int
    name: str
    books: int


def secret(db: Connection) -> bytes:
    """It is made when it is first needed."""
    found: bytes | None = db.scalar(select(secrets.c.secret).where(secrets.c.id == _DECK))
    if not found:
        db.execute(insert(secrets), {"id": _DECK, "secret": (found := token_bytes(32))})
    return found


def attempt(db: Connection, day: int, user: int) -> Attempt | None:
    query = select(dailies.c.game_id, dailies.c.books, dailies.c.streak)
    row = db.execute(query.filter_by(day=day, user_id=user)).first()
    return Attempt(*row) if row else None


def begin(db: Connection, day: int, user: int, table_id: int) -> None:
    db.execute(insert(dailies), {"day": day, "user_id": user, "game_id": table_id})


def finish(db: Connection, day: int, user: int, books: int) -> None:
    before = attempt(db, day - 1, user)
    streak = 1 + (before.streak or 0 if before else 0)
    db.execute(update(dailies).filter_by(day=day, user_id=user).values(books=books, streak=streak))


def show_in(db: Connection, day: int, records: int, user: int, name: str) -> None:
    key = {"day": day, "guild_id": records, "user_id": user}
    db.execute(delete(daily_names).filter_by(**key))
    db.execute(insert(daily_names), key | {"name": name})


def best(db: Connection, day: int, records: int, limit: int) -> list[Score]:
    books, names = dailies.c.books, daily_names.c
    place = func.rank().over(order_by=books.desc())
    same_attempt = (dailies.c.day == names.day) & (dailies.c.user_id == names.user_id)
    query = select(place, names.user_id, names.name, books).where(same_attempt, books.is_not(None))
    query = query.where(names.day == day, names.guild_id == records)
    rows = db.execute(query.order_by(books.desc(), names.user_id).limit(limit))
    return [Score(*row) for row in rows]
