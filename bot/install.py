"""How the bot is installed: its commands, its permissions and its links."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands

from gofish_core.text import language_of

from .ui.delivery.failures import FAILURES, classify, describe
from .ui.features import challenge, daily, exits, history, lobby, me, more, play, settings, stats
from .ui.inputs import gofish
from .ui.render.languages import words_in
from .ui.render.options import choice_name

log = logging.getLogger(__name__)

# Importing one adds its commands and buttons.
FEATURES = lobby, challenge, play, exits, history, stats, settings, me, daily, more
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    read_message_history=True,
)
ENTRY_POINT = (
    "This application has an Activity, whose Entry Point command keeps other commands from "
    "registering. In the Developer Portal, turn off Activities, or use another application."
)
NO_ACCOUNTS = "To play in group DMs, tick User Install under Installation in the Developer Portal."
_HAS_ENTRY_POINT, _LONGEST_WAIT = 50240, 300
_LONGEST = 100  # characters in a description or a choice


class Translator(app_commands.Translator):
    """Translates descriptions and choices. Names stay English, as every message gives them."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(locale.value)
        if not language or language == "en":
            return None
        words = words_in(language, False)
        if "option" in string.extras:
            return choice_name(words, **string.extras)[:_LONGEST]
        wanted = context.location.name.endswith(("_description", "choice_name"))
        return words.say(string.message)[:_LONGEST] if wanted else None


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def account_link(application: int) -> str:
    scopes = ["applications.commands"]
    return f"{discord.utils.oauth_url(application, scopes=scopes)}&integration_type=1"


def allow_accounts(tree: app_commands.CommandTree[Any]) -> bool:
    """After login: offer the commands to accounts too, if the application may be added to one."""
    allowed = bool(tree.client.application and tree.client.application.user_integration_config)
    if allowed:
        tree.allowed_installs.user = tree.allowed_contexts.private_channel = True
    return allowed


def command_tree(client: discord.Client) -> app_commands.CommandTree[Any]:
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    tree.add_command(gofish)
    tree.add_command(play.ask)
    return tree


async def register(tree: app_commands.CommandTree[Any]) -> bool:
    """Try once to register the commands. Return False if it is worth trying again."""
    try:
        await tree.sync()
    except FAILURES as error:
        entry_point = isinstance(error, discord.HTTPException) and error.code == _HAS_ENTRY_POINT
        passing = classify(error).may_pass
        remedy = "Trying again." if passing else ENTRY_POINT if entry_point else "Run --check."
        log.warning("The commands did not register (%s). %s", describe(error), remedy)
        return not passing
    return True


async def keep_registering(tree: app_commands.CommandTree[Any]) -> None:
    """After a first try that failed."""
    wait = 1
    await asyncio.sleep(wait)
    while not await register(tree):
        await asyncio.sleep(wait := min(2 * wait, _LONGEST_WAIT))
