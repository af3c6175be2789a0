"""Loading and saving tables."""

from collections.abc import Collection, Mapping
from enum import IntEnum

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from ..model import Addresses, Table
from . import saves
from .schema import games, seats
from .shards import Shards

Named = Mapping[int, bool]  # each user whom a table names, and whether they are playing in it


class Unshown(IntEnum):
    """Why a table's messages may not match it. The column is null once they do."""

    SHOWING = 1  # the process that owns the table is updating them
    UNSEEN = 2  # the process that owns the table has not seen the change yet


_SELECT = select(games.c.id, games.c.format, games.c.state, games.c.mail)
_BY_ID = _SELECT.where(games.c.id == bindparam("key"))
_BY_CHANNEL = _SELECT.where(games.c.open_channel == bindparam("key"))
_LOCK_BY_ID, _LOCK_BY_CHANNEL = _BY_ID.with_for_update(), _BY_CHANNEL.with_for_update()
_UPDATE = update(games).where(games.c.id == bindparam("key"))
_SHOWN = _UPDATE.where(games.c.version == bindparam("shown")).values(unshown=None)
_INSERT_SEAT = insert(seats)
_OWN_SEATS = seats.c.user_id == bindparam("user")
_UPDATE_SEAT = update(seats).where(_OWN_SEATS, seats.c.game_id == bindparam("game"))
_PLAYING = select(seats.c.game_id).where(_OWN_SEATS, seats.c.playing)
_JOINED = select(func.count()).where(_OWN_SEATS, seats.c.joined > bindparam("since"))
_NEVER_JOINED = games.c.id.in_(select(seats.c.game_id).where(_OWN_SEATS, seats.c.joined == 0))
_PANELS = select(games.c.id).where(_NEVER_JOINED, games.c.open_channel.is_(None), games.c.due > 0)


def load(db: Connection, table_id: int, *, lock: bool = False) -> Table | None:
    """The table with this id. A lock lasts the transaction."""
    row = db.execute(_LOCK_BY_ID if lock else _BY_ID, {"key": table_id}).first()
    return saves.load(*row) if row else None


def load_open(db: Connection, channel: int | None, *, lock: bool = False) -> Table | None:
    row = db.execute(_LOCK_BY_CHANNEL if lock else _BY_CHANNEL, {"key": channel}).first()
    return saves.load(*row) if row else None


def save(db: Connection, table: Table, deadline: float | None, unshown: Unshown) -> None:
    """Write a table's next version, with its next deadline. It must be new or locked."""
    table.version += 1
    values = {
        "version": table.version,
        "due": deadline,
        "unshown": unshown.value if table.venue.channel else None,  # no message follows a panel
        "format": saves.FORMAT,
        "state": saves.dump(table),
    }
    if table.ending:
        values |= {"open_channel": None, "ended": table.now}
    if table.version == 1:
        new = {"id": table.id, "guild_id": table.venue.home, "open_channel": table.venue.channel}
        db.execute(insert(games), new | values)
    else:
        db.execute(_UPDATE, values | {"key": table.id})


def rewrite(db: Connection, table: Table) -> None:
    """Replace what is stored of a locked table, without making it a new version."""
    values = {"state": saves.dump(table), "mail": saves.encode(table.addresses)}
    db.execute(_UPDATE, values | {"key": table.id, "format": saves.FORMAT})


def set_aside(db: Connection, table_id: int) -> None:
    """Free an unreadable game's channel and players. Its row stays, and never expires."""
    freed = {"open_channel": None, "due": None, "unshown": None, "ended": None}
    db.execute(_UPDATE, {"key": table_id, **freed})
    db.execute(update(seats).where(seats.c.game_id == table_id).values(playing=False))


def postpone(db: Connection, table_id: int, now: float) -> None:
    """After a fault, so that it is not met again at once: the table is next due in an hour."""
    db.execute(_UPDATE.where(games.c.due.is_not(None)), {"key": table_id, "due": now + 3600})


def make_all_due(db: Connection, shards: Shards, now: float) -> None:
    db.execute(update(games).where(games.c.due > now, _own(shards)).values(due=now))


def save_seats(db: Connection, table: Table, before: Named, after: Named) -> None:
    new, sat, rose = [], [], []
    for user, playing in after.items():
        if user not in before:  # an invitation is not a join
            joined = table.now if playing else 0
            new.append({"game_id": table.id, "user_id": user, "joined": joined, "playing": playing})
        elif playing and not before[user]:
            sat.append({"game": table.id, "user": user, "playing": True, "joined": table.now})
        elif before[user] and not playing:
            rose.append({"game": table.id, "user": user, "playing": False})
    for statement, rows in ((_INSERT_SEAT, new), (_UPDATE_SEAT, sat), (_UPDATE_SEAT, rose)):
        if rows:
            db.execute(statement, rows)


def playing_in(db: Connection, user: int) -> list[int]:
    return list(db.scalars(_PLAYING, {"user": user}))


def open_panels(db: Connection, user: int) -> list[int]:
    """Someone's open tables that have no channel. These never count as joined or as playing."""
    return list(db.scalars(_PANELS, {"user": user}))


def load_last(db: Connection, user: int) -> Table | None:
    """The table that someone joined last."""
    query = select(seats.c.game_id).where(seats.c.user_id == user)
    table_id = db.scalar(query.order_by(seats.c.joined.desc()).limit(1))
    return load(db, table_id) if table_id else None


def joined_since(db: Connection, user: int, since: float) -> int:
    return db.scalar(_JOINED, {"user": user, "since": since}) or 0


def tables_naming(db: Connection, user: int) -> list[int]:
    query = select(seats.c.game_id).where(seats.c.user_id == user).order_by(seats.c.game_id)
    return list(db.scalars(query))


def still_names(db: Connection, table_id: int, user: int) -> bool:
    """Whether a table still names someone. If so, they cannot be erased until this commits."""
    query = select(seats.c.game_id).where(seats.c.game_id == table_id, seats.c.user_id == user)
    return db.execute(query.with_for_update()).first() is not None


def open_in(db: Connection, guild: int) -> list[int]:
    query = select(games.c.id).where(games.c.guild_id == guild, games.c.due.is_not(None))
    return list(db.scalars(query))


def open_naming(db: Connection, guild: int, user: int) -> list[int]:
    """A server's open tables that name someone, whether or not they are still playing."""
    theirs = games.c.id.in_(select(seats.c.game_id).where(seats.c.user_id == user))
    query = select(games.c.id).where(games.c.guild_id == guild, games.c.due.is_not(None), theirs)
    return list(db.scalars(query.order_by(games.c.id)))


def channels_played_in(db: Connection, guild: int, user: int) -> list[int]:
    query = select(games.c.open_channel).where(games.c.guild_id == guild, games.c.id.in_(_PLAYING))
    return list(db.scalars(query.order_by(games.c.id), {"user": user}))


def soonest(db: Connection, shards: Shards, limit: int) -> list[tuple[int, float]]:
    """The tables with the nearest deadlines."""
    query = select(games.c.id, games.c.due).where(games.c.due > 0, _own(shards))
    return [(id, due) for id, due in db.execute(query.order_by(games.c.due).limit(limit))]


def unseen(db: Connection, shards: Shards, limit: int) -> list[int]:
    query = select(games.c.id).where(games.c.unshown == Unshown.UNSEEN.value, _own(shards))
    return list(db.scalars(query.limit(limit)))


def mark_showing(db: Connection, table_id: int) -> None:
    db.execute(_UPDATE, {"key": table_id, "unshown": Unshown.SHOWING.value})


def mark_interrupted(db: Connection, shards: Shards) -> None:
    """At start-up: whatever was being shown when the process ended must be shown again."""
    showing = update(games).where(games.c.unshown == Unshown.SHOWING.value, _own(shards))
    db.execute(showing.values(unshown=Unshown.UNSEEN.value))


def save_addresses(db: Connection, moved: dict[int, Addresses], shown: dict[int, int]) -> None:
    """Record where tables' messages are, and the version up to which each is shown."""
    if moved:
        db.execute(_UPDATE, [{"key": id, "mail": saves.encode(moved[id])} for id in sorted(moved)])
    if shown:
        db.execute(_SHOWN, [{"key": id, "shown": shown[id]} for id in sorted(shown)])


def erase(db: Connection, ids: Collection[int]) -> None:
    db.execute(delete(seats).where(seats.c.game_id.in_(ids)))
    db.execute(delete(games).where(games.c.id.in_(ids)))


def _own(shards: Shards) -> ColumnElement[bool]:
    """The tables that this process looks after and can read."""
    return (games.c.format <= saves.FORMAT) & shards.owning(games.c.guild_id)
