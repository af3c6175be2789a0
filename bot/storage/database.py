"""The connection to SQLite or PostgreSQL. Each piece of work is one call on a worker thread."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError

from . import migrate
from .errors import StorageError, Unconfirmed

T = TypeVar("T")

PATIENCE = 5  # seconds that work waits for its turn, and then for a lock
_ATTEMPTS = 3
_SCRUB_AGAIN = 2
_DEADLOCK = "40P01"


class Database:
    """Opening one migrates it. Any failure of the database is raised as `StorageError`."""

    def __init__(self, url: URL) -> None:
        self._sqlite = url.get_backend_name() == "sqlite"
        writers, readers = (1, 2) if self._sqlite else (6, 3)
        connect: dict[str, Any] = {"connect_timeout": PATIENCE}
        if self._sqlite:
            connect = {"timeout": PATIENCE, "isolation_level": None}
        self._engine = create_engine(
            url, connect_args=connect, pool_size=writers + readers, hide_parameters=True
        )
        event.listen(self._engine, "connect", self._prepare)
        self._writers = ThreadPoolExecutor(writers, "database-write")
        self._readers = ThreadPoolExecutor(readers, "database-read")
        try:
            if self._sqlite:
                Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
            current = self._run(migrate.is_current, write=False)
            if self._sqlite:
                self._run(lambda db: db.exec_driver_sql("PRAGMA journal_mode=WAL").all(), False)
            if not current:
                self._run(migrate.upgrade, write=True)
        except (StorageError, OSError) as error:
            self.close()
            raise StorageError(str(error)) from None

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._readers, self._run, work, False, time.perf_counter()
        )

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Run `work` as one transaction. It is run again if it loses a race, so keep it pure."""
        return await asyncio.get_running_loop().run_in_executor(
            self._writers, self._run, work, True, time.perf_counter()
        )

    async def scrub(self) -> None:
        """Empty SQLite's log, which still holds old copies of what has been erased.

        That cannot be done while a backup is reading, so this returns only once it has ended.
        """

        def emptied(db: Connection) -> bool:
            db.exec_driver_sql("PRAGMA busy_timeout = 0")  # or every move would wait with it
            try:
                return not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            finally:
                db.exec_driver_sql(f"PRAGMA busy_timeout = {PATIENCE * 1000}")

        loop = asyncio.get_running_loop()
        while self._sqlite:
            with suppress(StorageError):
                if await loop.run_in_executor(self._writers, self._run, emptied, False):
                    return
            await asyncio.sleep(_SCRUB_AGAIN)

    def close(self) -> None:
        self._writers.shutdown(cancel_futures=True)
        self._readers.shutdown(cancel_futures=True)
        self._engine.dispose()

    def _prepare(self, connection: Any, _: object) -> None:
        if self._sqlite:
            connection.execute("PRAGMA synchronous=FULL")
            connection.execute("PRAGMA secure_delete=ON")  # what is erased is overwritten
        else:
            connection.autocommit = True  # as in SQLite, only a write begins a transaction
            connection.execute(f"SET lock_timeout = '{PATIENCE}s'")

    def _run(self, work: Callable[[Connection], T], write: bool, queued: float | None = None) -> T:
        if queued and time.perf_counter() - queued > PATIENCE:
            raise StorageError("the database is too busy")
        attempts = _ATTEMPTS
        while True:
            committing = False
            try:
                with self._engine.connect() as db:
                    if write:
                        db.exec_driver_sql("BEGIN IMMEDIATE" if self._sqlite else "BEGIN")
                    result = work(db)
                    committing = write
                    db.commit()
                    return result
            except DBAPIError as error:
                # Only the first line: later ones can quote the row.
                reason = str(error.orig).partition("\n")[0]
                if committing and error.connection_invalidated:
                    raise Unconfirmed(reason) from None
                deadlock = getattr(error.orig, "sqlstate", "") == _DEADLOCK
                again = (
                    deadlock or isinstance(error, IntegrityError) or error.connection_invalidated
                )
                attempts -= 1
                if not again or not attempts:
                    raise StorageError(reason) from None
