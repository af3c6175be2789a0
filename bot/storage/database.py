"""The connection to SQLite or PostgreSQL. Each piece of work is one call on a worker thread."""

import asyncio
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError, IntegrityError

from . import migrate
from .connect import PATIENCE, engine_for, opening, reason
from .errors import StorageError, Unconfirmed

_ATTEMPTS = 3
_SCRUB_AGAIN = 2
_DEADLOCK = "40P01"


class _Job:
    """One piece of work, which can be given up if the database takes too long."""

    def __init__(self) -> None:
        self.queued, self.given_up = time.perf_counter(), False
        self._connection: Any = None

    @contextmanager
    def on(self, db: Connection) -> Iterator[None]:
        self._connection = db.connection.dbapi_connection
        try:
            if self.given_up:
                raise StorageError("the database is too slow")
            yield
        finally:
            self._connection = None

    def give_up(self) -> None:
        """Cut its connection: nothing else frees a thread from a server that has gone silent."""
        self.given_up = True
        if (connection := self._connection) and not connection.closed:
            with suppress(OSError), socket.socket(fileno=socket.dup(connection.fileno())) as line:
                line.shutdown(socket.SHUT_RDWR)


class Database:
    """Opening one migrates it. Any failure of the database is raised as `StorageError`."""

    def __init__(self, url: URL) -> None:
        self._sqlite = url.get_backend_name() == "sqlite"
        writers, readers = (1, 2) if self._sqlite else (6, 3)
        self._engine = engine_for(url, pool_size=writers + readers)
        event.listen(self._engine, "connect", self._prepare)
        self._writers = ThreadPoolExecutor(writers, "database-write")
        self._readers = ThreadPoolExecutor(readers, "database-read")
        try:
            with opening():
                current = self._run(migrate.is_current, False, _Job())
                if self._sqlite:
                    self._run(_use_log, False, _Job())
                if not current:
                    self._run(migrate.upgrade, True, _Job())
        except StorageError:
            self.close()
            raise

    async def read[T](self, work: Callable[[Connection], T]) -> T:
        return await self._submit(self._readers, work, write=False)

    async def write[T](self, work: Callable[[Connection], T]) -> T:
        """Run `work` as one transaction. It is run again if it loses a race, so keep it pure."""
        return await self._submit(self._writers, work, write=True)

    async def _submit[T](
        self, threads: ThreadPoolExecutor, work: Callable[[Connection], T], write: bool
    ) -> T:
        loop, job = asyncio.get_running_loop(), _Job()
        watch = None if self._sqlite else loop.call_later(2 * PATIENCE, job.give_up)
        try:
            return await loop.run_in_executor(threads, self._run, work, write, job)
        finally:
            if watch:
                watch.cancel()
                job.give_up()  # in case this was cancelled

    async def scrub(self) -> None:
        """Empty SQLite's log, which still holds old copies of what has been erased.

        That cannot be done while a backup is reading, so this returns only once it has ended.
        """

        def emptied(db: Connection) -> bool:
            db.exec_driver_sql("PRAGMA busy_timeout = 0")  # or moves would wait behind it
            try:
                return not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            finally:
                db.exec_driver_sql(f"PRAGMA busy_timeout = {PATIENCE * 1000}")

        while self._sqlite:
            with suppress(StorageError):
                if await self._submit(self._writers, emptied, write=False):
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

    def _run[T](self, work: Callable[[Connection], T], write: bool, job: _Job) -> T:
        if time.perf_counter() - job.queued > PATIENCE:
            raise StorageError("the database is too busy")
        attempts = _ATTEMPTS
        while True:
            committing = False
            try:
                with self._engine.connect() as db, job.on(db):
                    if write:
                        db.exec_driver_sql("BEGIN IMMEDIATE" if self._sqlite else "BEGIN")
                    result = work(db)
                    committing = write
                    db.commit()
                    return result
            except DBAPIError as error:
                if committing and error.connection_invalidated:
                    raise Unconfirmed(reason(error)) from None
                deadlock = getattr(error.orig, "sqlstate", "") == _DEADLOCK
                lost_race = deadlock or isinstance(error, IntegrityError)
                attempts -= 1
                if not (lost_race or error.connection_invalidated) or not attempts or job.given_up:
                    raise StorageError(reason(error)) from None


def _use_log(db: Connection) -> None:
    db.exec_driver_sql("PRAGMA journal_mode=WAL").all()
