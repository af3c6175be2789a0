"""Stats, ratings and head-to-head records."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, insert, select, update

from . import blobs
from .errors import NewerSave
from .schema import duels, tallies

ALL_TIME = 0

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
_AHEAD = select(func.count()).where(*_IN_PERIOD, tallies.c.rating > bindparam("points"))
_OWN = (tallies.c.guild_id == bindparam("guild"), tallies.c.user_id == bindparam("user"))
_MISNAMED = select(tallies.c.period).where(*_OWN, tallies.c.name != bindparam("called"))
_HERE = duels.c.guild_id == bindparam("guild")
_PAIR = _HERE, duels.c.low == bindparam("one"), duels.c.high == bindparam("other")
_HEAD_TO_HEAD = select(duels.c.low_wins, duels.c.high_wins, duels.c.ties).where(*_PAIR)
_PEOPLE = bindparam("people", expanding=True, type_=duels.c.low.type)
_AMONG = _HERE, duels.c.low.in_(_PEOPLE), duels.c.high.in_(_PEOPLE)
_MET = select(duels.c.low, duels.c.high).where(*_AMONG)
_MORE = {c: duels.c[c] + bindparam(f"more_{c}") for c in ("low_wins", "high_wins", "ties")}
_ADD_MEETING = update(duels).where(*_PAIR).values(_MORE)


class Tally(Struct, omit_defaults=True):
    """One person's record in one server, for all time or for one month."""

    games: int = 0
    wins: int = 0
    ties: int = 0
    sets: int = 0
    asks: int = 0
    catches: int = 0
    streak: int = 0
    best_streak: int = 0
    levels: dict[str, tuple[int, int]] = {}  # computer level: wins and games
    rated: int = 0
    skill: tuple[float, float] | None = None  # openskill's mu and sigma
    ratings: list[tuple[int, int]] = []  # the time and rating of recent rated games, for the chart


class Ranked(NamedTuple):
    """A row of the leaderboard."""

    place: int
    user: int
    name: str
    rating: int
    games: int


def get(db: Connection, guild: int, period: int, user: int) -> Tally:
    row = db.execute(_GET, {"guild": guild, "when": period, "user": user}).first()
    return blobs.load(Tally, row.tally if row else None)


def name(db: Connection, guild: int, user: int) -> str:
    row = db.execute(_GET, {"guild": guild, "when": ALL_TIME, "user": user}).first()
    return str(row.name) if row else ""


def lock(db: Connection, guild: int, period: int, user: int) -> Tally | None:
    """A tally to change, or None if a later version of the bot wrote it."""
    row = db.execute(_LOCK, {"guild": guild, "when": period, "user": user}).first()
    return _readable(row.tally if row else None)


def put(
    db: Connection, guild: int, period: int, user: int, name: str, tally: Tally, rating: int | None
) -> None:
    """Store a tally. A rated game gives a `rating`, which puts its owner on the leaderboard."""
    values: dict[str, object] = {"name": name, "tally": blobs.dump(tally)}
    if rating is not None:
        values["rating"] = rating
    if not db.execute(_PUT, values | {"guild": guild, "when": period, "user": user}).rowcount:
        db.execute(insert(tallies), values | {"guild_id": guild, "period": period, "user_id": user})


def unrank(db: Connection, guild: int, user: int) -> bool:
    """Take someone off the leaderboards until their next rated game. Return if they were on."""
    on_board = update(tallies).where(*_OWN, tallies.c.rating.is_not(None))
    return bool(db.execute(on_board, {"guild": guild, "user": user, "rating": None}).rowcount)


def is_unranked(db: Connection, guild: int, period: int, user: int) -> bool:
    """Whether someone who has a rating has been taken off the leaderboard."""
    row = db.execute(_GET, {"guild": guild, "when": period, "user": user}).first()
    return bool(row and row.rating is None and (_readable(row.tally) or Tally()).rated)


def is_misnamed(db: Connection, guild: int, user: int, name: str) -> bool:
    return bool(db.execute(_MISNAMED, {"guild": guild, "user": user, "called": name}).first())


def rename(db: Connection, guild: int, user: int, name: str) -> None:
    db.execute(update(tallies).where(*_OWN), {"guild": guild, "user": user, "name": name})


def page(db: Connection, guild: int, period: int, offset: int, limit: int) -> list[Ranked]:
    """Equal ratings share the better place."""
    key = {"guild": guild, "when": period}
    rows = db.execute(_PAGE, key | {"offset": offset, "limit": limit}).all()
    places = {row.rating: place for place, row in reversed(list(enumerate(rows, offset + 1)))}
    if rows and offset:
        places[rows[0].rating] = _place(db, key, rows[0].rating)
    return [_ranked(places[row.rating], *row) for row in rows]


def ranked(db: Connection, guild: int, period: int, user: int) -> Ranked | None:
    key = {"guild": guild, "when": period}
    row = db.execute(_GET, key | {"user": user}).first()
    return _ranked(_place(db, key, row.rating), *row) if row and row.rating is not None else None


def _place(db: Connection, key: dict[str, int], rating: int) -> int:
    return 1 + (db.scalar(_AHEAD, key | {"points": rating}) or 0)


def _ranked(place: int, user: int, name: str, rating: int, blob: bytes) -> Ranked:
    return Ranked(place, user, name, rating, (_readable(blob) or Tally()).rated)


def _readable(blob: bytes | None) -> Tally | None:
    try:
        return blobs.load(Tally, blob)
    except NewerSave:
        return None


def head_to_head(db: Connection, guild: int, user: int, other: int) -> tuple[int, int, int]:
    """How often `user` finished ahead of, behind and level with `other`."""
    key = {"guild": guild, "one": min(user, other), "other": max(user, other)}
    low, high, ties = db.execute(_HEAD_TO_HEAD, key).first() or (0, 0, 0)
    return (low, high, ties) if user < other else (high, low, ties)


def add_head_to_heads(db: Connection, guild: int, pairs: Collection[tuple[int, int, int]]) -> None:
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
        db.execute(_ADD_MEETING, again)
    if new:
        db.execute(insert(duels), new)
