"""Settings, from the environment or from `.env` in the working directory."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from ..storage.shards import Shards

DEFAULTS = {
    "DISCORD_TOKEN": "",
    "DATABASE_URL": "sqlite:///gofish.db",
    "SHARD_COUNT": "",
    "SHARD_IDS": "",
    "RATE_LIMIT": "50",
    "HEALTH_PORT": "",
    "PRIVACY_URL": "",
}


class BadSetting(Exception):
    """Its text names the setting and what is wrong, and never quotes a secret."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: URL
    shard_count: int | None = None  # None lets Discord choose
    shard_ids: tuple[int, ...] | None = None  # None runs them all
    rate_limit: int = 50
    health: tuple[str, int] | None = None  # an address and a port
    privacy_url: str = ""

    @staticmethod
    def load() -> Settings:
        try:
            saved = _saved(Path(".env"))
        except UnicodeError:
            raise BadSetting(".env is not UTF-8 text; save it again as UTF-8.") from None
        except OSError as error:
            raise BadSetting(f"Cannot read .env: {error.strerror}.") from None
        return Settings.parse({**saved, **{k: v for k, v in os.environ.items() if v}})

    @staticmethod
    def parse(given: Mapping[str, str | None]) -> Settings:
        text = {key: _unquoted(given.get(key) or "") or usual for key, usual in DEFAULTS.items()}
        count = _number("SHARD_COUNT", text["SHARD_COUNT"], 1) if text["SHARD_COUNT"] else None
        listed = re.findall(r"[^\s,\[\]]+", text["SHARD_IDS"])
        ids = tuple(sorted({_number("SHARD_IDS", shard, 0) for shard in listed})) or None
        if ids and (not count or ids[-1] >= count):
            raise BadSetting("SHARD_IDS needs a SHARD_COUNT above each of them.")
        token = text["DISCORD_TOKEN"].strip("\"'“”‘’<>").removeprefix("Bot ").strip()
        limit = _number("RATE_LIMIT", text["RATE_LIMIT"], 1)
        health = _address(text["HEALTH_PORT"]) if text["HEALTH_PORT"] else None
        if not re.fullmatch(r"(https?://[^\s<>]{1,500})?", privacy := text["PRIVACY_URL"]):
            raise BadSetting("PRIVACY_URL must be a link like https://example.com/privacy.")
        return Settings(token, _database(text["DATABASE_URL"]), count, ids, limit, health, privacy)

    @property
    def shards(self) -> Shards:
        if self.shard_count and self.shard_ids:
            return Shards(self.shard_count, self.shard_ids)
        return Shards()

    @property
    def rate_share(self) -> int:
        """This process's part of the bot's counted requests a second."""
        return max(1, self.rate_limit * len(self.shards.ids) // self.shards.total)

    @property
    def database_name(self) -> str:
        """Where the database is, fit for a log."""
        url = self.database
        if url.get_backend_name() == "sqlite":
            return str(url.database)
        return str(URL.create("postgresql", None, None, url.host, url.port, url.database))


def _saved(path: Path) -> dict[str, str | None]:
    """A line that cannot be read is refused: to skip it could mean starting on another database."""
    if not path.exists() or path.is_dir():  # a virtual environment is often named .env
        return {}
    with path.open(encoding="utf-8-sig") as file:
        lines = list(parse_stream(file))
    for key, value, (text, number), error in lines:
        if error or (key in DEFAULTS and "\n" in (value or "").strip()):
            number += text[: len(text) - len(text.lstrip())].count("\n")
            raise BadSetting(f"Line {number} of .env is not NAME=value, or has an unclosed quote.")
    return {line.key: line.value for line in lines if line.key}


def _unquoted(value: str) -> str:
    """`docker run --env-file` passes a value with its quotes."""
    quoted = re.fullmatch(r"""(["'])(.*)\1(\s+#.*)?""", value.strip())
    return (quoted[2] if quoted else value).strip()


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) < 65536:
        raise BadSetting("HEALTH_PORT takes a port like 8080, or an address like 0.0.0.0:8080.")
    return host.strip("[]") or "127.0.0.1", int(port)


def _number(name: str, text: str, least: int) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text) or int(text) < least:
        raise BadSetting(f"{name} takes whole numbers from {least} up, not {text[:20]!r}.")
    return int(text)


def _escaped(url: str) -> str:
    """Escape each @ in a pasted URL, except the one that comes before the host."""
    scheme, _, rest = url.partition("://")
    authority = re.split(r"[/?]", rest)[0]
    # If that does not end in a host, a / or ? in the password has cut it short.
    within = authority if re.fullmatch(r"(.*@)?(\[.*\]|[^:]*)(:[0-9]*)?", authority) else rest
    at = within.rfind("@")
    user, host = rest[: max(at, 0)], rest[at + 1 :]
    return f"{scheme}://{user.replace('@', '%40')}{'@' * (at >= 0)}{host.replace('@', '%40')}"


def _database(text: str) -> URL:
    try:
        url = make_url(_escaped(text) if text.lower().startswith("postgres") else text)
    except ArgumentError, ValueError:
        url = URL.create("unknown")
    kind = url.get_backend_name().lower()
    if kind in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if kind != "sqlite" or url.host or url.database in (None, "", ":memory:"):
        raise BadSetting(
            "DATABASE_URL must be like sqlite:///gofish.db or postgresql://user:password@host/name."
        )
    try:
        return URL.create("sqlite", database=str(Path(str(url.database)).expanduser().resolve()))
    except RuntimeError, ValueError:
        raise BadSetting("DATABASE_URL names a home folder or a path that cannot exist.") from None
