"""Empty databases for tests and benchmarks, and ways to search and to disturb them."""

import uuid
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy

from bot.host.settings import Settings
from bot.storage.schema import metadata


@contextmanager
def scratch_database(folder, postgres=None):
    """The URL of an SQLite file in the folder, or of a new database on a PostgreSQL server."""
    if not postgres:
        yield f"sqlite:///{Path(folder) / 'gofish.db'}"
        return
    url, name = Settings.parse({"DATABASE_URL": postgres}).database, f"t{uuid.uuid4().hex}"
    server = sqlalchemy.create_engine(url, isolation_level="AUTOCOMMIT")
    with server.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(drivername="postgres", database=name).render_as_string(False)
        finally:
            db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    server.dispose()


def traces(db, user, *names):
    """Which of a person's names, and of the ways to write their id, are anywhere in a database."""
    rows = (row for table in metadata.tables.values() for row in db.execute(table.select()))
    stored = b"".join(v if isinstance(v, bytes) else str(v).encode() for row in rows for v in row)
    marks = [*map(str.encode, names), str(user).encode(), user.to_bytes(8, "big")]
    return [mark for mark in marks if mark in stored]


def cut_off_next_commit(database, monkeypatch, landed):
    """The connection is lost during the next commit, after it has landed or before."""
    dialect = database._engine.dialect
    commit = dialect.do_commit

    def cut_off(connection):
        monkeypatch.setattr(dialect, "do_commit", commit)
        if landed:
            commit(connection)
        connection.dbapi_connection.close()
        commit(connection)

    monkeypatch.setattr(dialect, "do_commit", cut_off)
