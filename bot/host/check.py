"""`gofish-bot --check`: test a set-up without changing it, and say how to mend each fault."""

import socket
from collections.abc import Iterator
from typing import Any

import discord
from sqlalchemy import NullPool

from gofish_core.cards import CARDS

from .. import install
from ..storage import migrate
from ..storage.connect import engine_for, opening
from ..storage.errors import Unusable
from ..storage.shard_lock import ShardLock
from ..ui.card_emojis import emoji_name
from .remedies import BAD_SETUP, EXPLAINED, Remedy, check_token, remedy
from .running import login_wait
from .settings import Settings

_ENTRY_POINT = 4  # a type of command
_PORTAL = "In the Developer Portal"


class Report:
    def __init__(self) -> None:
        self.code = 0

    def ok(self, text: str) -> None:
        print(f"ok    {text}")

    def note(self, text: str) -> None:
        """The bot works, but could work better."""
        print(f"note  {text}")

    def fault(self, text: str, code: int = BAD_SETUP) -> None:
        print(f"FAULT {text}")
        self.code = max(self.code, code)


async def check(settings: Settings) -> Remedy:
    report = Report()
    report.ok("The settings can be read.")
    for part in (_storage, _discord):
        try:
            await part(report, settings)
        except EXPLAINED as error:
            report.fault(*remedy(error, settings))
    return Remedy("Mend each fault, then check again." if report.code else "", report.code)


async def _storage(report: Report, settings: Settings) -> None:
    lock = ShardLock(settings.database, settings.shards)
    if free := lock.hold():
        lock.release()
    else:
        report.note("A copy of the bot is running these shards. Another would wait to take over.")
    if settings.health and free:
        family = socket.AF_INET6 if ":" in settings.health[0] else socket.AF_INET
        try:
            socket.create_server(settings.health, family=family).close()
        except OSError as error:
            report.fault(f"Cannot listen on HEALTH_PORT ({error.strerror}). Choose another.")
    with opening(), engine_for(settings.database, poolclass=NullPool).connect() as db:
        current = migrate.is_current(db)
        may_write = (
            "SELECT has_schema_privilege(current_schema(), 'CREATE')"
            " AND current_setting('transaction_read_only') = 'off'"
        )
        if db.dialect.name != "sqlite" and not db.exec_driver_sql(may_write).scalar():
            raise Unusable("its user cannot make or change tables; make that user its owner")
    state = "up to date" if current else "usable, and will be set up or upgraded at the next start"
    report.ok(f"The database {settings.database_name} is {state}.")


async def _discord(report: Report, settings: Settings) -> None:
    check_token(settings)
    async with discord.AutoShardedClient(intents=discord.Intents.none()) as client:
        await client.login(settings.token)
        assert client.application
        invite = install.invite_link(client.application.id)
        report.ok(f"The token is {client.user}'s. Invite it: {invite}")
        _application(report, settings, client.application)
        limits = await client.fetch_session_start_limits()
        if wait := login_wait(limits):
            left = limits.remaining
            report.note(f"Only {left} logins are left today, so a start waits {wait:.0f} s.")
        await _commands(report, client)
        names = {emoji.name for emoji in await client.fetch_application_emojis()}
        if missing := sum(emoji_name(card) not in names for card in CARDS):
            report.note(f"{missing} card faces are not uploaded yet. The next start uploads them.")
        else:
            report.ok("The card faces are uploaded.")


def _application(report: Report, settings: Settings, app: discord.AppInfo) -> None:
    if app.interactions_endpoint_url:
        report.fault(
            f"Commands go to a web address instead of the bot. {_PORTAL}, under General "
            "Information, empty Interactions Endpoint URL."
        )
    if app.bot_require_code_grant:
        report.fault(
            f"No invite can work. {_PORTAL}, under Bot, turn off Requires OAuth2 Code Grant."
        )
    server = app.guild_integration_config
    if not server and app.user_integration_config:
        report.fault(
            f"No server can add the bot. {_PORTAL}, under Installation, tick Guild Install."
        )
    elif link := server and server.oauth2_install_params:
        lacking = [name for name, asked in install.PERMISSIONS & ~link.permissions if asked]
        if "bot" not in link.scopes or lacking:
            wanted = ", ".join(lacking).replace("_", " ").replace("read messages", "view channels")
            more = wanted and f" and these permissions: {wanted}"
            report.fault(
                f"Discord's own install link does not add the bot as it should. {_PORTAL}, under "
                f"Installation, give Guild Install the scope bot{more}."
            )
        else:
            report.ok("Discord's own install link adds the bot with its permissions.")
    if app.user_integration_config:
        report.ok(f"It can be added to an account: {install.account_link(app.id)}")
    else:
        report.note(install.NO_ACCOUNTS)
    if not app.bot_public:
        report.note(f"Only you can invite the bot. {_PORTAL}, under Bot, Public Bot changes that.")
    if not (settings.privacy_url and app.privacy_policy_url):
        report.note(
            "Discord's terms ask for a privacy notice. Set PRIVACY_URL, and the Privacy Policy URL "
            "under General Information in the Developer Portal."
        )


async def _commands(report: Report, client: discord.Client) -> None:
    tree = install.command_tree(client)
    registered = [command.to_dict() for command in await tree.fetch_commands()]
    if any(int(command["type"]) == _ENTRY_POINT for command in registered):
        return report.fault(install.ENTRY_POINT)
    wanted = set(_paths([command.to_dict(tree) for command in tree.get_commands()]))
    if wanted == set(_paths(registered)):
        return report.ok("The commands are registered.")
    state = "are another version's" if registered else "are not registered yet"
    return report.note(f"The commands {state}. The next start registers them.")


def _paths(options: list[Any], above: str = "") -> Iterator[str]:
    for option in options:
        yield (path := f"{above} {option['name']}")
        yield from _paths(option.get("options") or [], path)
