"""Connecting to a database, and telling passing failures from those that the host must mend."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine
from sqlalchemy.exc import DBAPIError

from .errors import StorageError, Unusable

PATIENCE = 5  # seconds that work waits for its turn, and then for a lock

# PostgreSQL gives no error code until it has let a client in.
_LASTING = re.compile(
    "authentication failed|no password|pg_hba|does not exist|permission denied|invalid .*value"
    "|invalid connection option|not a database|malformed|readonly"
)


def engine_for(url: URL, **options: Any) -> Engine:
    given: dict[str, Any] = {"connect_timeout": PATIENCE, "tcp_user_timeout": 2000 * PATIENCE}
    if url.get_backend_name() == "sqlite":
        _check_file(Path(url.database or ""))
        given = {"timeout": PATIENCE, "isolation_level": None}
    return create_engine(url, connect_args=given, hide_parameters=True, **options)


def reason(error: DBAPIError) -> str:
    """Only the first line: later ones can quote a row."""
    return str(error.orig).partition("\n")[0]


@contextmanager
def opening() -> Iterator[None]:
    """Raise whatever fails as `Unusable` or as `StorageError`."""
    try:
        yield
    except Unusable:
        raise
    except (DBAPIError, StorageError) as error:
        why = reason(error) if isinstance(error, DBAPIError) else str(error)
        raise (Unusable if _LASTING.search(why) else StorageError)(why) from None


def _check_file(path: Path) -> None:
    try:
        if path.is_dir():
            raise Unusable("it is a folder; add a file name to DATABASE_URL")
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Unusable(f"its folder cannot be made ({error.strerror})") from None
    for needed in (path.parent, path):
        if needed.exists() and not os.access(needed, os.R_OK | os.W_OK):
            user = os.getuid() if hasattr(os, "getuid") else os.getlogin()
            raise Unusable(f"user {user} cannot write to {needed}; make that user its owner")
