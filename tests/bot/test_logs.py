"""No credential reaches the log, whichever library writes it."""

import logging

import pytest

from bot.host.logs import start_logging
from bot.host.settings import Settings

TOKEN, PASSWORD, INTERACTION = "made.up-bot_token", "open+sesame", "aW50ZXJhY3Rpb24-made_up"


@pytest.mark.parametrize(
    "database",
    [
        f"postgresql://fish:{PASSWORD}@localhost/fish",
        "postgresql://fish@localhost/fish?password=open%2Bsesame",
    ],
    ids=["password before the host", "password in the query"],
)
def test_credentials_are_struck_out_of_lines_and_tracebacks(database, capsys, monkeypatch):
    lines = {
        f"sent Bot {TOKEN} today": "sent Bot *** today",
        f"password={PASSWORD} failed": "password=*** failed",
        f"PATCH /webhooks/12/{INTERACTION}/messages/3": "PATCH /webhooks/***/messages/3",
        f"url='/webhooks/12/{INTERACTION}?wait=1'": "url='/webhooks/***?wait=1'",
        f"POST /interactions/45/{INTERACTION}/callback": "POST /interactions/***/callback",
    }
    root, log = logging.getLogger(), logging.getLogger("some.library")
    level = root.level
    with monkeypatch.context() as patch:
        patch.setattr(root, "handlers", [])  # as in a new process
        try:
            start_logging(Settings.parse({"DISCORD_TOKEN": TOKEN, "DATABASE_URL": database}))
            log.debug("a whole hand")
            for line in lines:
                log.info("Saw %s", line)
                try:
                    raise OSError(line)
                except OSError:
                    log.exception("A call failed.")
        finally:
            root.setLevel(level)
    written = capsys.readouterr().err
    for struck in lines.values():
        assert f"Saw {struck}\n" in written
        assert f"OSError: {struck}\n" in written
    for hidden in (TOKEN, PASSWORD, INTERACTION, "a whole hand"):
        assert hidden not in written
