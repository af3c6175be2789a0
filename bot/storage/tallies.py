"""Stats, ratings and head-to-head records."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, Integer, bindparam, func, insert, select, update

from ..model import Tally
from .saves import encode
from .schema import duels, tallies

ALL_TIME = 0

_TALLY = msgspec.msgpack.Decoder(Tally)
_IN_PERIOD = (tallies.c.guild_id == bindparam("guild"), tallies.c.period == bindparam("when"))
_ONE = (*_IN_PERIOD, tallies.c.user_id == bindparam("user"))
_ROW = select(tallies.c.user_id, tallies.c.name, tallies.c.rating, tallies.c.tally)
_GET = _ROW.where(*_ONE)
_LOCK = _GET.with_for_update()
_PUT = update(tallies).where(*_ONE)
_PAGE = (
    _ROW.where(*_IN_PERIOD, tallies.c.rating.is_not(None))
    .order_by(tallies.c.rating.desc(), tallies.c.user_id.desc())
    .limit(bindparam("limit"))
    .offset(bindparam("offset"))
)
_COUNT, _POINTS = select(func.count()).where(*_IN_PERIOD), bindparam("points", type_=Integer)
_AHEAD = select(  # as two ranges, which SQLite counts much faster than one comparison of pairs
    _COUNT.where(tallies.c.rating > _POINTS).scalar_subquery()
    + _COUNT.where(
        tallies.c.rating == _POINTS, tallies.c.user_id > bindparam("user")
    ).scalar_subquery()
)
_PAIR = (
    duels.c.guild_id == bindparam("guild"),
    duels.c.low == bindparam("one"),
    duels.c.high == bindparam("other"),
)
_DUEL = select(duels.c.low_wins, duels.c.high_wins, duels.c.ties).where(*_PAIR)
_PEOPLE = bindparam("people", expanding=True, type_=duels.c.low.type)
_MET = select(duels.c.low, duels.c.high).where(
    duels.c.guild_id == bindparam("guild"), duels.c.low.in_(_PEOPLE), duels.c.high.in_(_PEOPLE)
)
_ADD_DUEL = (
    update(duels)
    .where(*_PAIR)
    .values({c: duels.c[c] + bindparam(f"more_{c}") for c in ("low_wins", "high_wins", "ties")})
)


class Ranked(NamedTuple):
    """A row of the leaderboard."""

    place: int
    user: int
    name: str
    rating: int
    games: int


def get(db: Connection, guild: int, period: int, user: int, *, lock: bool = False) -> Tally:
    row = db.execute(
        _LOCK if lock else _GET, {"guild": guild, "when": period, "user": user}
    ).first()
    return _TALLY.decode(row.tally) if row else Tally()


def put(db: Connection, guild: int, period: int, user: int, name: str, tally: Tally) -> None:
    """Store a tally that has just gained a game."""
    rating = tally.ratings[-1][1] if tally.ratings else None
    values = {"name": name, "rating": rating, "tally": encode(tally)}
    if tally.games == 1:
        db.execute(insert(tallies), values | {"guild_id": guild, "period": period, "user_id": user})
    else:
        db.execute(_PUT, values | {"guild": guild, "when": period, "user": user})


def page(db: Connection, guild: int, period: int, offset: int, limit: int) -> list[Ranked]:
    rows = db.execute(_PAGE, {"guild": guild, "when": period, "offset": offset, "limit": limit})
    return [
        Ranked(place, user, name, rating, _TALLY.decode(tally).rated)
        for place, (user, name, rating, tally) in enumerate(rows, offset + 1)
    ]


def ranked(db: Connection, guild: int, period: int, user: int) -> Ranked | None:
    key = {"guild": guild, "when": period, "user": user}
    row = db.execute(_GET, key).first()
    if not row or row.rating is None:
        return None
    ahead = db.scalar(_AHEAD, key | {"points": row.rating}) or 0
    return Ranked(ahead + 1, user, row.name, row.rating, _TALLY.decode(row.tally).rated)


def duel(db: Connection, guild: int, user: int, other: int) -> tuple[int, int, int]:
    """How often `user` finished ahead of, behind and level with `other`."""
    key = {"guild": guild, "one": min(user, other), "other": max(user, other)}
    low, high, ties = db.execute(_DUEL, key).first() or (0, 0, 0)
    return (low, high, ties) if user < other else (high, low, ties)


def add_duels(db: Connection, guild: int, pairs: Collection[tuple[int, int, int]]) -> None:
    """Count a game for each (low user, high user, places by which the low one was ahead)."""
    if not pairs:
        return
    people = list({user for low, high, _ in pairs for user in (low, high)})
    met = {(low, high) for low, high in db.execute(_MET, {"guild": guild, "people": people})}
    again, new = [], []
    for low, high, lead in pairs:
        counts = {"low_wins": int(lead > 0), "high_wins": int(lead < 0), "ties": int(lead == 0)}
        if (low, high) in met:
            more = {f"more_{column}": count for column, count in counts.items()}
            again.append({"guild": guild, "one": low, "other": high, **more})
        else:
            new.append({"guild_id": guild, "low": low, "high": high, **counts})
    if again:
        db.execute(_ADD_DUEL, again)
    if new:
        db.execute(insert(duels), new)
