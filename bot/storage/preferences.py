"""What servers and people have chosen."""

from copy import replace
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from ..model import Options, Profile
from . import blobs
from .schema import guilds, profiles

_GUILD = select(guilds).where(guilds.c.id == bindparam("guild"))
_PROFILE = select(profiles.c.profile).where(profiles.c.user_id == bindparam("user"))


def server_options(db: Connection, guild: int, *, lock: bool = False) -> Options:
    """A server's defaults. This also notes that the bot is in the server, so it may write."""
    row = db.execute(_GUILD.with_for_update() if lock else _GUILD, {"guild": guild}).first()
    if not row:
        db.execute(insert(guilds), {"id": guild})
    elif row.removed:
        db.execute(update(guilds).where(guilds.c.id == guild).values(removed=None))
    return blobs.load(Options, row.options if row else None)


def set_server_options(db: Connection, guild: int, options: Options) -> None:
    db.execute(update(guilds).where(guilds.c.id == guild).values(options=blobs.dump(options)))


def profile(db: Connection, user: int, *, lock: bool = False) -> Profile:
    query = _PROFILE.with_for_update() if lock else _PROFILE
    return blobs.load(Profile, db.scalar(query, {"user": user}))


def change_profile(db: Connection, user: int, **changes: Any) -> Profile:
    """A person who has only the defaults has no row."""
    changed = replace(profile(db, user, lock=True), **changes)
    db.execute(delete(profiles).where(profiles.c.user_id == user))
    if changed != Profile():
        db.execute(insert(profiles), {"user_id": user, "profile": blobs.dump(changed)})
    return changed
