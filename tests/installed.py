"""Check an installed copy: `python -m tests.installed BIN`, where BIN holds its two scripts."""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.wire.loopback import Loopback, until
from tests.wire.rest import TOKEN


async def check(scripts, folder):
    console = [scripts / "gofish", "--level", "hard"]
    said = subprocess.check_output(console, input="h\n7\nx\n", cwd=folder, text=True)
    assert "to catch" in said
    assert "asked you for" in said

    said = subprocess.check_output([*console, "--lang", "es"], input=b"siete\nx\n", cwd=folder)
    assert b"asked" not in said
    assert b"Marlin" in said

    (folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    async with Loopback(folder, database_url="") as discord:
        discord.rest.emojis.clear()
        async with discord.bot(script=scripts / "gofish-bot", DISCORD_TOKEN=""):
            await until(lambda: len(discord.rest.emojis) == 52)
            await discord.slash(1, discord.rest.dm_of(1), "start", rules="pairs", level="hard")
            assert "Marlin" in (await discord.slash(1, discord.rest.dm_of(1), "ask", rank="7")).text
    assert f"The database is {folder / 'gofish.db'}" in discord.log
    print("gofish and gofish-bot work as installed.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(check(Path(sys.argv[1]).resolve(), Path(folder).resolve()))
