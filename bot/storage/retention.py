"""Erasing: what has expired, servers that the bot has left, and people who ask."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Table, delete, select, tuple_, update

from ..model import NO_SERVER
from . import games as stored
from . import schema
from .challenges import LIFE as CHALLENGE_LIFE
from .saves import FORMAT
from .schema import challenges, dailies, daily_names, duels, games, guilds, seats, tallies
from .shards import Shards

KEEP_DAYS = 30  # ended games, and the data of a server that removed the bot
_BATCH = 200  # rows erased in one transaction, so that moves never wait long


def mark_removed(db: Connection, ids: Collection[int], when: float | None) -> None:
    """Start the wait before these servers are erased, or with None call it off."""
    for guild in ids:
        db.execute(update(guilds).where(guilds.c.id == guild).values(removed=when))


def reconcile(db: Connection, shards: Shards, joined: Collection[int], now: float) -> None:
    """Catch up with the servers that added or removed the bot while it was offline."""
    own = guilds.c.id != NO_SERVER, shards.owning(guilds.c.id)
    rows = db.execute(select(guilds.c.id, guilds.c.removed).where(*own)).all()
    mark_removed(db, [id for id, removed in rows if removed and id in joined], None)
    mark_removed(db, [id for id, removed in rows if not removed and id not in joined], now)


def expire(db: Connection, now: float, month: int) -> bool:
    """Erase a batch of what has expired. Return whether there may be more."""
    cutoff = now - KEEP_DAYS * 86400
    gone = db.scalar(select(guilds.c.id).where(guilds.c.removed <= cutoff).limit(1))
    which = games.c.guild_id == gone if gone else games.c.ended <= cutoff
    if not gone:
        which &= games.c.format <= FORMAT
    if ids := db.scalars(select(games.c.id).where(which).limit(_BATCH)).all():
        stored.erase(db, ids)
        return True
    if gone:
        kinds = tallies, duels, daily_names
        if not any(_erase_some(db, kind, kind.c.guild_id == gone) for kind in kinds):
            db.execute(delete(guilds).where(guilds.c.id == gone))
        return True
    db.execute(delete(schema.outages).where(schema.outages.c.ended <= cutoff))
    expired = {
        tallies: tallies.c.period.between(1, month - 1),
        challenges: challenges.c.made < now - CHALLENGE_LIFE,
        schema.erased_dailies: schema.erased_dailies.c.day < int(now // 86400),
        dailies: dailies.c.day < int(cutoff // 86400),
        daily_names: daily_names.c.day < int(cutoff // 86400),
    }
    return any(_erase_some(db, kind, which) for kind, which in expired.items())


def _erase_some(db: Connection, kind: Table, which: ColumnElement[bool]) -> bool:
    some = select(*kind.primary_key).where(which).limit(_BATCH)
    return bool(db.execute(delete(kind).where(tuple_(*kind.primary_key).in_(some))).rowcount)


def unlist(db: Connection, user: int, table_id: int) -> None:
    db.execute(delete(seats).where(seats.c.game_id == table_id, seats.c.user_id == user))


def erase_records(db: Connection, user: int) -> None:
    for kind in (tallies, schema.profiles, dailies, daily_names):
        db.execute(delete(kind).where(kind.c.user_id == user))
    db.execute(delete(duels).where((duels.c.low == user) | (duels.c.high == user)))
