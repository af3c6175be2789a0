"""`--check`, `--version` and a start on a bad database, run in this process."""

import asyncio
import shutil
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing

import pytest
from discord import Client, Intents, SessionStartLimits
from discord.http import Route

from bot import install
from bot.__main__ import main
from bot.host.check import check
from bot.host.remedies import remedy
from bot.host.running import login_wait
from bot.host.settings import Settings
from bot.storage.database import Database
from bot.storage.errors import StorageError
from gofish_core import __version__

from .gateway import APP
from .rest import TOKEN


def installs(*scopes, permissions=0, kind="0"):
    link = {"scopes": ["applications.commands", *scopes], "permissions": str(permissions)}
    return {"integration_types_config": {kind: {"oauth2_install_params": link}}}


@pytest.fixture
def checked(discord, monkeypatch, capsys):
    """Run the check, and return its exit code and what it printed."""
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api/v10")
    (discord.folder / "bot.log").touch()

    async def run(**given):
        usual = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": discord.database_url}
        return (await check(Settings.parse(usual | given))).code, capsys.readouterr().out

    return run


async def test_a_clean_set_up_passes_and_is_not_changed(discord, checked):
    code, said = await checked()
    assert code == 0
    assert "not registered yet" in said
    assert {call.method for call in discord.rest.calls} == {"GET"}
    async with Client(intents=Intents.none()) as client:
        await client.login(TOKEN)
        await install.register(install.command_tree(client))
    Database(Settings.parse({"DATABASE_URL": discord.database_url}).database).close()
    discord.rest.portal = installs("bot", permissions=install.PERMISSIONS.value)
    discord.rest.portal["integration_types_config"]["1"] = {}
    discord.rest.portal["privacy_policy_url"] = notice = "https://example.com/privacy"
    code, said = await checked(PRIVACY_URL=notice)
    assert (code, {line.split()[0] for line in said.splitlines()}) == (0, {"ok"}), said


@pytest.mark.parametrize(
    ("portal", "mend"),
    [
        ({"interactions_endpoint_url": "https://example.com"}, "empty Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "turn off Requires OAuth2 Code Grant"),
        (installs(), "the scope bot and these permissions: view channels, send messages"),
        (installs(kind="1"), "tick Guild Install"),
    ],
)
async def test_a_fault_in_the_portal_comes_with_its_remedy(discord, checked, portal, mend):
    discord.rest.portal = portal
    code, said = await checked()
    assert (code, said.count("FAULT"), mend in said) == (2, 1, True), said


async def test_an_entry_point_and_a_port_in_use_are_both_found(discord, checked):
    launch = {"id": APP, "application_id": APP, "name": "launch", "description": "", "type": 4}
    discord.rest.commands = [launch]
    code, said = await checked(HEALTH_PORT=str(discord.port))
    assert (code, "turn off Activities" in said, "HEALTH_PORT" in said) == (2, True, True), said


async def test_a_bad_database_does_not_hide_a_bad_token(discord, checked):
    code, said = await checked(DISCORD_TOKEN="wrong", DATABASE_URL=f"sqlite:///{discord.folder}")
    assert (code, "it is a folder" in said, "rejected DISCORD_TOKEN" in said) == (2, True, True)


@pytest.mark.skipif(not shutil.which("openssl"), reason="makes a certificate")
async def test_an_untrusted_certificate_is_named(checked, tmp_path, monkeypatch):
    make = "openssl req -x509 -newkey ed25519 -nodes -keyout k -out c -subj /CN=loopback"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "c", tmp_path / "k")
    server = await asyncio.start_server(lambda r, w: w.close(), "127.0.0.1", 0, ssl=context)
    with closing(server):
        monkeypatch.setattr(
            Route, "BASE", f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        )
        code, said = await checked()
    assert (code, "root certificates" in said) == (2, True), said


@pytest.mark.parametrize("why", ["a folder", "not a database", "another program"])
def test_what_is_not_the_bots_database_is_refused_untouched(tmp_path, why):
    path = tmp_path / "x.db"
    if why == "a folder":
        path.mkdir()
    elif why == "not a database":
        path.write_text("Dear diary\n" * 100)
    else:
        with closing(sqlite3.connect(path)) as db:
            db.execute("CREATE TABLE games (title)")
    before = path.is_dir() or path.read_bytes()
    settings = Settings.parse({"DATABASE_URL": f"sqlite:///{path}"})
    with pytest.raises(StorageError) as error:
        Database(settings.database)
    text, code = remedy(error.value, settings)
    assert (code, why in text, "\n" in text) == (2, True, False)
    assert (path.is_dir() or path.read_bytes()) == before


def test_a_bot_that_crashes_at_every_login_never_spends_the_last():
    left, seconds = 1000, 86400
    while seconds > 0:
        limits = {"remaining": left, "reset_after": seconds * 1000}
        seconds -= 1 + login_wait(SessionStartLimits(total=1000, max_concurrency=1, **limits))
        left -= 1
    assert left > 0


def test_version(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["gofish-bot", "--version"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert capsys.readouterr().out == f"gofish-bot {__version__}\n"
