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
from .ui import phrases
from .ui.api import FAILURES, describe

log = logging.getLogger("bot")

BAD_SETUP, TRY_LATER = 2, 1  # exit codes: a supervisor should restart after the second only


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
        problem = phrases.ODD_TOKEN if settings.token else phrases.NO_TOKEN
        return phrases.SET_UP.format(problem=problem), BAD_SETUP
    start_logging(settings)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    log.info("The database is %s", settings.database_name)
    try:
        bot = GoFish(settings)
    except ModuleNotFoundError:
        return phrases.NEED_EXTRA.format(extra="postgres"), BAD_SETUP
    except StorageError as error:
        return phrases.NO_DATABASE.format(where=settings.database_name, why=error), TRY_LATER
    gc.freeze()  # what is loaded by now stays, so full collections need not pause to walk it
    try:
        asyncio.run(serve(bot))
    except discord.LoginFailure:
        return phrases.SET_UP.format(problem=phrases.BAD_TOKEN), BAD_SETUP
    except (*FAILURES, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        return phrases.UNREACHABLE.format(why=describe(error)), TRY_LATER
    return None


def demo() -> tuple[str, int] | None:
    try:
        from .demo import run_demo
    except ModuleNotFoundError:
        return phrases.NEED_EXTRA.format(extra="demo"), BAD_SETUP
    asyncio.run(run_demo())
    return None


def main() -> int:
    parser = argparse.ArgumentParser(prog="gofish-bot", description=__doc__)
    parser.add_argument("--demo", action="store_true", help=phrases.DEMO_FLAG)
    command = demo if parser.parse_args().demo else run
    with suppress(KeyboardInterrupt):
        if failure := command():
            print(failure[0], file=sys.stderr)
            return failure[1]
    return 0


if __name__ == "__main__":
    sys.exit(main())
