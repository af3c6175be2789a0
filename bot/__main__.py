"""Run the Go Fish bot. Settings come from the environment or .env; see .env.example."""

import argparse
import asyncio
import logging
import sys
from contextlib import suppress

from gofish_core import __version__

from .host.missing import how_to_install

try:
    import discord

    from .host import running
    from .host.check import check
    from .host.logs import start_logging
    from .host.remedies import EXPLAINED, Remedy, check_token, remedy
    from .host.settings import Settings
except ImportError as error:
    print(how_to_install(error), file=sys.stderr)
    sys.exit(2)


def run(args: argparse.Namespace) -> Remedy | None:
    """Return what went wrong, if anything did."""
    settings = None
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if args.demo:
            from .demo import run_demo  # noqa: PLC0415  # its extra may not be installed

            return asyncio.run(run_demo())
        settings = Settings.load()
        if args.check:
            return asyncio.run(check(settings))
        check_token(settings)
        start_logging(settings)
        logging.getLogger("bot").info("The database is %s", settings.database_name)
        return asyncio.run(running.run(settings))
    except EXPLAINED as error:
        return remedy(error, settings)


def main() -> int:
    parser = argparse.ArgumentParser(prog="gofish-bot", description=__doc__)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--check", action="store_true", help="test the set-up, and say how to mend each fault")
    about_demo = "play in a browser on a simulated Discord, with no token"
    add("--demo", action="store_true", help=about_demo)
    with suppress(KeyboardInterrupt):
        if (failure := run(parser.parse_args())) and failure.code:
            print(failure.text, file=sys.stderr)
            return failure.code
    return 0


if __name__ == "__main__":
    sys.exit(main())
