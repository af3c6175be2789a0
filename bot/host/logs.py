"""The log, with credentials struck out of whatever any library writes to it."""

import logging
import re

from .settings import Settings

_INTERACTION_TOKEN = r"(?<=/webhooks/)\d+/[^/\s'\"?]+|(?<=/interactions/)\d+/[^/\s'\"?]+"


class _Redacting(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        whole = (rf"(?<!\w){re.escape(secret)}(?!\w)" for secret in secrets)
        self._secrets = re.compile("|".join([_INTERACTION_TOKEN, *whole]))

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("***", super().format(record))


def start_logging(settings: Settings) -> None:
    url = settings.database
    secrets = [settings.token, url.password, url.query.get("password")]
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting([str(secret) for secret in secrets if secret]))
    # Never DEBUG: discord.py would write every message, hands included.
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic.runtime.plugins").setLevel(logging.WARNING)
