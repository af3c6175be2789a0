"""What servers and people have chosen."""

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from ..model import Options
from . import blobs
from .schema import guilds, word_readers

_GUILD = select(guilds).where(guilds.c.id == bindparam("guild"))
_WORDS = select(word_readers).where(word_readers.c.user_id == bindparam("user"))


def server_options(db: Connection, guild: int, *, lock: bool = False) -> Options:
    """A server's defaults. Using them shows that the bot is in the server, so they need a write."""
    row = db.execute(_GUILD.with_for_update() if lock else _GUILD, {"guild": guild}).first()
    if not row:
        db.execute(insert(guilds), {"id": guild})
    elif row.removed:
        db.execute(update(guilds).where(guilds.c.id == guild).values(removed=None))
    return blobs.load(Options, row.options if row else None)


def set_server_options(db: Connection, guild: int, options: Options) -> None:
    db.execute(update(guilds).where(guilds.c.id == guild).values(options=blobs.dump(options)))


def reads_words(db: Connection, user: int) -> bool:
    return db.execute(_WORDS, {"user": user}).first() is not None


def set_reads_words(db: Connection, user: int, words: bool) -> None:
    db.execute(delete(word_readers).where(word_readers.c.user_id == user))
    if words:
        db.execute(insert(word_readers), {"user_id": user})
