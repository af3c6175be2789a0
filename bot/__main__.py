"""Run the Go Fish bot. Settings come from the environment or .env; see .env.example."""

import argparse
import asyncio
import gc
import logging
import re
import signal
import sys
from contextlib import suppress

import discord

from .client import GoFish
from .logs import start_logging
from .settings import BadSetting, Settings
from .storage.errors import StorageError
from .ui.delivery.failures import FAILURES, describe

log = logging.getLogger("bot")

BAD_SETUP, TRY_LATER = 2, 1  # exit codes: a supervisor should restart after the second only
_SET_UP = """
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. In this folder, save a file named .env with the line: DISCORD_TOKEN=the-token
  4. Run this command again. It prints the link that invites the bot.
To try the bot with no token, install the demo extra and add --demo."""
_NEED_EXTRA = 'That needs the {0} extra. In the project\'s folder, run: pip install ".[{0}]"'


async def serve(bot: GoFish) -> None:
    """Run until Discord closes the connection or a signal asks for a stop."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with bot:
        running = asyncio.create_task(bot.start(bot.settings.token))
        running.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if running.done():
            running.result()
        await bot.close()


def run() -> tuple[str, int] | None:
    """Return what went wrong and the exit code, if anything did."""
    try:
        settings = Settings.load()
    except BadSetting as error:
        return str(error), BAD_SETUP
    if not re.fullmatch(r"[!-~]+", settings.token):
        problem = "has spaces or other characters that no token has"
        return f"DISCORD_TOKEN {problem if settings.token else 'is not set'}.{_SET_UP}", BAD_SETUP
    start_logging(settings)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    log.info("The database is %s", settings.database_name)
    try:
        bot = GoFish(settings)
    except ModuleNotFoundError:
        return _NEED_EXTRA.format("postgres"), BAD_SETUP
    except StorageError as error:
        return f"Cannot use the database {settings.database_name}: {error}.", TRY_LATER
    gc.freeze()  # what is loaded by now stays, so full collections need not pause to walk it
    try:
        asyncio.run(serve(bot))
    except discord.LoginFailure:
        return f"Discord rejected DISCORD_TOKEN.{_SET_UP}", BAD_SETUP
    except (*FAILURES, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        return (
            f"Cannot reach Discord ({describe(error)}). Check the network and try again.",
            TRY_LATER,
        )
    return None


def demo() -> tuple[str, int] | None:
    try:
        from .demo import run_demo
    except ModuleNotFoundError:
        return _NEED_EXTRA.format("demo"), BAD_SETUP
    asyncio.run(run_demo())
    return None


def main() -> int:
    parser = argparse.ArgumentParser(prog="gofish-bot", description=__doc__)
    parser.add_argument(
        "--demo",
        action="store_true",
        help="play in a browser on a simulated Discord, with no token",
    )
    command = demo if parser.parse_args().demo else run
    with suppress(KeyboardInterrupt):
        if failure := command():
            print(failure[0], file=sys.stderr)
            return failure[1]
    return 0


if __name__ == "__main__":
    sys.exit(main())
