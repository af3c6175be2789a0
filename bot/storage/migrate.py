"""Bring a database's schema up to date."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from .errors import StorageError

FOLDER = Path(__file__).with_name("migrations")


def is_current(db: Connection) -> bool:
    """Whether there is nothing to migrate. Refuse a database from a later version."""
    if not inspect(db).has_table("alembic_version"):
        return False
    known = sorted(path.name[:4] for path in FOLDER.glob("versions/[0-9]*.py"))
    found = db.scalar(text("SELECT version_num FROM alembic_version"))
    if found not in (None, *known):
        raise StorageError(f"a newer version of the bot wrote it (schema {found}); upgrade the bot")
    return bool(found == known[-1])


def upgrade(db: Connection) -> None:
    """Run every missing migration inside the caller's transaction."""
    from alembic import command, config  # costs 11 MiB, and most starts have nothing to migrate

    if db.dialect.name == "postgresql":  # processes that start together take turns
        db.execute(text("SELECT pg_advisory_xact_lock(52)"))
    settings = config.Config(attributes={"connection": db})
    settings.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(settings, "head")
