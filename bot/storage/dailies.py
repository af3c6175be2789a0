"""The daily deal's attempts, streaks and standings."""

from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from . import hashes
from .schema import dailies, daily_names, erased_dailies


class Attempt(NamedTuple):
    table_id: int
    books: int | None  # None unless it was finished


class Score(NamedTuple):
    place: int | None  # None for a reader who is not ranked
    user: int
    name: str
    books: int


def attempt(db: Connection, day: int, user: int) -> Attempt | None:
    query = select(dailies.c.game_id, dailies.c.books)
    row = db.execute(query.filter_by(day=day, user_id=user)).first()
    return Attempt(*row) if row else None


def begin(db: Connection, day: int, user: int, table_id: int) -> None:
    db.execute(insert(dailies), {"day": day, "user_id": user, "game_id": table_id})


def finish(db: Connection, day: int, user: int, books: int) -> None:
    values = {"books": books, "streak": 1 + streak(db, day - 1, user)}
    db.execute(update(dailies).filter_by(day=day, user_id=user).values(values))


def streak(db: Connection, day: int, user: int) -> int:
    """The finished days in a row that end on this one. A row's own count covers expired days."""
    finished = dailies.c.user_id == user, dailies.c.books.is_not(None)
    counts = {row.day: row.streak for row in db.execute(select(dailies).where(*finished))}
    longest, first = 0, day
    while first in counts:
        longest, first = max(longest, counts[first] + day - first), first - 1
    return longest


def keep_spent(db: Connection, day: int, user: int) -> None:
    """Before an erasure: remember, by a hash alone, any attempt of theirs at this day's deal."""
    if attempt(db, day, user) and not was_spent(db, day, user):
        db.execute(insert(erased_dailies), {"day": day, "person": _hashed(db, day, user)})


def was_spent(db: Connection, day: int, user: int) -> bool:
    query = select(erased_dailies).filter_by(day=day, person=_hashed(db, day, user))
    return db.execute(query).first() is not None


def _hashed(db: Connection, day: int, user: int) -> int:
    return hashes.of_user(db, f"daily {day}", user)


def show_in(db: Connection, day: int, records: int, user: int, name: str) -> None:
    key = {"day": day, "guild_id": records, "user_id": user}
    if not db.execute(update(daily_names).filter_by(**key).values(name=name)).rowcount:
        db.execute(insert(daily_names), key | {"name": name, "hidden": False})


def is_misnamed(db: Connection, records: int, user: int, name: str) -> bool:
    query = select(daily_names.c.day).filter_by(guild_id=records, user_id=user)
    return db.execute(query.where(daily_names.c.name != name)).first() is not None


def rename(db: Connection, records: int, user: int, name: str) -> None:
    db.execute(update(daily_names).filter_by(guild_id=records, user_id=user).values(name=name))


def unrank(db: Connection, records: int, user: int) -> bool:
    """Keep all their attempts so far out of the standings here. Return whether any was in them."""
    key, named = {"guild_id": records, "user_id": user}, select(daily_names.c.day)
    unopened = dailies.c.user_id == user, dailies.c.day.not_in(named.filter_by(**key))
    for day in db.scalars(select(dailies.c.day).where(*unopened)).all():
        db.execute(insert(daily_names), key | {"day": day, "name": "", "hidden": True})
    shown = update(daily_names).filter_by(**key, hidden=False)
    return bool(db.execute(shown.values(hidden=True)).rowcount)


def total(db: Connection, days: range, user: int) -> int:
    own = dailies.c.user_id == user, dailies.c.day.in_(days)
    return db.scalar(select(func.sum(dailies.c.books)).where(*own)) or 0


def standings(db: Connection, days: range, records: int, limit: int, reader: int) -> list[Score]:
    """By total books, of those who opened a result here on these days: the best, and the reader."""
    names, own = daily_names.c, dailies.c
    here = names.day.in_(days), names.guild_id == records, ~names.hidden
    people = select(names.user_id, func.max(names.name).label("name")).where(*here)
    shown = people.group_by(names.user_id).subquery()
    books, (user, name) = func.sum(own.books), shown.c
    place = func.rank().over(order_by=books.desc())
    line = func.row_number().over(order_by=(books.desc(), user)).label("line")
    finished = own.user_id == user, own.day.in_(days), own.books.is_not(None)
    hidden = select(names.day).filter_by(day=own.day, guild_id=records, user_id=user, hidden=True)
    totals = select(line, place, user, name, books).where(*finished, ~hidden.exists())
    ranked = totals.group_by(user, name).subquery()
    wanted = select(ranked).where((ranked.c.line <= limit) | (ranked.c.user_id == reader))
    return [Score(*row[1:]) for row in db.execute(wanted.order_by(ranked.c.line))]
