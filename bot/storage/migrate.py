"""Bring a database's schema up to date."""

import re
from pathlib import Path

from alembic import command, config
from sqlalchemy import Connection, inspect, text

from .errors import Unusable
from .schema import metadata

FOLDER = Path(__file__).with_name("migrations")


def is_current(db: Connection) -> bool:
    """Whether there is nothing to migrate. Refuse a newer bot's database, or another program's."""
    tables = set(inspect(db).get_table_names())
    known = sorted(path.name[:4] for path in FOLDER.glob("versions/[0-9]*.py"))
    found = None
    if "alembic_version" in tables:
        found = db.scalar(text("SELECT version_num FROM alembic_version"))
    if found and found not in known and re.fullmatch("[0-9]{4}", found):
        raise Unusable(f"a newer version of the bot wrote it (schema {found}); upgrade the bot")
    # A PostgreSQL database is often shared, so only tables that are in the way count.
    strange = tables if db.dialect.name == "sqlite" else tables & metadata.tables.keys()
    ours = found in known and "heartbeats" in tables
    if not ours and (found or strange - {"alembic_version"}):
        raise Unusable("it belongs to another program; set DATABASE_URL to a new one")
    return bool(found == known[-1])


def upgrade(db: Connection) -> None:
    """Run every missing migration inside the caller's transaction."""
    if db.dialect.name == "postgresql":  # processes that start together take turns
        db.execute(text("SELECT pg_advisory_xact_lock(52)"))
    settings = config.Config(attributes={"connection": db})
    settings.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(settings, "head")
