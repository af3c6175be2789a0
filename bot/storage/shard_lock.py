"""One process to a shard. The locks belong to connections, so they die with the process."""

from sqlalchemy import URL, Connection, NullPool
from sqlalchemy.exc import DBAPIError

from .connect import engine_for, opening, reason
from .shards import Shards

_ALL = -1  # a process with every shard locks this alone, and those with some share it
_SPACE = 52  # the first half of each PostgreSQL advisory lock's key
# So that the server notices within seconds that a holder's machine has gone.
_KEEPALIVE = "SET tcp_keepalives_idle=1; SET tcp_keepalives_interval=1; SET tcp_keepalives_count=3"


class ShardLock:
    """Its methods block, and raise `StorageError`. With SQLite it locks files by the database."""

    def __init__(self, url: URL, shards: Shards) -> None:
        self._url, self._sqlite = url, url.get_backend_name() == "sqlite"
        self._alone = {_ALL: not shards.shared} | dict.fromkeys(shards.ids * shards.shared, True)
        self._held: list[Connection] = []

    def hold(self) -> bool:
        """Take all the locks or none. Call it again to check them: a server may have restarted."""
        if self._held and self._alive():
            return True
        self.release()
        with opening():
            take = self._lock_file if self._sqlite else self._lock_on_server
            taken = False
            try:
                taken = all(take(key, alone) for key, alone in self._alone.items())
            finally:
                if not taken:
                    self.release()
        return taken

    def release(self) -> None:
        while self._held:
            self._held.pop().invalidate()

    def _alive(self) -> bool:
        try:
            return self._sqlite or bool(self._held[0].exec_driver_sql("SELECT 1").scalar())
        except DBAPIError:
            return False

    def _lock_file(self, key: int, alone: bool) -> bool:
        engine_for(self._url)  # so that an error names the database's path, not the lock's
        path = f"{self._url.database}.{'' if key == _ALL else f'{key}.'}lock"
        db = engine_for(self._url.set(database=path), poolclass=NullPool).connect()
        self._held.append(db)
        db.exec_driver_sql("PRAGMA busy_timeout = 0")
        try:
            db.exec_driver_sql("BEGIN EXCLUSIVE" if alone else "BEGIN")
            db.exec_driver_sql("SELECT count(*) FROM sqlite_master").all()
        except DBAPIError as error:
            if "locked" not in reason(error):
                raise
            return False
        return True

    def _lock_on_server(self, key: int, alone: bool) -> bool:
        if not self._held:
            engine = engine_for(self._url, poolclass=NullPool, isolation_level="AUTOCOMMIT")
            self._held.append(engine.connect())
            self._held[0].exec_driver_sql(_KEEPALIVE)
        take = f"SELECT pg_try_advisory_lock{'' if alone else '_shared'}({_SPACE}, {key})"
        return bool(self._held[0].exec_driver_sql(take).scalar())
